import java.util.Comparator;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Lambdas and method references: capture, adaptation, and calls that resolve late. */
public class Lambdas {
    static int iterate(IntUnaryOperator f, int times, int x) { for (int i = 0; i < times; i++) x = f.applyAsInt(x); return x; }
    public static int passedDown(int a, int n) { return iterate(x -> 3 * x + a, n & 7, 1); }
    public static int chosen(int k, int x) { return iterate(k > 1 ? Math::abs : k == 1 ? y -> 100 / y : null, 2, x); }
    public static int composed(int a, int x) { IntUnaryOperator f = y -> y + a; return f.andThen(y -> 2 * y).compose(f).applyAsInt(x); }
    public static int builtInALoop(int n, int x) {
        IntUnaryOperator f = y -> y;
        for (int i = 0; i < (n & 7); i++) { IntUnaryOperator inner = f; int digit = i; f = y -> 10 * inner.applyAsInt(y) + digit; }
        return f.applyAsInt(x);
    }
    public static long wideCaptures(long a, double b, int c) { LongUnaryOperator f = x -> x + a - (long) b * c; return f.applyAsLong(5); }
    public static int sharedCell(int n) { int[] cell = {n}; IntSupplier next = () -> cell[0]++; return next.getAsInt() * next.getAsInt() + cell[0]; }
    public static int eachRoundItsOwn(int k) {
        IntSupplier[] all = new IntSupplier[3];
        for (int i = 0; i < 3; i++) { int[] cell = {i}; all[i] = () -> cell[0] += 10; }
        return all[0].getAsInt() + all[k].getAsInt();
    }
    public static int curried(int a, int b) { Function<Integer, Function<Integer, Integer>> f = x -> y -> x - y; return f.apply(a).apply(b); }
    public static int boundReceiver(String s) { IntSupplier length = s::length; return 1 + length.getAsInt(); }
    public static int unboundReceiver(String s, int i) { BiFunction<String, Integer, Character> at = String::charAt; return at.apply(s, i); }
    static int negate(int x) { return -x; }
    public static long unboxesAndWidens(int x) { ToLongFunction<Integer> f = Lambdas::negate; return f.applyAsLong(x == 2 ? null : x); }
    @SuppressWarnings({"rawtypes", "unchecked"})
    public static int castsItsArgument(boolean right) { Function<String, Integer> f = String::length; return (Integer) ((Function) f).apply(right ? "abc" : f); }
    static class Cell { int value = 4; IntSupplier reader() { return () -> value; } }
    public static int constructors(int n) {
        Supplier<Cell> make = Cell::new;
        IntFunction<long[]> array = long[]::new;
        Cell cell = make.get();
        IntSupplier reader = cell.reader();
        cell.value = array.apply(n % 9).length;
        return reader.getAsInt() + make.get().value;
    }
    public static int comparators(String a, String b) { return Comparator.comparingInt(String::length).thenComparing(Comparator.reverseOrder()).compare(a, b); }
    static IntUnaryOperator factorial;
    public static int recursive(int n) { factorial = k -> k <= 1 ? 1 : k * factorial.applyAsInt(k - 1); return factorial.applyAsInt(n % 15); }
}
