/** Every way in which a new object can come to be seen again, and references that may be equal. */
public class Escapes {
    static class Cell { int value; Cell next; Cell(int value) { this.value = value; } }
    static class Carrier extends RuntimeException { final transient Cell cell; Carrier(Cell cell) { this.cell = cell; } }
    static Cell kept;
    static Cell either(boolean first, Cell a, Cell b) { return first ? a : b; }
    static void keep(Cell cell) { kept = cell; }
    static void bumpKept() { if (kept != null) kept.value++; }
    static void raise(Cell cell, int k) { cell.value = k; if (k > 2) throw new Carrier(cell); cell.value = -k; }
    static Cell make(int value) { return new Cell(value); }

    public static int inAField(int k) { Cell a = new Cell(1), holder = new Cell(2); holder.next = k > 2 ? a : holder; holder.next.value = k; return 10 * a.value + holder.value; }
    public static int inAnArray(int i, int j) { Cell a = new Cell(1); Cell[] all = {new Cell(2), new Cell(3), null}; all[i] = a; all[j].value += 10; return a.value; }
    public static int inAStatic(boolean escapes) { Cell a = new Cell(1); if (escapes) keep(a); bumpKept(); return a.value; }
    public static int throughACallee(boolean first) { Cell a = new Cell(1), b = new Cell(2); either(first, a, b).value = 7; return 10 * a.value + b.value; }
    public static int thrown(int k) { Cell a = new Cell(1); try { raise(a, k); } catch (Carrier e) { e.cell.value *= 2; } return a.value; }
    public static int onlyThrown(int k) { try { raise(new Cell(1), k); return 0; } catch (Carrier e) { return e.cell.value; } }
    public static int[] intoAnArgument(int[][] rows, int k) { int[] row = {k}; rows[0] = row; rows[rows.length - 1][0]++; return row; }
    public static int[][] returnedTwice(int k) { int[] row = new int[2]; int[][] rows = {row, k > 1 ? row : row.clone()}; rows[1][0] = k; return rows; }
    public static boolean oneSiteTwice(int k) { Cell a = make(k), b = make(k); b.value++; return a == b || a.value == b.value; }

    public static int fromTheLastRound(int n) {
        Cell last = new Cell(-1);
        int total = 0;
        for (int i = 0; i < (n & 7); i++) { Cell now = new Cell(i); last.value += 100; total += now.value + last.value + (now == last ? 1 : 0); last = now; }
        return total + last.value;
    }
    public static int escapesInALaterRound(int n) {
        Cell a = new Cell(0), alias = new Cell(0), pending = alias;
        for (int i = 0; i < (n & 7); i++) { alias.value++; alias = pending; pending = a; }
        return a.value;
    }
    public static int keptInOneRound(int n, int when) { for (int i = 0; i < (n & 7); i++) { Cell c = new Cell(i); if (i == when) keep(c); bumpKept(); } return kept.value; }
    public static int startsAtZeroEachRound(int n) { int total = 0; for (int i = 0; i < (n & 7); i++) { int[] a = new int[2]; a[i & 1] += i; total += a[0] - 2 * a[1]; } return total; }
    public static int besideAWriteToAnyObject(int[][] rows) { int[] own = {1}; for (int[] row : rows) { row[0]++; own[0]++; } return own[0]; }
    public static int manyHiddenObjects(int n) {
        Cell a = new Cell(1), b = new Cell(2), c = new Cell(3), d = new Cell(4), e = new Cell(5), f = new Cell(6);
        for (int i = 0; i < (n & 7); i++) { a.value++; b.value++; c.value++; d.value++; e.value++; f.value++; }
        return a.value + b.value + c.value + d.value + e.value + f.value;
    }
    public static int oneOfManyHiddenObjects(int n) {
        int[] a = {1}, b = {2}, c = {3}, d = {4}, e = {5}, f = {6};
        for (int i = 0; i < (n & 7); i++) (i == 0 ? a : i == 1 ? b : i == 2 ? c : i == 3 ? d : i == 4 ? e : f)[0] *= 2;
        return a[0] + b[0] + c[0] + d[0] + e[0] + f[0];
    }
    public static int ring(int n, int steps) {
        Cell first = new Cell(0), last = first;
        for (int i = 1; i < (n & 7); i++) last = last.next = new Cell(i);
        last.next = first;
        for (int i = 0; i < (steps & 15); i++) (last = last.next).value += 10;
        return first.value;
    }
    static Cell reverse(Cell list, Cell done) { if (list == null) return done; Cell rest = list.next; list.next = done; return reverse(rest, list); }
    public static int reversed(int[] values) { Cell list = null; for (int v : values) { Cell c = new Cell(v); c.next = list; list = c; } return reverse(list, null).value - (list.next == null ? 0 : 1); }

    static final int[] TABLE = {1, 2};
    public static int aStaticAsAnArgument(int[] a, boolean table) { int[] b = table ? TABLE : a; b[0] = 5; return TABLE[0]; }
    public static int acrossElementTypes(String[] a) { Object[] b = a; b[0] = "x"; return a[0].length(); }
    public static int rowsOfAMatrix(int i, int j) { int[][] m = new int[3][2]; m[2] = m[0]; m[i][1] = 4; return m[j][1]; }
    public static void overlapping(int[] a, int[] b, int n) { for (int i = 1; i < n; i++) a[i] = b[i - 1] + 1; }
    public static int hugeButSparse(int i) { byte[] a = new byte[1 << 22]; a[i] = 1; return a[3] + a[a.length - 1]; }
}
