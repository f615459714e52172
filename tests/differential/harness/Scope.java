import java.util.ArrayList;
import java.util.List;

/** What the code at one place of a random method may mention. An inner block gets a copy. */
final class Scope {
    record Variable(String name, Kind kind) {}

    /** A call is `opening`, then the arguments and a parenthesis. */
    record Helper(String opening, Kind result, List<Kind> parameters) {}

    final List<Variable> variables = new ArrayList<>();
    final List<Helper> helpers = new ArrayList<>();
    /** The counters and labels of the enclosing loops, outermost first. */
    final List<String> counters = new ArrayList<>(), labels = new ArrayList<>();
    /** What was tested before: using it again is what lets a simplifier draw conclusions. */
    final List<String> conditions = new ArrayList<>(), terms = new ArrayList<>();
    Kind result;
    int depth;

    Scope inner() {
        var inner = new Scope();
        inner.variables.addAll(variables);
        inner.helpers.addAll(helpers);
        inner.counters.addAll(counters);
        inner.labels.addAll(labels);
        inner.conditions.addAll(conditions);
        inner.terms.addAll(terms);
        inner.result = result;
        inner.depth = depth + 1;
        return inner;
    }

    List<String> namesOf(Kind kind) {
        return variables.stream().filter(variable -> variable.kind() == kind).map(Variable::name).toList();
    }
}
