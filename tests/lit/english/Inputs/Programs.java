import java.util.Random;

/** Prints a class of random methods that mix writes, aliases, open calls, loops and handlers. */
public final class Programs {
    private final Random random;
    private int loops;

    private Programs(long seed) {
        random = new Random(seed);
    }

    /** Takes a seed and the number of methods. */
    public static void main(String[] args) {
        Programs programs = new Programs(Long.parseLong(args[0]));
        System.out.println("public class Subject extends World {");
        for (int i = 0; i < Integer.parseInt(args[1]); i++)
            System.out.println(programs.method("m" + i));
        System.out.println("}");
    }

    private String method(String name) {
        boolean isVoid = random.nextInt(4) == 0;
        String exit = isVoid ? "return;" : "return %s;";
        return "public " + (isVoid ? "void " : "int ") + name + "(int p, int q) { int s = 0, t = x; "
                + block(1 + random.nextInt(5), 3, exit) + exit.formatted(number(2)) + " }";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String place() {
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> pick("p", "q", "s", "t");
            case 3, 4, 5 -> pick("x", "x", "y", "other.x", "cell.v");
            default -> pick("a", "a", "b") + "[" + pick("0", "1", "p", counter(), counter()) + "]";
        };
    }

    private String counter() {
        return loops == 0 ? "0" : "i" + random.nextInt(loops);
    }

    private String number(int depth) {
        return switch (depth == 0 ? random.nextInt(4) : random.nextInt(10)) {
            case 0 -> pick("0", "1", "2", "-1", counter());
            case 1, 2, 3 -> place();
            case 4, 5, 6 -> "(" + number(depth - 1) + pick(" + ", " + ", " - ", " * ", " & ", " >> ")
                    + number(depth - 1) + ")";
            case 7, 8 -> pick("poke(", "poke(", "mix(", "peek(") + number(depth - 1) + ")";
            default -> "(" + test(depth - 1) + " ? " + number(depth - 1) + " : " + number(depth - 1) + ")";
        };
    }

    private String test(int depth) {
        return switch (depth == 0 ? random.nextInt(5) : random.nextInt(9)) {
            case 0, 1, 2 -> place() + pick(" < ", " <= ", " == ", " != ", " > ") + number(depth / 2);
            case 3 -> pick("flag", "!flag", "a == b", "other != this", "cell == null");
            case 4 -> pick("ask(", "!ask(") + number(0) + ")";
            default -> "(" + test(depth - 1) + pick(" && ", " || ") + test(depth - 1) + ")";
        };
    }

    private String block(int length, int depth, String exit) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++)
            text.append(statement(depth, exit)).append(' ');
        return text.toString();
    }

    private String nested(int depth, String exit) {
        return "{ " + block(1 + random.nextInt(3), depth - 1, exit) + "}";
    }

    private String statement(int depth, String exit) {
        return switch (random.nextInt(depth == 0 ? 10 : 16)) {
            case 0, 1, 2, 3 -> place() + pick(" = ", " = ", " += ", " -= ") + number(random.nextInt(3)) + ";";
            case 4 -> place() + "++;";
            case 5 -> "poke(" + number(1) + ");";
            case 6 -> pick("a = b;", "flag = " + test(1) + ";", "cell = new Cell(" + number(1) + ");",
                    "b = new int[] {" + number(1) + ", " + number(0) + "};");
            case 7, 8, 9 -> "if (" + test(1) + ") " + jump(exit);
            case 10, 11 -> "if (" + test(2) + ") " + nested(depth, exit);
            case 12 -> "if (" + test(1) + ") " + nested(depth, exit) + " else " + nested(depth, exit);
            case 13 -> "try " + nested(1, exit) + " catch (IllegalStateException e" + depth + ") " + nested(1, exit);
            default -> loop(depth, exit);
        };
    }

    private String jump(String exit) {
        if (loops > 0 && random.nextBoolean())
            return pick("break;", "continue;");
        return pick(exit.formatted(number(1)), "throw new IllegalArgumentException();");
    }

    private String loop(int depth, String exit) {
        String i = "i" + loops;
        String head = pick("int %1$s = 0; %1$s < 3; %1$s++", "int %1$s = 0; %1$s < a.length; %1$s++",
                "int %1$s = 2; %1$s >= 0; %1$s--", "int %1$s = 0; %1$s < 3 && " + test(0) + "; %1$s++");
        loops++;
        String body = nested(depth, exit);
        loops--;
        return "for (" + head.formatted(i) + ") " + body;
    }
}
