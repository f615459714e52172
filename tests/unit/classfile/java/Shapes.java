/** Types that are closed in each way that Java has, and near misses. It compiles for Java 8. */
public class Shapes {
    interface Named { String name(); }
    static class Open implements Named { public String name() { return ""; } final void fixed() {} private void own() {} }
    static final class Leaf extends Open {}
    abstract static class Settled extends Open { @Override public final String name() { return "s"; } }

    static class Guarded { private Guarded() {} void same() {} void differs() {} }
    static final class Inside extends Guarded { @Override void differs() {} }
    static class Leaky { private Leaky() {} void same() {} }
    static class Door extends Leaky { public Door() {} }

    enum Coin { HEADS { @Override int worth() { return 2; } }, TAILS; int worth() { return 1; } int sides() { return 2; } }

    static class Tables {
        private static final int[] INDEXED = {1}, LOOPED = {1}, CLONED = {1}, COPIED_FROM = {1}, CHOSEN = {1};
        private static final int[] written = {1}, returned = {1}, passed = {1}, copiedTo = {1}, stored = {1};
        private static final int[] aliased = {1}, incremented = {1}, caught = {1}, byNestmate = {1}, captured = {1};
        private static int[] notFinal = {1};
        static final int[] notPrivate = {1};
        static Object kept;

        static { INDEXED[0] = 2; }

        int read(int i, int[] out) {
            for (int x : LOOPED) i += x;
            System.arraycopy(COPIED_FROM, 0, out, 0, 1);
            int[] local = i > 0 ? CHOSEN : out;
            i += local[0];
            local = out;
            local[0] = INDEXED[i] + INDEXED.length + notFinal[0] + notPrivate[0];
            return CLONED.clone()[0]++;
        }

        int[] write(int i, int[] in) {
            written[i] = 0;
            java.util.Arrays.fill(passed, 0);
            System.arraycopy(in, 0, copiedTo, 0, 1);
            kept = stored;
            (i > 0 ? in : aliased)[0] = 1;
            incremented[0]++;
            int[] local = captured;
            Runnable later = () -> local[0] = 1;
            int[] victim = caught;
            try { later.run(); victim = in; } catch (RuntimeException e) { victim[0] = 1; }
            return returned;
        }
    }

    int meddle(Coin coin) {
        switch (coin) { case HEADS: return Tables.byNestmate[0] = 3; default: return 0; }
    }
}
