import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random Java class, fixed by its seed. Each public method returns a digest of the state it ends in. */
final class RandomClass {
    static final Map<Kind, List<String>> NODE_FIELDS = Map.of(Kind.INT, List.of("x", "x", "y"), Kind.LONG, List.of("wide"),
            Kind.NODE, List.of("next"), Kind.INTS, List.of("items"));

    /** A variable of every method, and part of the result of a public one. */
    static final String TRACE = "trace";

    private static final String NODE_CLASSES = """
            static class Node {
              int x, y;
              long wide;
              Node next;
              int[] items = new int[2];
              Node(int x, Node next) { this.x = x; this.next = next == null ? this : next; }
              int get(int k) { return x + k; }
              int bump(int k) { return x += k; }
              int sum(int k) { return k <= 0 || k > 3 || next == null ? y : get(k) + next.sum(k - 1); }
            }
            static class Leaf extends Node {
              Leaf(int x, Node next) { super(x, next); y = 1; this.next = next; }
              int get(int k) { return y++ - k; }
              int bump(int k) { if (next != null) next.next = this; return super.bump(k) + items[0]++; }
            }
            static class Carrier extends RuntimeException {
              final Node node;
              Carrier(Node node) { this.node = node; }
            }
            static long digest(Node node, int depth) {
              if (node == null || depth == 0) return 0;
              return node.x + 3L * node.y + 5 * node.wide + 7 * digest(node.items) + 11 * digest(node.next, depth - 1);
            }
            """;

    private final Dice dice;
    private final Style style;
    private final StringBuilder out = new StringBuilder();
    private final RandomStatements members;

    private RandomClass(long seed) {
        dice = new Dice(seed);
        style = new Style(dice);
        members = new RandomStatements(dice, style, new Scope().inner(), out);
    }

    static String source(String name, long seed) { return new RandomClass(seed).write(name); }

    private String write(String name) {
        out.append("public class ").append(name).append(" {\n");
        if (style.has(Kind.NODE)) out.append(NODE_CLASSES.indent(2));
        for (Kind kind : Kind.values())
            if (kind.element != null && (style.has(kind) || kind == Kind.INTS && style.has(Kind.NODE))) arrayDigest(kind);
        if (style.focus == Style.Focus.INITIALISERS) holders(dice.between(2, 4));
        else if (dice.percent(35)) style.kinds.stream().filter(kind -> dice.percent(55)).forEach(this::staticField);
        for (int n = dice.of(0, 0, 1, style.focus == Style.Focus.HEAP ? 3 : 0, 2); n > 0; n--) helper("help" + n);
        for (int n = style.focus == Style.Focus.SUMMARIES ? 6 : 2; n > 0; n--) entryPoint("run" + n);
        return out.append("}\n").toString();
    }

    private void arrayDigest(Kind kind) {
        members.line("static long digest(%s all) { long h = 1; if (all != null) for (%s one : all) h = 31 * h + %s; return h; }",
                kind.java, kind.element.java, digest("one", kind.element));
    }

    private static String digest(String name, Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "(%s ? 1 : 0)".formatted(name);
            case FLOAT, DOUBLE -> "Double.doubleToLongBits(%s)".formatted(name);
            case STRING -> "(%1$s == null ? 0 : %1$s.hashCode())".formatted(name);
            case NODE -> "digest(%s, 3)".formatted(name);
            default -> kind.element == null ? name : "digest(%s)".formatted(name);
        };
    }

    private String initialValue(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> dice.of("true", "false");
            case STRING -> "\"s\"";
            case NODE -> dice.of("new Node(1, null)", "new Leaf(2, new Node(3, null))");
            case NODES, GRID -> "{%s, %s}".formatted(initialValue(kind.element), initialValue(kind.element));
            case INTS, LONGS, BYTES -> dice.of("{3, 1, 4, 1, 5}", "new %s[4]".formatted(kind.element.java));
            default -> dice.of("0", "0", "1", "7");
        };
    }

    private void staticField(Kind kind) {
        var field = new Scope.Variable("static" + kind, kind);
        members.line("static %s %s = %s;", kind.java, field.name(), initialValue(kind));
        members.scope.variables.add(field);
    }

    /** Classes whose initialisers use each other's fields, in cycles too. */
    private void holders(int count) {
        List<Kind> kinds = Stream.generate(() -> dice.of(style.kinds)).limit(count).toList();
        for (int i = 0; i < count; i++) {
            members.scope.variables.add(new Scope.Variable("Holder" + i + ".field" + i, kinds.get(i)));
            members.scope.helpers.add(new Scope.Helper("Integer.sum(Holder" + i + ".FIXED, ", Kind.INT, List.of(Kind.INT)));
        }
        for (int i = 0; i < count; i++) {
            String parent = i > 0 && dice.percent(20) ? " extends Holder" + dice.below(i) : "";
            members.line("static class Holder%d%s { static %s field%1$d = %s; static final int FIXED = setUp%1$d(); }", i, parent,
                    kinds.get(i).java, initialValue(kinds.get(i)));
            RandomStatements body = open("static", Kind.INT, "setUp" + i, "", List.of());
            body.statements(dice.of(0, 0, 1));
            body.line("return %s;", body.expressions.of(Kind.INT, dice.below(3)));
            members.line("}");
        }
    }

    /** Opens a method, in whose body there is a variable of every kind. */
    private RandomStatements open(String modifiers, Kind result, String name, String first, List<Kind> parameters) {
        RandomStatements body = members.inner();
        body.scope.result = result;
        members.line("%s %s %s(%s%s) {", modifiers, result.java, name, first,
                parameters.stream().map(kind -> declare(body.scope, kind)).collect(Collectors.joining(", ")));
        body.line("int %s = 0;", TRACE);
        for (Kind kind : style.kinds)
            while (body.scope.namesOf(kind).size() < 2 || dice.percent(style.focus == Style.Focus.HEAP ? 55 : 25))
                body.line("%s = %s;", declare(body.scope, kind), initialValue(kind));
        return body;
    }

    private static String declare(Scope scope, Kind kind) {
        String name = (kind.element == null ? kind.java : kind.name()).toLowerCase(Locale.ROOT) + scope.namesOf(kind).size();
        scope.variables.add(new Scope.Variable(name, kind));
        return kind.java + " " + name;
    }

    private void helper(String name) {
        Kind result = dice.percent(50) ? Kind.INT : dice.of(style.kinds);
        List<Kind> parameters = List.of(Kind.INT, dice.of(style.kinds), dice.of(style.kinds));
        boolean recurs = dice.percent(30);
        RandomStatements body = open("static", result, name, "int depth, ", parameters);
        if (recurs) recursion(body, name, parameters);
        if (style.focus == Style.Focus.SUMMARIES && !recurs) body.simpleLoop();
        else body.statements(dice.between(0, 2));
        body.line("return %s;", body.expressions.of(result, 2));
        members.line("}");
        // Every later method has a variable of this name, as it has an int parameter first.
        String anyInt = "int" + members.scope.namesOf(Kind.INT).size();
        members.scope.helpers.add(new Scope.Helper(name + "(" + dice.of("1", "3", anyInt + " & 7") + ", ", result, parameters));
    }

    private void recursion(RandomStatements body, String name, List<Kind> parameters) {
        RandomExpressions expressions = body.expressions;
        Kind result = body.scope.result;
        var self = new Scope.Helper(name + dice.of("(depth - 1, ", "(depth - 1, ", "(depth - 2, ", "(depth / 2, "), result, parameters);
        body.scope.counters.add("depth");
        body.line("if (depth %s) return %s;", dice.of("<= 0", "<= 0", "< 2"), expressions.of(result, 1));
        body.statements(dice.below(2));
        String call = expressions.call(self, dice.below(2));
        if (dice.percent(40)) body.line("%s = %s;", expressions.place(result, 0), call);
        else if (result != Kind.INT || dice.percent(30)) body.line("if (true) return %s;", call);
        else body.line("if (true) return %s %s %s;", expressions.of(result, 1), dice.of("+", "*", "-", "^"), call);
    }

    private void entryPoint(String name) {
        var parameters = new ArrayList<>(List.of(Kind.INT));
        for (Kind kind : style.kinds)
            for (int n = kind.isPassable() ? dice.of(1, 2, 2) : 0; n > 0; n--) parameters.add(kind);
        RandomStatements body = open("public static", style.has(Kind.LONG) ? Kind.LONG : Kind.INT, name, "", parameters);
        boolean guarded = dice.percent(30);
        body.line("long digest = 0;");
        if (guarded) body.line("try {");
        if (style.focus == Style.Focus.SUMMARIES) for (int n = dice.of(1, 1, 1, 2); n > 0; n--) body.simpleLoop();
        else body.statements(dice.of(1, 2, 3, 4, 6));
        if (guarded) body.line("} catch (RuntimeException | LinkageError e) { digest = 1; }");
        // What is left out is dead, which the simplifier will make use of.
        int observed = dice.of(100, 100, 100, 50);
        for (Scope.Variable variable : body.scope.variables)
            if (dice.percent(observed)) body.line("digest = 31 * digest + %s;", digest(variable.name(), variable.kind()));
        body.line("return (%s) (digest ^ digest >>> 32) + %s;", body.scope.result.java, TRACE);
        members.line("}");
    }
}
