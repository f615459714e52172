/** Assertions that hold on every input. Fails.java has near misses of most of them. */
public class Holds {
    public static void threeWay(int n) { int a = 0, b = 0, i = 0; for (; i < n; i++) { if (i % 5 == 1) { a += 1; b += 2; } else { a += 2; b += 1; } } assert a + b == 3 * i; }
    public static void counted(int[] a) { int c = 0; for (int v : a) if (v < 0) c++; assert c >= 0 && c <= a.length; }
    public static void split(int[] a) { int neg = 0, rest = 0; for (int v : a) { if (v < 0) neg++; else rest++; } assert neg + rest == a.length; }
    public static void copied(int[] a) { int[] b = new int[a.length]; for (int i = 0; i < a.length; i++) b[i] = a[i]; for (int i = 0; i < a.length; i++) assert a[i] == b[i]; }
    public static void reversed(int[] a, int k) { int n = a.length; int[] b = new int[n]; for (int i = 0; i < n; i++) b[i] = a[n - 1 - i]; assert b[k] == a[n - 1 - k]; }
    public static void smallestAt(int[] a, int k) { int at = 0; for (int i = 1; i < a.length; i++) if (a[i] < a[at]) at = i; assert a[at] <= a[k]; }
    public static void found(int[] a, int v) { int i = 0; while (i < a.length && a[i] != v) i++; for (int j = 0; j < i; j++) assert a[j] != v; }
    public static void clamped(int[] a, int k) { for (int i = 0; i < a.length; i++) if (a[i] < 0) a[i] = 0; assert a[k] >= 0; }
    public static void bubbled(int[] a, int k) { for (int i = 0; i + 1 < a.length; i++) if (a[i] > a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; } assert a[k] <= a[a.length - 1]; }
    public static void runningMax(int[] a, int k) { for (int i = 1; i < a.length; i++) a[i] = Math.max(a[i], a[i - 1]); if (k > 0) assert a[k - 1] <= a[k]; }
    public static void divided(int x, int y) { if (x < 0 || y <= 0) return; int q = 0, r = x; while (r >= y) { r -= y; q++; } assert r >= 0 && r < y && q * y + r == x; }
    public static void squares(int n) { int s = 0, i = 0; while (i < n) { s += 2 * i + 1; i++; } assert s == i * i; }
    public static void nested(int n, int m) { int k = 0; for (int i = 0; i < n && i < 1000; i++) for (int j = 0; j < m && j < i; j++) { assert j < n; k = j; } assert k >= 0 && k < 1000; }
    public static void thereAndBack(int n) { int x = 0, i = 0; while (i < n) { i++; x += 3; } while (i > 0) { i--; x -= 3; } assert x == 0; }
    public static void rotated(int n) { int a = 1, b = 2, c = 3; for (int i = 0; i < n; i++) { int t = a; a = b; b = c; c = t; } assert a != b; }
    public static void locked(boolean[] ops) { int held = 0; boolean locked = false; for (boolean op : ops) { if (op && !locked) { locked = true; held++; } else if (!op && locked) { locked = false; held--; } } assert held <= 1; }
    public static void digits(int n) { int s = 0; while (n > 0) { int d = n % 10; assert d >= 0 && d <= 9; s = d; n /= 10; } assert s < 10; }
    public static void lowestBit(int x) { int y = x & -x; assert (y & (y - 1)) == 0; }
    public static void masked(int[] a) { int bits = 0; for (int v : a) bits |= v & 0xf0; assert (bits & 0x0f) == 0; }
    public static void magnitude(double d) { if (d == d) assert Math.abs(d) >= 0; }
    public static void spaces(String s) { int c = 0; for (int i = 0; i < s.length(); i++) if (s.charAt(i) == ' ') c++; assert c <= s.length(); }
    public static void wide(int[] a) { long s = 0; for (int v : a) s += v > 0 ? 7 : 1; assert s >= a.length; }
    public static void lowerBound(int[] a, int v) { int lo = 0, hi = a.length; while (lo < hi) { int mid = lo + (hi - lo) / 2; if (a[mid] < v) lo = mid + 1; else hi = mid; } assert lo == hi && (lo == a.length || a[lo] >= v); }
    private static int depth(int n) { return n <= 0 ? 0 : 1 + depth(n / 2); }
    public static void shallow(int n) { if (n >= 0) assert depth(n) <= n; }
    private static boolean even(int n) { return n == 0 || odd(n - 1); }
    private static boolean odd(int n) { return n != 0 && even(n - 1); }
    public static void mutual(int n) { if (n >= 0 && n < 1000) assert even(n) == (n % 2 == 0); }
    private static void positive(int n) { assert n > 0; }
    public static void inCallee(int n) { if (n > 0) positive(n); }
    public static void whateverItReturns(java.util.function.IntSupplier s) { int m = 0; for (int i = 0; i < s.getAsInt(); i++) m = Math.max(m, s.getAsInt()); assert m >= 0; }
    public static void cleanedUp(int n, int[] log) { try { assert n / 2 <= Math.max(n, 0); } finally { log[0] = 1; } }
    public static void sawtooth(int n) { int x = 0, y = 0; for (int i = 0; i < n; i++) { if (x < 40) { x += 2; y++; } else { x = 0; y = 0; } } assert y <= 20; }
    static final class Cell { int value; Cell next; }
    public static void linked(int n) { Cell head = null; for (int i = 0; i < n; i++) { Cell c = new Cell(); c.value = i; c.next = head; head = c; } assert head == null || head.value == n - 1; }
    public static void shift(int[] a, int k) { int v = a[k]; System.arraycopy(a, 0, a, 1, a.length - 1); if (k + 1 < a.length) assert a[k + 1] == v; }
    public static void insertion(int[] a) { for (int i = 1; i < a.length; i++) { int v = a[i], j = i - 1; while (j >= 0 && a[j] > v) { a[j + 1] = a[j]; j--; } assert j >= -1 && j < i; a[j + 1] = v; } }
    public static void sumPos(int[] a) { long s = 0; for (int v : a) if (v > 0) s += v; assert s >= 0; }
    public static void isqrt(int n) { if (n < 0 || n > 1000000) return; int r = 0; while ((r + 1) * (r + 1) <= n) r++; assert r * r <= n; }
    static final class Stack { int[] d = new int[4]; int n; void push(int v) { if (n == d.length) d = java.util.Arrays.copyOf(d, 2 * n); d[n++] = v; } int pop() { return d[--n]; } }
    public static void stack(int[] ops) { Stack s = new Stack(); for (int op : ops) { if (op > 0) s.push(op); else if (s.n > 0) s.pop(); assert s.n >= 0 && s.n <= s.d.length; } }
    public static void evens(int[] a, int k) { for (int i = 0; i < a.length; i += 2) a[i] = 0; if (k % 2 == 0) assert a[k] == 0; }
}
