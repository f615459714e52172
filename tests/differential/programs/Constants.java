/** Final fields and private tables that look constant, and are not. */
public class Constants {
    static class Rewritten { private static final int[] ALL = {1, 2}; static int at(int i) { return ALL[i]; } static final int SEEN = at(1); static { ALL[1] = 9; } }
    public static int changedLaterInItsInitialiser(int i) { return 100 * Rewritten.SEEN + Rewritten.at(i); }
    private static final int[][] ROWS = {{1}, {2}};
    public static int throughARow(int k) { ROWS[0][0] = k; return ROWS[0][0]; }
    private static final int[] NESTED = {1}, COPIED = {1}, CHOSEN = {1}, FIRST = {1}, SECOND = FIRST;
    static class Mate { static void write(int k) { NESTED[0] = k; } }
    public static int byANestmate(int k) { Mate.write(k); return NESTED[0]; }
    public static int byACopy(int[] a) { System.arraycopy(a, 0, COPIED, 0, 1); return COPIED[0]; }
    public static int byAChoice(int[] a, boolean table) { (table ? CHOSEN : a)[0] = 7; return CHOSEN[0]; }
    public static int byAnotherName(int k) { SECOND[0] = k; return FIRST[0]; }
    static class Kept { private static final int[] ALL; static final int[][] BOX; static { int[] all = {1}; BOX = new int[][] {all}; ALL = all; } }
    public static int keptByItsInitialiser(int k) { Kept.BOX[0][0] = k; return Kept.ALL[0]; }
    static class Pair { static final Object A = new Object(), B = new Object(), LAST; static { Object o = A; for (int i = 0; i < 1000; i++) o = o == A ? B : A; LAST = o; } }
    public static boolean oneObjectInTwoFields() { return Pair.LAST == Pair.A; }

    static final Integer LARGE = 1000, SMALL = 5;
    public static int boxes(int k) { return (LARGE == Integer.valueOf(1000) ? 1 : 0) + (SMALL == Integer.valueOf(k) ? 2 : 0) + (Boolean.valueOf(k > 0) == Boolean.TRUE ? 4 : 0); }

    static class Leaky {
        static Leaky last;
        final int value, before;
        Leaky(int k) { last = this; before = peek(); value = k; }
        static int peek() { int sum = 0; for (int i = 0; i <= last.before; i++) sum += last.value; return sum; }
    }
    public static int finalBeforeItIsSet(int k) { return new Leaky(k).before + 10 * Leaky.peek(); }
}
