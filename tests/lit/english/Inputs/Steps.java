import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Parses the numbered steps of a specification into something that can be followed. */
final class Steps extends Expressions {
    record Line(String number, String text) {}

    /** A step, which says whether its condition held. */
    private interface Step {
        boolean follow(Run run);
    }

    private static final int MOST_ROUNDS = 1000;
    private final Deque<Line> lines;
    private String verb;

    Steps(Deque<Line> lines) {
        this.lines = lines;
    }

    Consumer<Run> block(String prefix) {
        List<Step> steps = new ArrayList<>();
        List<Line> read = new ArrayList<>();
        while (!lines.isEmpty() && lines.peek().number().startsWith(prefix)) {
            read.add(lines.remove());
            steps.add(step(read.get(read.size() - 1)));
        }
        return run -> {
            boolean held = false;
            for (int i = 0; i < steps.size(); i++) {
                run.step = read.get(i).number();
                if (!held || !read.get(i).text().startsWith("Otherwise"))
                    held = steps.get(i).follow(run);
                run.remember(read.get(i).number());
            }
        };
    }

    private Step step(Line line) {
        text = Character.toLowerCase(line.text().charAt(0)) + line.text().substring(1);
        at = 0;
        take("otherwise, ");
        Run.Expression test = take("if ") ? condition() : run -> true;
        Consumer<Run> body = text.startsWith("otherwise:") || text.startsWith(":", at) ? body(line) : loopOrActions(line);
        return run -> {
            boolean holds = test.holds(run);
            if (holds)
                body.accept(run);
            return holds;
        };
    }

    private Consumer<Run> body(Line line) {
        take("otherwise");
        return need(": |:$").equals(":") ? block(line.number() + ".") : actions();
    }

    private Consumer<Run> loopOrActions(Line line) {
        if (!text.substring(at).matches("(starting with |while |repeats|for each (?!.* becomes )).*"))
            return actions();
        Consumer<Run> start = take("starting with ") ? definitions() : run -> {};
        take(", ");
        if (take("for each (\\w+) from "))
            return start.andThen(countedLoop(line, group(1)));
        Run.Expression test = take("repeats") ? run -> true : take("while ") ? condition() : null;
        Consumer<Run> where = take(", where ") ? definitions() : run -> {};
        Run.Expression goesOn = run -> {
            where.accept(run);
            return test.in(run);
        };
        return start.andThen(rounds(line, goesOn, body(line), run -> {}));
    }

    private Consumer<Run> countedLoop(Line line, String counter) {
        Run.Expression from = value();
        int stride = need(" to | down to ").equals(" to ") ? 1 : -1;
        Run.Expression to = value();
        Consumer<Run> body = body(line);
        return run -> {
            run.names.put(counter, from.in(run));
            int last = to.number(run);
            rounds(line, r -> Integer.compare((Integer) r.name(counter), last) != stride, body,
                    r -> r.names.put(counter, (Integer) r.name(counter) + stride)).accept(run);
        };
    }

    private static Consumer<Run> rounds(Line line, Run.Expression test, Consumer<Run> body, Consumer<Run> next) {
        return run -> {
            String outer = run.loop;
            for (int round = 0; round < MOST_ROUNDS; round++) {
                run.loop = run.step = line.number();
                run.remember("round " + run.loop);
                try {
                    if (!test.holds(run))
                        break;
                    body.accept(run);
                } catch (Run.Jump jump) {
                    if (jump.kind.equals("leaves the loop"))
                        break;
                    if (!jump.kind.equals("starts the next round"))
                        throw jump;
                }
                next.accept(run);
            }
            run.loop = outer;
        };
    }

    private Consumer<Run> definitions() {
        Consumer<Run> all = run -> {};
        do {
            need("(\\w+) (?:=|be|is) ");
            String name = group(1);
            if (text.substring(at).matches("(whether |\\(whether |true|false|this\\.ask|this\\.flag).*") || name.matches("(condition|flag).*"))
                flags.add(name);
            Run.Expression value = value();
            all = all.andThen(run -> run.names.put(name, value.in(run)));
        } while (take("(, | and )(?=\\w+ (?:=|be|is) )"));
        return all;
    }

    private Consumer<Run> actions() {
        List<Consumer<Run>> actions = new ArrayList<>();
        List<Run.Expression> places = new ArrayList<>(), values = new ArrayList<>();
        do {
            if (take("(sets|adds|subtracts|calls|computes|let|returns|throws|for each|does nothing|leaves the loop|starts the next round)\\b ?"))
                verb = group(1);
            actions.add(action(places, values));
        } while (take("(, then |, and |, (?!where |all at once)| and )"));
        if (take(", all at once"))
            actions = new ArrayList<>(List.of(run -> assignAll(run, places, values)));
        if (take(", where "))
            actions.add(0, definitions());
        need("\\.$");
        return actions.stream().reduce(Consumer::andThen).orElseThrow();
    }

    private static void assignAll(Run run, List<Run.Expression> places, List<Run.Expression> values) {
        List<Object> all = values.stream().map(value -> value.in(run)).toList();
        for (int i = 0; i < all.size(); i++)
            run.names.put(((Name) places.get(i)).name(), all.get(i));
    }

    private static void assign(Run run, Run.Expression target, Run.Expression value) {
        if (target instanceof Place place)
            run.write(place.object().in(run), String.valueOf(place.key().in(run)), value.in(run));
        else
            run.names.put(((Name) target).name(), value.in(run));
    }

    private Consumer<Run> action(List<Run.Expression> places, List<Run.Expression> values) {
        switch (verb) {
            case "sets": {
                Run.Expression target = closed(" to "), value = value();
                places.add(target);
                values.add(value);
                return run -> assign(run, target, value);
            }
            case "adds", "subtracts": {
                int sign = verb.equals("adds") ? 1 : -1;
                Run.Expression amount = closed(" to | from "), target = value();
                return run -> assign(run, target, r -> sign * amount.number(r) + target.number(r));
            }
            case "let", "computes": return catching(definitions());
            case "calls": return catching(value()::in);
            case "for each": return fill(need("\\w+"));
            case "does nothing": return run -> {};
            default: return jump(verb);
        }
    }

    private Consumer<Run> catching(Consumer<Run> action) {
        if (!take(", catching any exception(?: as (\\w+))?"))
            return action;
        String name = String.valueOf(group(1));
        return run -> {
            try {
                action.accept(run);
            } catch (Run.Jump jump) {
                run.names.put(name, jump.value);
            }
        };
    }

    /** "for each k from 0 to 2, a[k] becomes 0". */
    private Consumer<Run> fill(String index) {
        need(" from ");
        Run.Expression from = closed(" to "), to = closed(", "), target = closed(" becomes "), value = value();
        return run -> {
            for (int k = from.number(run), last = to.number(run); k <= last; k++) {
                run.names.put(index, k);
                assign(run, target, value);
            }
        };
    }

    private Consumer<Run> jump(String kind) {
        Run.Expression value = text.startsWith(".", at) ? run -> null : take("\\w+Exception") ? newException(group(0)) : value();
        return run -> {
            throw new Run.Jump(kind, value.in(run));
        };
    }
}
