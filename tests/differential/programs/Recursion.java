/** Recursion of every shape: mutual, not in tail position, with effects, and through handlers. */
public class Recursion {
    static int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }
    public static int nestedCalls(int m, int n) { return ackermann(m & 3, n & 3); }
    static int female(int n) { return n == 0 ? 1 : n - male(female(n - 1)); }
    static int male(int n) { return n == 0 ? 0 : n - female(male(n - 1)); }
    public static int hofstadter(int n) { return 100 * female(n & 15) + male(n & 15); }
    static long depth(int n) { return n == 0 ? 0 : n + depth(n - 1); }
    public static long deep(int n) { return depth(3000 + n % 100); }

    static int at;
    static int sum(int[] tokens) { int v = product(tokens); while (at < tokens.length && tokens[at] == 0) { at++; v += product(tokens); } return v; }
    static int product(int[] tokens) { int v = factor(tokens); return at < tokens.length && tokens[at] > 2 ? v * product(tokens) : v; }
    static int factor(int[] tokens) { int token = tokens[at++]; return token == 1 ? -sum(tokens) : token; }
    public static int parses(int[] tokens) { return 100 * sum(tokens) + at; }

    static void quicksort(int[] a, int from, int to) {
        if (to - from < 2) return;
        int split = from;
        for (int i = from; i < to; i++) if (a[i] <= a[to - 1]) { int held = a[i]; a[i] = a[split]; a[split++] = held; }
        quicksort(a, from, split - 1);
        quicksort(a, split, to);
    }
    public static void sorts(int[] a) { quicksort(a, 0, a.length); }
    static void ping(int[] a, int i) { if (i < a.length) { int before = a[0]; pong(a, i + 1); a[i] += a[0] - before; } }
    static void pong(int[] a, int i) { a[0]++; ping(a, i); }
    public static void onlyThePartnerWrites(int[] a) { ping(a, 1); }
    static int down(int n, int[] log) { try { return n == 0 ? log[9] : across(n, log); } finally { log[0] += n; } }
    static int across(int n, int[] log) { try { return down(n - 1, log); } catch (ArrayIndexOutOfBoundsException e) { if (n < 3) throw e; return n; } }
    public static int unwinds(int n, int[] log) { return down(n & 7, log); }
    static int[] build(int n) { if (n == 0) return new int[1]; int[] mine = {n}, inner = build(n - 1); inner[0] += mine[0]; return n % 3 == 0 ? mine : inner; }
    public static int[] allocatesAtEachLevel(int n) { return build(n & 7); }
    interface Visitor { int visit(Visitor self, int n); }
    public static int throughAnOpenCall(int n) { Visitor v = (self, k) -> k <= 0 ? 0 : k + self.visit(self, k - 2); return v.visit(v, n % 40); }
}
