import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the values and conditions of a specification, as docs/reading.md explains them. */
class Expressions {
    /** Wording that this reader does not know. */
    static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreadable(String rest) {
            super(rest, null, false, false);
        }
    }

    /** A field or an element. */
    record Place(Run.Expression object, Run.Expression key) implements Run.Expression {
        @Override
        public Object in(Run run) {
            return run.read(object.in(run), String.valueOf(key.in(run)));
        }
    }

    record Name(String name) implements Run.Expression {
        @Override
        public Object in(Run run) {
            return run.name(name);
        }
    }

    /** Java's binary operators, loosest first. */
    private static final String[] LEVELS = {
        "\\|\\|", "&&", "\\|", "\\^", "&", "==|!=", "<=|>=|<|>", "<<|>>>|>>", "\\+|-", "\\*|/|%"};
    private static final int COMPARISONS = 6, SHIFTS = 7;
    private static final String STEP = "\\d+(?:\\.\\d+)*", CALL = "\\w+\\(\\)(?: in step " + STEP + ")?";

    final Set<String> flags = new HashSet<>(Set.of("this.flag", "this.ask"));
    String text;
    int at;
    private Matcher matched;

    boolean take(String regex) {
        Matcher matcher = Pattern.compile(regex).matcher(text).region(at, text.length());
        if (!matcher.lookingAt())
            return false;
        matched = matcher;
        at = matcher.end();
        return true;
    }

    String need(String regex) {
        if (!take(regex))
            throw new Unreadable(text.substring(at));
        return group(0);
    }

    String group(int index) {
        return matched.group(index);
    }

    /** Null, and nothing taken, if the text does not go that way. */
    <T> T attempt(Supplier<T> parser) {
        int start = at;
        try {
            return parser.get();
        } catch (Unreadable e) {
            at = start;
            return null;
        }
    }

    Run.Expression value() {
        if (take("whether "))
            return condition();
        Run.Expression test = binary(0);
        if (!take(" \\? "))
            return withTense(test);
        Run.Expression then = value();
        need(" : ");
        Run.Expression otherwise = value();
        return run -> test.holds(run) ? then.in(run) : otherwise.in(run);
    }

    private Run.Expression withTense(Run.Expression read) {
        if (take(" at the start of the round"))
            return run -> run.asOf("round " + run.loop, read);
        if (!take(" (?:after the call to|after step|(at the start of the latest round of step)) (" + CALL + "|" + STEP + ")"))
            return read;
        String moment = (group(1) == null ? "" : "round ") + group(2);
        return run -> run.asOf(moment, read);
    }

    Run.Expression binary(int level) {
        if (level == LEVELS.length)
            return unary();
        Run.Expression left = binary(level + 1), last = null, subject = left;
        if (level == COMPARISONS && take(" instanceof (\\w+)")) {
            String type = group(1);
            return run -> subject.in(run) != null && subject.in(run).getClass().getSimpleName().equals(type);
        }
        while (take(" (" + LEVELS[level] + ") ")) {
            String operator = group(1);
            Run.Expression right = binary(level + 1);
            // 0 <= i < n
            left = last != null ? operation("&&", left, operation(operator, last, right)) : operation(operator, left, right);
            last = level == COMPARISONS ? right : null;
        }
        return left;
    }

    private static Run.Expression operation(String operator, Run.Expression a, Run.Expression b) {
        return run -> switch (operator) {
            case "||" -> a.holds(run) || b.holds(run);
            case "&&" -> a.holds(run) && b.holds(run);
            case "==" -> Objects.equals(a.in(run), b.in(run));
            case "!=" -> !Objects.equals(a.in(run), b.in(run));
            default -> compute(operator, a.number(run), b.number(run));
        };
    }

    private static Object compute(String operator, int a, int b) {
        return switch (operator) {
            case "<" -> a < b;
            case "<=" -> a <= b;
            case ">" -> a > b;
            case ">=" -> a >= b;
            case "|" -> a | b;
            case "^" -> a ^ b;
            case "&" -> a & b;
            case "<<" -> a << b;
            case ">>" -> a >> b;
            case ">>>" -> a >>> b;
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> b == 0 ? 0 : a / b;
            case "%" -> b == 0 ? a : a % b;
            case "min" -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    private Run.Expression unary() {
        if (!take("the old |[-~!]"))
            return postfix();
        String operator = group(0);
        Run.Expression operand = unary();
        return run -> switch (operator) {
            case "-" -> -operand.number(run);
            case "~" -> ~operand.number(run);
            case "!" -> !operand.holds(run);
            default -> run.asOf("entry", operand);
        };
    }

    private Run.Expression postfix() {
        for (Run.Expression result = primary();;) {
            Run.Expression object = result;
            if (take("\\.(poke|ask|mix|peek)\\(")) {
                String method = group(1);
                Run.Expression argument = closed("\\)");
                result = run -> run.call(object.in(run), method, argument.in(run));
            } else if (take("\\.([a-z]\\w*)")) {
                String field = group(1);
                result = new Place(object, run -> field);
            } else if (take("\\[")) {
                result = new Place(object, closed("]"));
            } else {
                return result;
            }
        }
    }

    Run.Expression closed(String end) {
        Run.Expression inner = value();
        need(end);
        return inner;
    }

    private Run.Expression primary() {
        if (take("\\(")) {
            Run.Expression inner = attempt(() -> closed("\\)"));
            return inner != null ? inner : closedCondition();
        }
        if (take("Math\\.(min|max)\\("))
            return operation(group(1), closed(", "), closed("\\)"));
        if (take("(" + CALL + ") (threw|did not throw)"))
            return operation(group(2).equals("threw") ? "==" : "!=", new Name(group(1)), run -> true);
        if (take("new int\\[] \\{|a new "))
            return group(0).startsWith("a") ? newObject() : newArray();
        Object constant = take("0x(\\w+)") ? (Object) Integer.parseUnsignedInt(group(1), 16)
                : take("\\d+\\b") ? (Object) Integer.parseInt(group(0))
                : take("Integer\\.(MAX|MIN)_VALUE") ? (Object) (group(1).equals("MAX") ? Integer.MAX_VALUE : Integer.MIN_VALUE)
                : take("(true|false)\\b") ? Boolean.valueOf(group(0)) : null;
        return constant != null || take("null\\b") ? run -> constant : new Name(need("[a-z]\\w*"));
    }

    private Run.Expression newArray() {
        Run.Expression first = closed(", "), second = closed("}");
        return run -> run.made(new int[] {first.number(run), second.number(run)});
    }

    private Run.Expression newObject() {
        if (take("int\\[2](?! with)"))
            return run -> run.made(new int[2]);
        if (!take("World\\.Cell"))
            return newException(need("\\w+Exception"));
        Run.Expression v = take(" with v = ") ? value() : run -> 0;
        return run -> run.made(new World.Cell(v.number(run)));
    }

    static Run.Expression newException(String name) {
        return run -> Run.reflect(() -> Class.forName("java.lang." + name).getConstructor().newInstance());
    }

    private Run.Expression closedCondition() {
        Run.Expression inner = condition();
        need("\\)");
        return inner;
    }

    Run.Expression condition() {
        return junction(", or ", "||", () -> junction(", and ", "&&",
                () -> junction(" or ", "||", () -> junction(" and ", "&&", this::clause))));
    }

    private Run.Expression junction(String word, String operator, Supplier<Run.Expression> part) {
        Run.Expression result = part.get();
        while (take(word))
            result = operation(operator, result, part.get());
        return result;
    }

    private Run.Expression clause() {
        if (take("not ")) {
            Run.Expression opposite = unary();
            return run -> !opposite.holds(run);
        }
        Run.Expression sentence = attempt(this::sentence);
        return sentence != null ? sentence : withTense(binary(2));
    }

    /** "a or b is null", "x is neither null nor empty". */
    private Run.Expression sentence() {
        boolean isNone = take("neither |none of ");
        List<Run.Expression> subjects = new ArrayList<>();
        boolean hasAnd = false;
        do {
            int start = at;
            subjects.add(binary(SHIFTS));
            String subject = text.substring(start, at);
            if (flags.contains(subject.replaceAll("^the old |\\(.*", "")) || subject.matches(".*thr[eo]w|\\(.* (or|and|is) .*"))
                throw new Unreadable("a condition is no subject");
            hasAnd |= text.startsWith(" and ", at);
        } while (take(", (?!or |and )| or | nor | and "));
        boolean isAll = need(hasAnd ? " are " : " is ").equals(" are ");
        boolean isDenied = take("not |neither |none of ");
        List<BiPredicate<Run, Object>> complements = complements();
        return run -> {
            long count = subjects.stream().map(subject -> subject.in(run))
                    .filter(value -> complements.stream().anyMatch(complement -> complement.test(run, value))).count();
            return (isAll ? count == subjects.size() : count > 0) != (isNone || isDenied);
        };
    }

    private List<BiPredicate<Run, Object>> complements() {
        boolean areNumbers = text.substring(at).matches("-?\\d.*");
        List<BiPredicate<Run, Object>> complements = new ArrayList<>(List.of(complement(areNumbers)));
        for (BiPredicate<Run, Object> next; (next = attempt(() -> {
            need(", (?!or |and )| or | nor ");
            return complement(areNumbers);
        })) != null;)
            complements.add(next);
        return complements;
    }

    private BiPredicate<Run, Object> complement(boolean isNumber) {
        if (isNumber) {
            Integer number = Integer.valueOf(need("-?\\d+\\b(?! [<>])"));
            return (run, value) -> number.equals(value);
        }
        String word = need("null|negative|empty|even|odd|outside |an index of |an? (\\w+Exception)"), type = group(1);
        Run.Expression array = word.endsWith(" ") ? unary() : null;
        return (run, value) -> switch (word) {
            case "null" -> value == null;
            case "negative" -> (Integer) value < 0;
            case "empty" -> run.read(value, "length").equals(0);
            case "even", "odd" -> ((Integer) value % 2 == 0) == word.equals("even");
            case "outside ", "an index of " -> word.equals("outside ")
                    != (0 <= (Integer) value && (Integer) value < (Integer) run.read(array.in(run), "length"));
            default -> value.getClass().getSimpleName().equals(type);
        };
    }
}
