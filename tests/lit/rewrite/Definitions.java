// What the rewriter must get rid of. That what it leaves is right is for the differential tests.
// RUN: classfile-to-state-ir %s | cfg-blowup | wp-compose | rewrite-session | ir-dump | FileCheck %s
import java.util.List;
import java.util.function.IntUnaryOperator;

public class Definitions {
    // CHECK-LABEL: (method Definitions.infeasible
    // CHECK-NOT: throw
    static int infeasible(int[] a, int i, int n) {
        if (a == null || n > a.length || i < 0 || i >= n) return 0;
        return a[i] / (n - i);
    }

    // The near miss: i + 1 may wrap.
    // CHECK-LABEL: (method Definitions.feasible
    // CHECK: ArrayIndexOutOfBoundsException
    static int feasible(int[] a, int i) {
        return a == null || i < 0 || i + 1 > a.length ? 0 : a[i];
    }

    static final class Point {
        int x, y;
        Point(int x, int y) { this.x = x; this.y = y; }
    }

    // CHECK-LABEL: (method Definitions.temporary
    // CHECK-NOT: (new
    // CHECK-NOT: (put
    static int temporary(int x, Runnable unknown) {
        Point p = new Point(x, 2);
        unknown.run();
        return p.x * p.y;
    }

    // CHECK-LABEL: (method Definitions.escaped
    // CHECK: (get Definitions$Point.x:int (heap-after
    static int escaped(int x, List<Point> unknown) {
        Point p = new Point(x, 2);
        unknown.add(p);
        return p.x;
    }

    static int twice(IntUnaryOperator f, int x) { return f.applyAsInt(f.applyAsInt(x)); }

    // CHECK-LABEL: (method Definitions.resolvedLate
    // CHECK-NOT: open-calls
    // CHECK: (return {{.*}}(add x 6))
    static int resolvedLate(int x) { return twice(v -> v + 3, x); }

    private static final int[] TABLE = {3, 1, 4};
    static final int[] SHARED = {3, 1, 4};

    // CHECK-LABEL: (method Definitions.tables
    // CHECK: (return {{.*}}(add (elem int[] heap {{.*}} 2) 4))
    static int tables() { return SHARED[2] + TABLE[2]; }

    // CHECK-LABEL: (method Definitions.search
    // CHECK-NOT: ArrayIndexOutOfBoundsException
    // CHECK: (conjecture rank
    // CHECK: (conjecture result-at-least {{.*}}-1
    static int search(int[] a, int key) {
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (a[middle] == key) return middle;
            if (a[middle] < key) low = middle + 1; else high = middle - 1;
        }
        return -1;
    }

    // The near miss: this one can hang.
    // CHECK-LABEL: (method Definitions.stuck
    // CHECK-NOT: (conjecture rank
    // CHECK-LABEL: (method Definitions.last
    static int stuck(int[] a, int key) {
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (a[middle] < key) low = middle; else high = middle - 1;
        }
        return low;
    }

    static void last() {}
}
