import java.util.List;

/**
 * Random loops: the counted loops that a summary might recognise, and their near misses in bound,
 * stride, offset, overflow and aliasing.
 */
final class RandomLoops {
    private final RandomStatements outer, body;
    private final Dice dice;
    private final Style style;
    private final RandomExpressions before, within;
    private final String counter, label;
    /** Null if the program has no arrays. */
    private final Kind arrayKind;
    private final String array;

    RandomLoops(RandomStatements outer) {
        this.outer = outer;
        dice = outer.dice;
        style = outer.style;
        body = outer.inner();
        before = outer.expressions;
        within = body.expressions;
        counter = outer.newName("i");
        label = outer.newName("loop");
        arrayKind = style.arrays().isEmpty() ? null : dice.of(style.arrays());
        array = arrayKind == null ? null : before.variable(arrayKind);
        body.scope.labels.add(label);
    }

    void loop() {
        if (dice.percent(68)) counted();
        else if (style.has(Kind.NODE) && dice.percent(35)) walk();
        else if (array != null && dice.percent(35)) forEach();
        else onVariable();
    }

    private boolean isSimple() { return style.focus == Style.Focus.SUMMARIES; }

    private boolean odd(int chance) { return dice.percent(chance * style.oddness / 100); }

    /** An int that the loop does not change, unless by accident. */
    private String input() { return odd(70) ? before.term() : before.variable(Kind.INT); }

    private String operand() { return odd(70) ? within.term() : dice.of(before.variable(Kind.INT), before.constant(Kind.INT)); }

    private void counted() {
        boolean overArray = array != null && dice.percent(75);
        String type = odd(15) ? dice.of("long", "long", "byte", "char", "short") : "int";
        String index = type.equals("int") ? counter : "((int) " + counter + ")";
        outer.line("%s: for (%s) {", label, header(type, overArray));
        body.scope.counters.add(index);
        if (dice.percent(isSimple() ? 3 : 35)) body.statements(dice.between(1, 3));
        else if (isSimple() && body.scope.depth < 5 && dice.percent(12)) body.simpleLoop();
        else for (int n = odd(70) ? dice.of(2, 2, 3) : 1; n > 0; n--) idiom(index, overArray);
        outer.line("}");
    }

    private String header(String type, boolean overArray) {
        String low = dice.percent(overArray ? 75 : 45) ? dice.of("0", "0", "1") : input();
        String high = overArray && dice.percent(70) ? array + dice.of(".length", ".length", ".length - 1", ".length / 2")
                : odd(50) ? dice.of(low + " + " + dice.between(1, 9), "(" + input() + " & 7)") : input();
        String cast = type.equals("int") ? "" : "(" + type + ") ";
        // With a long stride, a counter wraps within a few rounds.
        String stride = dice.percent(65) ? "1" : dice.of("2", "2", "3", before.atom(Kind.INT), "0x30000000", overArray ? "4" : "0x50000001");
        String tested = odd(20) ? counter + dice.of(" + 1", " + 2", " - 1", " * 2", " + 1L") : counter;
        String also = odd(15) ? " && " + dice.of(before.condition(0), counter + " < " + input(), counter + " >= 0") : "";
        if (dice.percent(8))
            return "%1$s %2$s = %3$s(%4$s), %2$sj = %3$s(%5$s - 1); %2$s < %2$sj; %2$s++, %2$sj--".formatted(type, counter, cast, low, high);
        if (dice.percent(25))
            return "%s %s = %s(%s%s); %s %s %s%s; %2$s -= %s".formatted(type, counter, cast, high, odd(40) ? "" : " - 1", tested,
                    odd(25) ? "!=" : dice.of(">=", ">=", ">"), low, also, stride);
        return "%s %s = %s(%s); %s %s %s%s; %2$s += %s".formatted(type, counter, cast, low, tested,
                odd(25) ? "!=" : dice.of("<", "<", "<", "<="), high, also, stride);
    }

    private String shifted(String index) {
        if (dice.percent(55)) return index;
        return odd(40) ? dice.of("2 * " + index, "0", before.variable(Kind.INT) + "++")
                : dice.of(index + " + 1", index + " - 1", index + " + " + input(), array + ".length - 1 - " + index);
    }

    private void idiom(String index, boolean overArray) {
        if (style.focus == Style.Focus.HEAP && dice.percent(50)) scatter(index);
        else if (dice.percent(15)) recur(overArray && arrayKind.element.isIntegral() ? array + "[" + index + "]" : index);
        else if (overArray && dice.percent(62)) update(index);
        else if (overArray && arrayKind.element.isNumber()) reduce("%s[%s]".formatted(array, shifted(index)), index);
        else if (style.has(Kind.NODE) && dice.percent(35)) allocate(index);
        else reduce(dice.of(index, index + " * " + index, operand(), within.constant(Kind.INT), within.of(Kind.INT, 1)), index);
    }

    /** Fills, copies, maps and swaps. */
    private void update(String index) {
        String target = "%s[%s]".formatted(array, shifted(index));
        String source = "%s[%s]".formatted(before.variable(arrayKind), shifted(index));
        String guard = dice.percent(20) ? "if (%s) ".formatted(within.condition(0)) : "";
        Kind element = arrayKind.element;
        switch (dice.below(element.isNumber() ? 7 : 4)) {
            case 0 -> body.line("%s%s = %s;", guard, target, within.of(element, dice.below(2)));
            case 1, 2 -> body.line("%s%s = %s;", guard, target, source);
            case 3 -> body.line("{ %s held = %s; %2$s = %s; %3$s = held; }", element.java, target, source);
            case 4 -> body.line("%s%s %s %s;", guard, target, dice.of("+=", "*=", "^="), dice.of(source, operand()));
            case 5 -> body.line("if (%1$s %2$s %3$s) %1$s = (%4$s) %3$s;", target, dice.of("<", ">"), before.term(), element.java);
            default -> body.line("%s%s = (%s) (%s + %s);", guard, target, element.java, dice.of(source, index), operand());
        }
    }

    /** Sums, counts, extremes and searches. */
    private void reduce(String value, String index) {
        String total = before.variable(dice.of(style.numbers())), found = before.variable(Kind.INT);
        String test = "%s %s %s".formatted(value, dice.of("==", "!=", "<", ">", ">="), operand());
        switch (dice.below(9)) {
            case 0, 1, 2 -> body.line("%s %s %s;", total, dice.of("+=", "+=", "+=", "-=", "*="), value);
            case 3 -> body.line("if (%s) %s += %s;", test, total, dice.of("1", value));
            case 4 -> body.line("if (%s %s %s) %3$s = (int) (%1$s);", value, dice.of("<", ">", ">="), found);
            case 5 -> body.line("if (%s) { %s = %s; %s }", test, found, index, dice.of("break;", "break;", ""));
            case 6 -> body.line("if (%s) return %s;", test, within.of(body.scope.result, 0));
            case 7 -> body.line("%s += %s;", total, found);
            default -> body.line("%s = %s(int) (%s);", found, dice.of("", "31 * " + found + " + "), value);
        }
    }

    /** Second counters, products, shifts, flags and joined texts. */
    private void recur(String value) {
        String total = before.variable(style.has(Kind.LONG) && dice.percent(30) ? Kind.LONG : Kind.INT);
        String test = "%s %s %s".formatted(value, dice.of("==", "<", ">"), input());
        if (style.has(Kind.BOOLEAN) && dice.percent(40))
            body.line(dice.of("%s |= %s;", "%s &= %s;", "%s ^= %s;", "%1$s = %1$s || %2$s;", "if (%2$s) %1$s = false;"),
                    before.variable(Kind.BOOLEAN), test);
        else if (style.has(Kind.STRING) && dice.percent(60))
            body.line(dice.of("%s += %s;", "%1$s = %2$s + %1$s;", "if (%3$s) %1$s += \",\" + %2$s;"), before.variable(Kind.STRING), value, test);
        else body.line(dice.of("%s += %3$s;", "%s -= %3$s;", "%s *= %3$s;", "%s <<= 3;", "%s >>= 5;", "%s >>>= 7;", "%s /= 10;", "%s /= -3;",
                "%1$s = %1$s << 8 | (int) %2$s & 255;", "%1$s = %1$s * %3$s + (int) %2$s;", "%1$s = (int) %2$s - %1$s;", "%1$s = (byte) (%1$s + 1);",
                "%1$s = (int) Math.max(%1$s, %2$s);", "%1$s += %2$s * %2$s * %2$s;", "%1$s += (long) %2$s * %3$s;", "%1$s += %2$s / 2;"),
                total, value, input());
    }

    /** Writes to objects that are fixed, and to some that differ from round to round. */
    private void scatter(String index) {
        if (style.has(Kind.NODE) && dice.percent(50)) body.line("%1$s = %1$s.next == null ? %1$s : %1$s.next;", before.variable(Kind.NODE));
        for (int n = dice.between(2, 5); n > 0; n--) {
            Kind holder = style.has(Kind.NODE) && (!style.has(Kind.INTS) || dice.percent(60)) ? Kind.NODE : Kind.INTS;
            String object = dice.percent(60) ? before.variable(holder) : within.place(holder, 0);
            body.line("%s%s += %s;", object, holder == Kind.NODE ? ".x" : "[0]", dice.of("1", index, within.place(Kind.INT, 0)));
        }
    }

    /** An object of one round that is used, or escapes, in a later one. */
    private void allocate(String index) {
        String last = before.variable(Kind.NODE);
        body.line("if (%s %s %s) %s = %s;", index, dice.of("==", ">", "!="), dice.between(0, 2), within.place(Kind.NODE, 0), last);
        body.line("%s.x += %s;", before.variable(Kind.NODE), index);
        body.line("%s = %s;", last, within.fresh(Kind.NODE, 1));
    }

    private void walk() {
        String node = outer.newName("at");
        outer.line("%s: for (Node %s = %s; %2$s != null; %2$s = %2$s.next) {", label, node, before.variable(Kind.NODE));
        finish(new Scope.Variable(node, Kind.NODE));
    }

    private void forEach() {
        String element = outer.newName("each");
        outer.line("%s: for (%s %s : %s) {", label, arrayKind.element.java, element, array);
        finish(new Scope.Variable(element, arrayKind.element));
    }

    private void finish(Scope.Variable variable) {
        body.scope.variables.addAll(List.of(variable, variable, variable));
        if (isSimple() && variable.kind().isNumber()) reduce(variable.name(), "1");
        else body.statements(dice.between(1, 2));
        outer.line("}");
    }

    /** The counter lives on after the loop, and the body may assign it too. */
    private void onVariable() {
        String variable = before.variable(Kind.INT), bound = input();
        String[] form = dice.of(List.of(
                new String[] {"%s < %s", "%s++"}, new String[] {"%s <= %s", "%s += 3"}, new String[] {"%s > 0", "%s--"},
                new String[] {"%s >= %s", "%s -= 2"}, new String[] {"%s >= %s", "%s -= %s"}, new String[] {"%s != 0", "%s >>>= 3"},
                new String[] {"%s != 0", "%s /= 10"}, new String[] {"%s-- > %s", ""}, new String[] {"%s + 2 < %s", "%s += 2"},
                new String[] {"%s > 0", "%s <<= 1"}, new String[] {"%s != %s", "%s++"}));
        String test = form[0].formatted(variable, bound), step = form[1].formatted(variable, bound);
        boolean testsFirst = dice.percent(70);
        outer.line(testsFirst ? "%s: for (; %s; %s) {" : "%s: do {", label, test, step);
        if (!testsFirst) body.line("%s;", step);
        body.scope.counters.add(variable);
        if (dice.percent(isSimple() ? 10 : 50)) body.statements(dice.between(0, 2));
        else idiom(variable, array != null && dice.percent(40));
        outer.line(testsFirst ? "}" : "} while (%s);", test);
    }
}
