/** Small random loops over counters and two arrays, with assertions of which many hold. */
final class RandomAssertions {
    private final Dice dice;

    private RandomAssertions(long seed) { dice = new Dice(seed); }

    static String source(String name, long seed, int count) {
        var out = new StringBuilder("public class " + name + " {\n");
        for (long next = seed; next < seed + count; next++) out.append(new RandomAssertions(next).method("m" + next));
        return out.append("}\n").toString();
    }

    private String method(String name) {
        return "  public static void %s(int n, int k, int[] a, int[] b) { int x = %s, y = %s, i = 0; %s %s assert %s; }\n"
                .formatted(name, start(), start(), dice.of("", "", "b = new int[a.length];", "if (n < 0 || n > 99) return;"),
                        loop() + (dice.percent(25) ? loop() : ""), dice.percent(50) ? test() : test() + " || " + test());
    }

    private String start() { return dice.of("0", "0", "1", "n", "a[0]"); }

    private String loop() {
        return "for (%s) { %s %s } ".formatted(dice.of("i = 0; i < n; i++", "i = 0; i < a.length; i++",
                "i = 1; i < a.length; i += 2", "i = a.length - 1; i >= 0; i--"), statement(), statement());
    }

    private String statement() {
        return switch (dice.below(8)) {
            case 0, 1 -> "if (%s) { %s } else { %s }".formatted(test(), statement(), dice.of("", "", "y++;", "break;"));
            case 2, 3 -> dice.of("a[i]", "b[i]", "b[x]") + " = " + value() + ";";
            case 4 -> dice.of("x", "y") + " = " + value() + ";";
            default -> dice.of("x", "y") + dice.of("++;", "--;", " += 2;", " += i;");
        };
    }

    private String value() { return dice.of("0", "1", "x", "y", "i", "a[i]", "b[i]", "Math.max(x, a[i])", "y / 2", "x & 7"); }

    private String test() {
        String left = dice.of("x", "y", "a[k]", "b[k]", "x % 2", "x + y"), right = dice.of("0", "0", "i", "n", "y", "a[k]");
        return left + dice.of(" <= ", " >= ", " >= ", " == ", " != ") + right;
    }
}
