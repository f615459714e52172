/** Assertions that fail on some input, often a rare one. */
public class Fails {
    public static void positive(int n) { assert n > 0; }
    public static void inCallee(int n) { if (n >= 0) positive(n); }
    public static void counted(int[] a) { int c = 0; for (int v : a) if (v == 77777) c++; assert c < 3; }
    public static void reversed(int[] a, int[] b, int k) { int n = a.length; if (b.length != n) return; int last = a[n - 1 - k]; for (int i = 0; i < n; i++) b[i] = a[n - 1 - i]; assert b[k] == last; }
    public static void smallestAt(int[] a, int k) { int at = 0; for (int i = 1; i < a.length; i++) if (a[i] - a[at] < 0) at = i; assert a[at] <= a[k]; }
    public static void negated(int[] a, int k) { for (int i = 0; i < a.length; i++) if (a[i] < 0) a[i] = -a[i]; assert a[k] >= 0; }
    public static void bubbled(int[] a, int k) { for (int i = 0; i + 1 < a.length; i++) if (a[i] > a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; } assert a[0] <= a[k]; }
    public static void needle(int n) { int x = 11; for (int i = 0; i < n; i++) x += 7; assert x != 86419764; }
    public static void triangle(int n) { if (n > 100000) return; int s = 0; for (int i = 0; i < n; i++) s += i; assert s >= 0; }
    public static void twoCounters(int n, int m) { if (n > 5000000 || m > 5000000) return; int x = 0; for (int i = 0; i < n; i++) x += 3; for (int j = 0; j < m; j++) x -= 5; assert x != 1234567 || m < 1000; }
    public static void lateTurn(int n) { int x = 0, y = 0; while (x < n && x < 2000000) { if (x < 700000) y++; else y--; x++; } assert y >= 0; }
    public static void scrambled(int n) { int x = 1; for (int i = 0; i < n && i < 30000; i++) { x = x * 5 + (x >> 3); if (i == 25000) x = 0; } assert x != 0; }
    public static void lock(int[] ops) { int state = 0; for (int op : ops) state = op == 1000 * state + 317 ? state + 1 : 0; assert state < 6; }
    public static void mixed(int x) { assert ((x ^ (x >>> 7)) & 0xffffff) != 0x5eed17; }
    public static void product(int x, int y) { if (x > 1 && y > 1 && x < 2000 && y < 2000) assert x * y != 1022117; }
    public static void narrowed(long x) { if (x > 0) assert (int) x != -5; }
    public static void bytes(byte[] b) { int s = 0; for (byte v : b) s += v & 0x7f; assert b.length != 3 || s != 381; }
    public static void notANumber(double a, double b) { assert a < b || a >= b; }
    public static void inexact(int x) { assert (int) (float) x == x; }
    public static void halfway(float f) { if (f > 2 && f < 3) assert f * 4 != 9.25f; }
    public static void word(String s) { assert !s.equals("open sesame"); }
    public static void letters(String s) { if (s.length() == 3) assert s.charAt(0) + 1000 != s.charAt(2) || s.charAt(1) != 'Q'; }
    private static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
    public static void fibonacci(int n) { if (n < 20) assert fib(n) != 34; }
    public static void cleanedUp(int n, int[] log) { try { assert n != 4242; } finally { log[0] = 1; } }
    public static void grid(int[][] g) { if (g.length < 2) return; g[0][0] = 1; g[1][0] = 2; assert g[0].length + g[1].length != 7; }
    public static void inLambda(int n) { java.util.function.IntConsumer c = v -> { assert v + n != 90210; }; c.accept(3); }
    public static void halves(int lo, int hi) { if (lo < 0) return; while (lo < hi) { int mid = (lo + hi) / 2; assert mid >= lo; lo = mid + 1; } }
}
