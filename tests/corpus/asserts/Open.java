import java.util.List;

/** Assertions that can fail, though no arguments alone show it. None may be called proved. */
public class Open {
    static int calls;
    int size;

    public static void twice(java.util.function.IntSupplier s) { assert s.getAsInt() == s.getAsInt(); }
    public static void meddled(int[] a, Runnable r) { a[0] = 1; r.run(); assert a[0] == 1; }
    public static void counter() { assert calls < 10; }
    public static void calledBack(List<Integer> list) { list.forEach(v -> { assert v != null; }); }
    public static void shared(int[][] g) { g[0][0] = 1; g[1][0] = 2; assert g[0][0] == 1; }
    public static void sine(double d) { assert Math.sin(d) != 0.25; }
    public static void tooDeep(long n) { long x = 1; for (long i = 0; i < n; i++) x = x * x + 1 + (i >> 40); assert n < 1L << 50 || x == x + 1; }
}
