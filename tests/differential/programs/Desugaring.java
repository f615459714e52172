import java.io.Serializable;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** What the JVM links at run time: records' methods, concatenation, bridges; and nested arrays. */
public class Desugaring {
    record All(boolean z, byte b, char c, short s, int i, long l, String text) {}
    record Reals(float f, double d) {}
    record Empty() {}
    public static int recordHash(boolean z, byte b, char c, short s, int i, long l, String text) { return new All(z, b, c, s, i, l, text).hashCode(); }
    public static String recordText(boolean z, byte b, char c, short s, int i, long l, String text) { return new All(z, b, c, s, i, l, text).toString() + new Empty(); }
    public static boolean recordEquals(long a, long b, String s) { return new All(true, (byte) 1, 'c', (short) 2, 3, a, s).equals(new All(true, (byte) 1, 'c', (short) 2, 3, b, "a")); }
    public static boolean realsEqual(float a, float b, double d) { return new Reals(a, d).equals(new Reals(b, d)); }
    public static int realsHash(float f, double d) { return new Reals(f, d).hashCode() + new Empty().hashCode(); }
    public static boolean strangers(int k) { return new Empty().equals(k == 0 ? null : k == 1 ? "" : new Empty()); }

    static final class Spy {
        final int[] log;
        final int id;
        Spy(int[] log, int id) { this.log = log; this.id = id; }
        @Override public boolean equals(Object other) { log[0] = 10 * log[0] + id; return id != 2; }
        @Override public int hashCode() { return log[0] = 10 * log[0] + id; }
        @Override public String toString() { log[0] = 10 * log[0] + id; return id == 1 ? null : "spy"; }
    }
    record Spies(Spy first, Spy second) {}
    public static boolean orderOfEquals(int[] log, int a, int b) { return new Spies(new Spy(log, a), new Spy(log, b)).equals(new Spies(new Spy(log, 7), new Spy(log, 8))); }
    public static int orderOfHashes(int[] log, int a, int b) { return new Spies(new Spy(log, a), new Spy(log, b)).hashCode(); }
    public static String orderOfTexts(int[] log, int a, int b) { return new Spy(log, a) + "," + new Spy(log, b); }

    public static String operands(byte b, short s, char c, boolean z, long l, String t) { return "" + b + s + c + z + l + t; }
    public static String recipeLetters(int i) { return "\1" + i + "\2" + (Object) null; }
    public static boolean concatIsNew(String s) { String empty = ""; return s + empty == s; }

    interface Texts { String get(); }
    interface Both extends Texts, Supplier<String> {}
    interface Marker {}
    public static String bridged(String s) { Both both = () -> s; return ((Supplier<String>) both).get() + ((Texts) both).get(); }
    public static int marked(boolean b) {
        Object f = b ? (IntSupplier & Marker & Serializable) () -> 1 : (IntSupplier) () -> 2;
        return (f instanceof Marker ? 10 : 0) + (f instanceof Serializable ? 100 : 0) + ((IntSupplier) f).getAsInt();
    }
    static long twice(long x) { return 2 * x; }
    static <T> T same(T x) { return x; }
    public static double widened(int x) { IntToDoubleFunction f = Desugaring::twice; return f.applyAsDouble(x); }
    public static long unboxedChar(char c) { Function<Character, Long> f = Desugaring::twice; return f.apply(c); }
    public static int genericResult(short x) { ToIntFunction<Short> f = Desugaring::same; return f.applyAsInt(x == 1 ? null : x); }
    public static int resultDropped(int[] a) { Runnable r = a::clone; r.run(); return a.length; }
    static class Base { int value() { return 1; } }
    static class Derived extends Base {
        @Override int value() { return 2; }
        private float own() { return 0.5f; }
        double sum() { IntSupplier up = super::value, down = this::value; DoubleSupplier own = this::own; return 10 * up.getAsInt() + down.getAsInt() + own.getAsDouble(); }
    }
    public static double special() { return new Derived().sum(); }

    public static int[][][] cube(int a, int b, int c) { return new int[a % 3][b % 3][c % 3]; }
    public static long[][][] ragged(int a, int b) { return new long[a % 3][b % 3][]; }
    public static boolean rowsDiffer(int n) { String[][] m = new String[2][n & 3]; m[0][0] = "x"; return m[1][0] == null && m[0] != m[1]; }
}
