/** Written in Java 1.3, for which compilers made subroutines of `finally`. */
public class Subroutines {
    public static int nested(int[] a, int i) {
        int log = 0;
        try {
            try { log = 10 / a[i]; if (i == 1) return log; } finally { try { log += a[0]; } finally { log *= 3; } }
        } catch (ArithmeticException e) {
            log = -log - 1;
        } finally {
            if (a != null && a.length > 1) a[1] = log;
        }
        return log;
    }

    public static long leavesEarly(int n, int d) {
        long sum = 0;
        for (int i = 0; i < (n & 7); i++) {
            try { if (i == 5) return sum; sum += 100 / (d - i); } finally { if (i == 2) continue; if (sum > 150) break; sum++; }
        }
        return sum;
    }

    public static int locked(int[] a) { synchronized (a) { try { return a[0]; } finally { a[1]++; } } }
}
