import java.io.Serializable;
import java.util.function.Supplier;

class Samples implements Table {
    static final int LIMIT = 1000, TWIN = 77, OTHER_TWIN = 77, SMALL = 3, UNUSED = 500;
    static final double RATE = 0.25;
    static int own;

    static double constants(int x) { return (x + LIMIT + TWIN) * SMALL * RATE; }
    static void store(Object[] array, int index, Object value) { array[index] = value; }
    static int locked(Object lock, int[] a) { synchronized (lock) { try { return a[0]; } finally { own++; } } }
    static int classify(int k) { switch (k) { case 9: case 1: return 1; default: return 0; case 2: case 3: case 4: case 5: return 2; } }
    static int handlers(int a) { try { return 1 / a; } catch (IllegalStateException e) { return 1; } catch (RuntimeException e) { return 2; } }
    static int neverThrows(int a) { try { a++; } catch (RuntimeException e) { return 12345; } return a; }
    static int uses() { return own + Other.count + new Other().hashCode() + Other.get() + Math.abs(ROWS[0]); }

    interface Marker {}
    interface Texts extends Supplier<String> { String get(); }
    record Pair(long a, String b) {}
    Object sites(long n, String s) {
        Texts texts = (Texts & Marker & Serializable) () -> s + n + '\1' + own + toString();
        return new Object[] {texts, new int[1][2][], new Pair(n, s)};
    }
}

interface Table { int[] ROWS = {1}; }
class Other { static int count; static int get() { return 1; } }
