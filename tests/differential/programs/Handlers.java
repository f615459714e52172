/** try, catch and finally: what has happened when an exception leaves, and who takes it. */
public class Handlers {
    static int trace;
    static int step(int digit, int failing) { trace = 10 * trace + digit; if (digit == failing) throw new IllegalStateException("at " + digit); return digit; }

    public static int nested(int failing) {
        try {
            try { step(1, failing); step(2, failing); } catch (IllegalStateException e) { step(3, failing + 1); } finally { step(4, failing); }
            step(5, failing);
        } catch (RuntimeException e) { step(6, 0); }
        return trace;
    }
    public static int keepsTheValueItReturns(int[] a) { try { return a[0]; } finally { a[0]++; } }
    @SuppressWarnings("finally")
    public static int swallowedByAJump(int[] a) { int n = 0; for (int i = -1; i < 4; i++) try { n += a[i]; } finally { if (i < 2) continue; break; } return n; }
    public static int replacedInFinally(int[] a, int d) { try { return a[5]; } finally { trace = 1 / d; } }
    public static int throughTwoFinallies(int k) { out: for (int i = 0; i < 3; i++) try { try { if (i == k) break out; step(1, 0); } finally { step(2, 0); } } finally { step(3, 0); } return trace; }
    public static int firstMatchWins(int k) {
        try { throw k <= 0 ? new NumberFormatException() : k == 1 ? new IllegalArgumentException() : k == 2 ? new java.io.IOException() : k == 3 ? null : new Exception(); }
        catch (NumberFormatException e) { return 1; } catch (RuntimeException | java.io.IOException e) { return e instanceof NullPointerException ? 2 : 3; } catch (Exception e) { return 4; }
    }
    public static int whichCheckComesFirst(int[] a, int i, int d) { a[i] = 10 / d; return a[i + 1] / (d - 1); }
    public static int effectsBeforeTheThrow(int[] a, int d) { a[0] = 1; a[1] = a[0]++ / d; return a[2] = 3; }
    public static String message(int failing) { try { return "" + step(1, failing) + step(2, failing); } catch (IllegalStateException e) { return e.getMessage(); } }
    public static int effectsOfAMessage(int[] a) { try { throw new IllegalStateException("was " + a[0]++); } catch (IllegalStateException e) { return a[0]; } }
    public static boolean rethrownIsTheSame(int d) {
        Object first = null;
        try { try { return 1 / d > 0; } catch (ArithmeticException e) { first = e; throw e; } } catch (RuntimeException e) { return e == first; }
    }
    public static int eachThrowIsNew(int n) {
        Object last = null;
        int distinct = 0;
        for (int i = 0; i < (n & 3); i++) try { step(1, 1); } catch (RuntimeException e) { if (e != last) distinct++; last = e; }
        return distinct;
    }
    record Door(int digit, int failing) implements AutoCloseable { @Override public void close() { step(digit, failing); } }
    public static int resources(int failing) {
        try (Door a = new Door(1, failing); Door b = failing == 4 ? null : new Door(2, failing)) { step(3, failing); } catch (IllegalStateException e) { trace = -trace; }
        return trace;
    }
    public static int unlocks(int[] lock, int d) { try { synchronized (lock) { return lock.length / d; } } catch (ArithmeticException e) { return -1; } }
    public static int asserts(int k) { assert k != 3 : step(1, 0); return k + trace; }
}
