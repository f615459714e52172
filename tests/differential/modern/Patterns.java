/** Switches over patterns, which need Java 21 or later. */
public class Patterns {
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Box(int width, long height) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    enum Dot implements Shape { SMALL, LARGE }

    static Shape shape(int k) {
        return switch (k) {
            case -1 -> null;
            case 0 -> Dot.SMALL;
            case 1 -> Dot.LARGE;
            case 2 -> new Pair(new Circle(1), new Box(2, 3));
            case 3 -> new Pair(null, Dot.SMALL);
            default -> k % 2 == 0 ? new Circle(k) : new Box(k, -k);
        };
    }

    public static long sealedTypes(int k) {
        return switch (shape(k)) {
            case Circle c when c.radius() < 0 -> -1;
            case Circle(int radius) -> radius;
            case Box(int width, long height) -> width * height;
            case Pair(Circle left, Box right) -> left.radius() + right.height();
            case Pair other -> -2;
            case Dot.SMALL -> 10;
            case Dot.LARGE -> 11;
        };
    }

    public static int enums(int k, boolean flag) {
        return switch (k < 0 ? null : k == 0 ? Dot.SMALL : Dot.LARGE) {
            case null -> -1;
            case SMALL -> 1;
            case Dot dot when flag -> 2;
            case LARGE -> 3;
        };
    }

    public static int strings(String s) {
        return switch (s) { case "a", "Aa" -> 1; case String t when t.isEmpty() -> 2; case "abc" -> 3; case null, default -> 0; };
    }

    public static int integers(int k) {
        return switch (Integer.valueOf(k)) { case 1, 2 -> 1; case Integer i when i < 0 -> -i; case 4 -> 3; default -> 0; };
    }

    public static int characters(int k) {
        return switch (Character.valueOf((char) k)) { case 1 -> 1; case Character c when c > 3 -> c; default -> 0; };
    }

    public static int objects(int k) {
        Object value = k == 0 ? "x" : k == 1 ? new int[3] : k == 2 ? new String[2] : k == 3 ? (Object) 4L : new Object();
        return switch (value) { case CharSequence s -> 1; case int[] a -> a.length; case Object[] a -> -a.length; case Number n -> n.intValue(); default -> 0; };
    }

    public static boolean records(int a, int b) { return new Box(a, b).equals(shape(a)) || new Box(a, b).hashCode() > 40; }
}
