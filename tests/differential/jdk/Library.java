import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The models in java.util and beyond, and classes that need their initialisers to run. */
@SuppressWarnings("removal")
public class Library {
    public static int checkIndex(int i, int n) { return Objects.checkIndex(i, n); }
    public static int checkFromTo(int i, int j, int n) { return Objects.checkFromToIndex(i, j, n); }
    public static int checkFromSize(int i, int size, int n) { return Objects.checkFromIndexSize(i, size, n); }
    public static long checkLongIndex(long i, long n) { return Objects.checkIndex(i, n); }
    public static long checkLongFromTo(long i, long j, long n) { return Objects.checkFromToIndex(i, j, n); }
    public static long checkLongFromSize(long i, long size, long n) { return Objects.checkFromIndexSize(i, size, n); }

    public static int booleans(boolean[] a, boolean[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int bytes(byte[] a, byte[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int chars(char[] a, char[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int shorts(short[] a, short[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int ints(int[] a, int[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int longs(long[] a, long[] b) { return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 0, b.length); }
    public static int floats(float[] a, int i) { float[] b = a.clone(); b[i] = -b[i]; return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 1, b.length); }
    public static int doubles(double[] a, int i) { double[] b = a.clone(); b[i] = -b[i]; return Arrays.mismatch(a, b) + 100 * Arrays.mismatch(a, 1, a.length, b, 1, b.length); }
    public static int hash(int[] a, byte[] b) { return Arrays.hashCode(a) ^ Arrays.hashCode(b); }

    public static int[] atomicInteger(int v, int w) {
        var a = new AtomicInteger(v);
        a.lazySet(a.getAndSet(w) + 1);
        return new int[] {a.compareAndSet(w, 7) ? 1 : 0, a.getAndAdd(w), a.addAndGet(v), a.getAndIncrement(), a.getAndDecrement(), a.incrementAndGet(), a.decrementAndGet()};
    }

    public static long[] atomicLong(long v, long w) {
        var a = new AtomicLong(v);
        a.lazySet(a.getAndSet(w) + 1);
        return new long[] {a.compareAndSet(w, 7) ? 1 : 0, a.getAndAdd(w), a.addAndGet(v), a.getAndIncrement(), a.getAndDecrement(), a.incrementAndGet(), a.decrementAndGet()};
    }

    public static int privileged(int d) {
        PrivilegedAction<Integer> action = () -> 6 / d;
        return AccessController.doPrivileged(action) + AccessController.doPrivileged(action, null);
    }

    public static int privilegedChecked(int d) throws PrivilegedActionException {
        PrivilegedExceptionAction<Integer> action = () -> { if (d == 1) throw new Exception(); return 6 / d; };
        return AccessController.doPrivileged(action) + AccessController.doPrivileged(action, null);
    }

    public static String platform() { java.lang.invoke.VarHandle.fullFence(); return System.lineSeparator() + (System.getSecurityManager() == null); }

    public static int printing(int d, char[] a) {
        Object noisy = new Object() { @Override public String toString() { return d == 1 ? null : "x" + 1 / d; } };
        System.out.println(noisy);
        System.out.print(noisy);
        System.out.println(a);
        return d;
    }

    public static String list(int[] a, int i) { List<Integer> list = new ArrayList<>(); for (int v : a) list.add(v); list.remove(i); return list.toString(); }
    public static String map(String[] a) { Map<String, Integer> map = new HashMap<>(); for (String s : a) map.merge(s, 1, Integer::sum); return map.toString(); }
    public static int immutable(int i) { return List.of(4, 5, 6).get(i); }
    enum Suit { CLUBS, HEARTS }
    public static int enumNamed(String s) { return Suit.valueOf(s == null || s.length() > 2 ? s : s.isEmpty() ? "CLUBS" : "HEARTS").ordinal(); }
    public static String enums(int i) { return Suit.values()[i].toString() + Suit.values()[i].compareTo(Suit.HEARTS); }
}
