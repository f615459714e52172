import java.util.List;

/** Random Java expressions in one scope. `size` bounds the nesting of operators. */
record RandomExpressions(Dice dice, Style style, Scope scope) {
    private static final List<String> RELATIONS = List.of("<", "<", "<=", ">", ">=", "==", "!=");

    String of(Kind kind, int size) {
        if (size > 0 && dice.percent(8))
            return "(%s ? %s : %s)".formatted(condition(size - 1), of(kind, size - 1), of(kind, size - 1));
        if (size > 0 && dice.percent(15)) {
            var helpers = scope.helpers.stream().filter(helper -> helper.result() == kind).toList();
            if (!helpers.isEmpty()) return call(dice.of(helpers), size - 1);
        }
        if (size > 0 && style.sideEffects && dice.percent(6)) return sideEffect(kind, size - 1);
        if (size > 0 && dice.percent(style.focus == Style.Focus.HEAP ? 45 : 22)) return place(kind, size - 1);
        return switch (kind) {
            case INT, LONG -> size == 0 ? atom(kind) : integer(kind, size - 1);
            case BYTE, CHAR, SHORT -> size == 0 ? variable(kind) : cast(kind, size - 1);
            case FLOAT, DOUBLE -> size == 0 ? atom(kind) : real(kind, size - 1);
            case BOOLEAN -> condition(size);
            case STRING -> string(size);
            default -> dice.percent(55) ? variable(kind) : isReckless() && dice.percent(40) ? nothing(kind) : fresh(kind, size);
        };
    }

    boolean isReckless() { return dice.percent(style.recklessness); }

    String variable(Kind kind) { return dice.of(scope.namesOf(kind)); }

    private static String nothing(Kind kind) { return "((%s) null)".formatted(kind.java); }

    String call(Scope.Helper helper, int size) {
        return helper.opening() + String.join(", ", helper.parameters().stream().map(kind -> of(kind, size)).toList()) + ")";
    }

    /** Something that can be assigned: a variable, an element or a field. */
    String place(Kind kind, int size) {
        List<Kind> arrays = style.arrays().stream().filter(array -> array.element == kind).toList();
        if (!arrays.isEmpty() && dice.percent(55)) return element(arrays.get(0), size);
        if (style.has(Kind.NODE) && RandomClass.NODE_FIELDS.containsKey(kind) && dice.percent(60))
            return node(size) + "." + dice.of(RandomClass.NODE_FIELDS.get(kind));
        return variable(kind);
    }

    private String node(int size) { return dice.percent(80) ? variable(Kind.NODE) : place(Kind.NODE, size); }

    String element(Kind arrayKind, int size) {
        String array = dice.percent(88) ? variable(arrayKind) : place(arrayKind, 0);
        if (isReckless()) return "%s[%s]".formatted(array, dice.percent(50) ? term() : of(Kind.INT, size));
        if (!scope.counters.isEmpty() && dice.percent(45)) return "%s[%s]".formatted(array, dice.of(scope.counters));
        if (dice.percent(55)) return "%s[%s]".formatted(array, dice.of("0", "0", "1", array + ".length - 1"));
        return "%s[(%s & %s]".formatted(array, of(Kind.INT, size), dice.of("1)", "0xff) % " + array + ".length"));
    }

    private String sideEffect(Kind kind, int size) {
        if (kind.isNumber() && dice.percent(50)) return dice.of("(%s++)", "(--%s)").formatted(place(kind, size));
        return "(%s = %s)".formatted(place(kind, size), of(kind, size));
    }

    String atom(Kind kind) {
        if (dice.percent(28)) return constant(kind);
        if (kind != Kind.INT) return variable(kind);
        if (!scope.counters.isEmpty() && dice.percent(40)) return dice.of(scope.counters);
        return !style.arrays().isEmpty() && dice.percent(12) ? length() : variable(kind);
    }

    String length() { return variable(dice.of(style.arrays())) + ".length"; }

    String constant(Kind kind) {
        if (kind == Kind.FLOAT || kind == Kind.DOUBLE)
            return "(%s%c)".formatted(dice.of("0.0", "-0.0", "1.0", "-1.0", "2.0", "0.1", "3e9", "1e38", "0.0f / 0.0", "1.0f / 0.0"),
                    kind.java.charAt(0));
        long value = dice.of(0, 0, 1, 1, 1, -1, 2, 2, 3, 4, 5, 7, 8, -2, 10);
        if (style.bitwise && dice.percent(25)) value = dice.of(15, 16, 31, 32, 33, 63, 127, 128, 255, 256, 65535, -8, -128);
        if (style.extremes && dice.percent(22))
            value = (1L << (kind == Kind.LONG ? dice.of(31, 32, 62, 63, 63) : dice.of(16, 30, 31, 31, 31))) + dice.between(-3, 2);
        String digits = kind == Kind.LONG ? value + "L" : Integer.toString((int) value);
        return digits.startsWith("-") ? "(" + digits + ")" : digits;
    }

    /** A simple int expression, often one that was used before. */
    String term() {
        if (!scope.terms.isEmpty() && dice.percent(45)) return dice.of(scope.terms);
        String term = switch (dice.below(style.focus == Style.Focus.ARITHMETIC ? 11 : 8)) {
            case 8 -> "(%s %s %s)".formatted(term(), dice.of("+", "-"), term());
            case 9 -> "(%s %s)".formatted(term(), dice.of("/ 2", ">> 1", ">>> 1", "% 3", "& 7", "& -4", "<< 1", "| 1", "* -2", "/ -3"));
            case 10 -> dice.of("Math.abs(%s)", "Math.min(%s, %s)", "Math.max(%s, %s)", "(-%s)", "(~%s)", "((byte) %s)",
                    "((int) (((long) %s + %s) / 2))").formatted(term(), atom(Kind.INT));
            case 0, 1 -> "(%s %s %s)".formatted(atom(Kind.INT), dice.of("+", "-"), constant(Kind.INT));
            case 2 -> "(%s %s %s)".formatted(atom(Kind.INT), dice.of("+", "-"), atom(Kind.INT));
            case 3 -> "(%s * %s + %s)".formatted(dice.of("2", "3", "(-1)", constant(Kind.INT)), atom(Kind.INT), atom(Kind.INT));
            default -> atom(Kind.INT);
        };
        scope.terms.add(term);
        return term;
    }

    private String cast(Kind kind, int size) { return "((%s) %s)".formatted(kind.java, of(dice.of(style.numbers()), size)); }

    private String integer(Kind kind, int size) {
        if (dice.percent(20)) return kind == Kind.INT ? term() : "((long) %s)".formatted(term());
        if (style.numbers().size() > 1 && dice.percent(20)) return cast(kind, size);
        if (kind == Kind.INT && style.has(Kind.NODE) && dice.percent(15))
            return "%s.%s(%s)".formatted(node(0), dice.of("get", "bump", "sum"), of(Kind.INT, size));
        if (kind == Kind.INT && style.has(Kind.STRING) && dice.percent(25)) return measure(size);
        String left = of(kind, size), right = dice.percent(40) ? constant(kind) : of(kind, size);
        if (style.library && dice.percent(15)) return library(kind, left, right);
        if (style.bitwise && dice.percent(45))
            return dice.percent(10) ? "(~%s)".formatted(left)
                    : "(%s %s %s)".formatted(left, dice.of("&", "&", "|", "^", "<<", ">>", ">>>"), right);
        if (style.division && dice.percent(35)) {
            String divisor = isReckless() ? right : dice.of("2", "3", "4", "(-1)", "(-2)", "10", "(" + right + " | 1)");
            return "(%s %s %s)".formatted(left, dice.of("/", "%"), divisor);
        }
        return dice.percent(7) ? "(-%s)".formatted(left) : "(%s %s %s)".formatted(left, dice.of("+", "+", "-", "*"), right);
    }

    private String library(Kind kind, String left, String right) {
        String box = kind == Kind.INT ? "Integer" : "Long";
        return dice.of("Math.min(%s, %s)", "Math.max(%s, %s)", "Math.abs(%s)", "Math.floorMod(%s, %s | 1)",
                "Math.addExact(%s, %s)", "((%3$s) %4$s.compare(%1$s, %2$s))", "((%3$s) %4$s.signum(%1$s))",
                "((%3$s) (%4$s.valueOf(%1$s) == %4$s.valueOf(%2$s) ? 1 : 0))").formatted(left, right, kind.java, box);
    }

    private String measure(int size) {
        String string = of(Kind.STRING, size);
        return switch (dice.below(5)) {
            case 0 -> "((int) %s.charAt(%s))".formatted(string, isReckless() ? term() : "0");
            case 1 -> "%s.%s(%s)".formatted(string, dice.of("indexOf", "compareTo"), of(Kind.STRING, size));
            default -> string + dice.of(".length()", ".hashCode()");
        };
    }

    private String real(Kind kind, int size) {
        if (dice.percent(30)) return cast(kind, size);
        if (dice.percent(20))
            return dice.of("(-%s)", "Math.abs(%s)", "Math.min(%s, %s)", "((%3$s) Math.floor(%1$s))", "((%3$s) Math.sqrt(%1$s))")
                    .formatted(of(kind, size), of(kind, size), kind.java);
        return "(%s %s %s)".formatted(of(kind, size), dice.of("+", "-", "*", "/", "%"), of(kind, size));
    }

    /** At most one operand is a string that may be long, so none doubles in a loop. */
    private String string(int size) {
        if (size == 0 || dice.percent(30)) return dice.percent(70) ? variable(Kind.STRING) : dice.of("\"a\"", "\"\"", "\"ab\"", "\"\\u03a9\"");
        String string = of(Kind.STRING, size - 1);
        String number = of(dice.of(style.kinds.stream().filter(Kind::isIntegral).toList()), size - 1);
        return dice.of("(%s + %s)", "(%2$s + %1$s)", "%1$s.substring(((int) %2$s) & 1)", "String.valueOf(%2$s)",
                "new StringBuilder(%s).append(%s).toString()", "new String(%s)").formatted(string, number);
    }

    /** A new object or array. */
    String fresh(Kind kind, int size) {
        int inner = Math.max(size - 1, 0);
        if (kind == Kind.NODE)
            return "new %s(%s, %s)".formatted(dice.of("Node", "Node", "Leaf"), of(Kind.INT, inner), variable(kind));
        if (dice.percent(20)) return variable(kind) + ".clone()";
        if (kind == Kind.GRID && dice.percent(50)) return "new int[%s][%s]".formatted(arraySize(), arraySize());
        if (kind == Kind.NODES && isReckless()) return "new Leaf[] {new Leaf(1, null), new Leaf(2, null)}";
        if (kind.element.isNumber() && dice.percent(50)) return "(new %s[%s])".formatted(kind.element.java, arraySize());
        return "(new %s {%s, %s})".formatted(kind.java, of(kind.element, inner), of(kind.element, inner));
    }

    private String arraySize() {
        return isReckless() ? "(%s %% 6)".formatted(term()) : dice.of("2", "5", "((%s & 3) + 2)".formatted(term()), length());
    }

    String condition(int size) {
        if (!scope.conditions.isEmpty() && dice.percent(22)) return dice.of("%s", "(!%s)").formatted(dice.of(scope.conditions));
        String condition = size > 0 && dice.percent(30)
                ? "(%s %s %s)".formatted(condition(size - 1), dice.of("&&", "&&", "||", "||", "&", "^", "=="), condition(size - 1))
                : test(Math.max(size - 1, 0));
        scope.conditions.add(condition);
        return condition;
    }

    private String test(int size) {
        Kind kind = dice.percent(55) ? Kind.INT : dice.of(style.kinds);
        if (kind == Kind.INT && dice.percent(70))
            return "(%s %s %s)".formatted(term(), dice.of(RELATIONS), dice.percent(40) ? constant(kind) : term());
        if (kind == Kind.LONG && dice.percent(50))
            return "((long) %s %s %s %s %s)".formatted(term(), dice.of("+", "-"), term(), dice.of(RELATIONS), dice.of(term(), atom(kind)));
        if (kind == Kind.BOOLEAN) return variable(kind);
        if (kind.isNumber()) return "(%s %s %s)".formatted(of(kind, size + dice.below(2)), dice.of(RELATIONS), of(kind, size));
        if (kind == Kind.NODE && dice.percent(35)) return "(%s instanceof Leaf)".formatted(place(kind, 0));
        if (kind == Kind.STRING && dice.percent(70)) return "%s.equals(%s)".formatted(of(kind, size), of(kind, size));
        // Whether two computed strings are one object is up to the JDK.
        String other = kind == Kind.STRING || dice.percent(30) ? "null" : place(kind, 0);
        return "(%s %s %s)".formatted(place(kind, 0), dice.of("==", "!="), other);
    }
}
