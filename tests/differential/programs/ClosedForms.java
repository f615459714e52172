/** Loops and recursions that have closed forms, each of another kind. */
public class ClosedForms {
    public static int sum(int n) { return n <= 0 ? 0 : n + sum(n - 1); }
    public static int add(int a, int b) { return b == 0 ? a : add(a + 1, b - 1); }
    public static int find(int[] a, int i, int v) { if (i >= a.length) return -1; if (a[i] == v) return i; return find(a, i + 1, v); }
    public static void clear(int[] a, int i) { if (i < a.length) { a[i] = 0; clear(a, i + 1); } }
    public static void clear2(int[] a, int i) { if (i < a.length) { clear2(a, i + 1); a[i] = a[0] + 1; } }
    public static int bits(int x) { int n = 0; while (x != 0) { n += x & 1; x >>>= 1; } return n; }
    public static int digits(int x) { int n = 0; while (x != 0) { n++; x /= 10; } return n; }
    public static int hash(int[] a) { int h = 1; for (int v : a) h = 31 * h + v; return h; }
    public static long pack(byte[] b) { long r = 0; for (int i = 0; i < 8; i++) r = r << 8 | b[i] & 255; return r; }
    public static String rep(int n) { StringBuilder b = new StringBuilder(); for (int i = 0; i < n % 50; i++) b.append(i); return b.toString(); }
    public static boolean any(int[] a) { boolean f = false; for (int v : a) if (v < 0) f = true; return f; }
    public static int argmax(int[] a) { int m = 0; for (int i = 1; i < a.length; i++) if (a[i] > a[m]) m = i; return m; }
    public static void evens(int[] a) { for (int i = 0; i < a.length; i += 2) a[i] = i; }
    public static int lastneg(int[] a) { int r = -1; for (int i = 0; i < a.length; i++) if (a[i] < 0) r = i; return r; }
    public static int down(int[] a) { int s = 0; for (int i = a.length; --i >= 0;) s += a[i]; return s; }
    public static int ne(int a, int b) { int s = 0; while (a != b) { a++; s += 2; } return s; }
    public static void prefix(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) { s += a[i]; a[i] = s; } }
    public static int grid(int[][] m) { int s = 0; for (int[] r : m) for (int v : r) s += v; return s; }
    public static boolean pal(String s) { for (int i = 0, j = s.length() - 1; i < j; i++, j--) if (s.charAt(i) != s.charAt(j)) return false; return true; }
}
