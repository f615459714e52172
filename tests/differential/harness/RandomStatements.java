import java.util.List;

/** Random Java statements in one scope, a line each. Every jump is under an `if`, so all are reachable. */
final class RandomStatements {
    private static final int MAX_DEPTH = 4;
    private static final List<String> EXCEPTIONS = List.of("RuntimeException", "RuntimeException", "ArithmeticException",
            "IndexOutOfBoundsException", "NullPointerException", "IllegalStateException", "ArrayStoreException");

    final Dice dice;
    final Style style;
    final Scope scope;
    final RandomExpressions expressions;
    private final StringBuilder out;

    RandomStatements(Dice dice, Style style, Scope scope, StringBuilder out) {
        this.dice = dice;
        this.style = style;
        this.scope = scope;
        this.expressions = new RandomExpressions(dice, style, scope);
        this.out = out;
    }

    void line(String format, Object... parts) {
        out.append("  ".repeat(scope.depth)).append(format.formatted(parts)).append('\n');
    }

    RandomStatements inner() { return new RandomStatements(dice, style, scope.inner(), out); }

    /** A name that no enclosing block has. */
    String newName(String prefix) { return prefix + scope.depth; }

    void statements(int count) {
        for (int i = 0; i < count; i++) statement();
    }

    /** A loop that is simple enough to have a closed form, perhaps after a test of its inputs. */
    void simpleLoop() {
        if (dice.percent(35)) line("if (%s) return %s;", expressions.condition(0), expressions.of(scope.result, 0));
        new RandomLoops(this).loop();
    }

    private void block() { inner().statements(dice.of(1, 1, 2, 2, 3)); }

    private void statement() {
        if (scope.depth > MAX_DEPTH || dice.percent(20 + 10 * scope.depth)) simple();
        else if (style.loops && dice.percent(45)) new RandomLoops(this).loop();
        else if (style.handlers && dice.percent(40)) tryStatement();
        else if (style.switches && dice.percent(40)) switchStatement();
        else if (style.lambdas && dice.percent(40)) lambda();
        else ifStatement();
    }

    private void simple() {
        if (style.focus == Style.Focus.ARITHMETIC && dice.percent(35)) observeCondition();
        else simpleEffect();
    }

    /** Makes the result show whether a condition held, where much is known about its terms. */
    private void observeCondition() {
        line("%s = 2 * %1$s + (%s ? 1 : 0);", RandomClass.TRACE, expressions.condition(dice.below(2)));
    }

    private void simpleEffect() {
        if (dice.percent(scope.labels.isEmpty() ? 8 : 20)) line("if (%s) %s;", expressions.condition(1), jump());
        else if (!scope.helpers.isEmpty() && dice.percent(15)) line("%s;", expressions.call(dice.of(scope.helpers), 1));
        else if (style.library && !style.arrays().isEmpty() && dice.percent(15)) bulkOperation(dice.of(style.arrays()));
        else assignment(dice.percent(35) ? Kind.INT : dice.of(style.kinds));
    }

    private void assignment(Kind kind) {
        String place = dice.percent(style.focus == Style.Focus.HEAP ? 20 : 45) ? expressions.variable(kind) : expressions.place(kind, 1);
        String operator = kind.isNumber() && dice.percent(45) ? dice.of("+=", "+=", "-=", "*=") : "=";
        if (kind.isIntegral() && style.bitwise && dice.percent(15)) operator = dice.of("^=", "|=", "&=", ">>>=", "<<=");
        line("%s %s %s;", place, operator, expressions.of(kind, dice.of(0, 1, 1, 2, 2, 3)));
    }

    private void bulkOperation(Kind kind) {
        String array = expressions.variable(kind);
        if (dice.percent(30)) line("java.util.Arrays.fill(%s, %s);", array, expressions.of(kind.element, 1));
        else line("System.arraycopy(%s, %s, %s, %s, %s);", expressions.variable(kind), position(), array, position(), position());
    }

    private String position() { return expressions.isReckless() ? expressions.term() : dice.of("0", "1", "1", "2"); }

    private String jump() {
        if (!scope.labels.isEmpty() && dice.percent(75)) return dice.of("break ", "continue ") + dice.of(scope.labels);
        if (dice.percent(style.handlers ? 50 : 85)) return "return " + expressions.of(scope.result, 1);
        return "throw " + dice.of("new IllegalStateException()", "new ArithmeticException(\"\" + " + expressions.term() + ")",
                style.has(Kind.NODE) ? "new Carrier(" + expressions.of(Kind.NODE, 1) + ")" : "new RuntimeException()");
    }

    private void ifStatement() {
        line("if (%s) {", expressions.condition(dice.below(3)));
        block();
        if (dice.percent(45)) {
            line(dice.percent(30) ? "} else if (%s) {" : "} else {", expressions.condition(1));
            block();
        }
        line("}");
    }

    private void switchStatement() {
        line("switch ((int) %s) {", dice.percent(60) ? expressions.term() : expressions.of(Kind.INT, 2));
        int key = dice.between(-2, 1), stride = dice.of(1, 1, 2, 1 << 29);
        for (int cases = dice.between(2, 4), fallback = dice.below(6); cases > 0; cases--, key += stride) {
            line(cases == fallback ? "default:" : "case %d:", key);
            inner().statements(1);
            if (dice.percent(65)) line("  break;");
        }
        line("}");
    }

    private void tryStatement() {
        boolean catches = dice.percent(80);
        line("try {");
        block();
        if (catches && style.has(Kind.NODE) && dice.percent(35)) {
            line("} catch (Carrier %s) {", newName("e"));
            line("  %s = %s.node;", expressions.variable(Kind.NODE), newName("e"));
        }
        if (catches) {
            line("} catch (%s %s) {", dice.of(EXCEPTIONS), newName("e"));
            block();
            if (dice.percent(15)) line("  if (%s) throw %s;", expressions.condition(0), newName("e"));
        }
        if (!catches || dice.percent(25)) {
            line("} finally {");
            inner().statements(1);
        }
        line("}");
    }

    private void lambda() {
        String captured = newName("k"), function = newName("f");
        boolean hasEffect = style.has(Kind.INTS) && dice.percent(60);
        Kind kind = hasEffect ? Kind.INTS : Kind.INT;
        line("{");
        line("  %s %s = %s;", kind.java, captured, expressions.of(kind, 1));
        line("  java.util.function.IntUnaryOperator %s = %s ? z -> %s%s : Math::abs;", function, expressions.condition(0),
                captured, hasEffect ? "[0] += z" : " * 3 - z");
        RandomStatements inner = inner();
        inner.scope.helpers.add(new Scope.Helper(function + ".applyAsInt(", Kind.INT, List.of(Kind.INT)));
        inner.statements(1);
        inner.line("%s += %s.applyAsInt(%s);", expressions.variable(Kind.INT), function, expressions.term());
        line("}");
    }
}
