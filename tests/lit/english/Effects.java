// RUN: bytespec spec %s --method 'Effects.*' | FileCheck %s
class Effects {
    static final class Point {
        int x, y;
        Point(int x, int y) { this.x = x; this.y = y; }
    }

    int count, limit;
    int[] items;

    // CHECK-LABEL: Effects.next(
    // CHECK: 1. Adds 1 to this.count, and returns the old this.count. Nothing else changes.
    int next() { return count++; }

    // CHECK-LABEL: Effects.swap(
    // CHECK: 1. Sets this.count to this.limit and this.limit to the old this.count.
    void swap() { int t = count; count = limit; limit = t; }

    // CHECK-LABEL: Effects.toldOnce(
    // CHECK: 1. Sets this.count to 0.
    // CHECK: 2. If a is null: throws IllegalArgumentException.
    // CHECK: 3. Otherwise, if a.length > 3: sets this.limit to 3.
    // CHECK: 4. Sets this.items to a.
    void toldOnce(int[] a) {
        count = 0;
        if (a == null) throw new IllegalArgumentException("no array: " + limit);
        if (a.length > 3) limit = 3;
        items = a;
    }

    // CHECK-LABEL: Effects.made(
    // CHECK: 1. Returns a new Point with x = x and y = 2 * x.
    static Point made(int x) { return new Point(x, 2 * x); }

    // CHECK-LABEL: Effects.temporary(
    // CHECK: 1. Returns x.
    static int temporary(int x) { return new Point(x, 1).x; }

    // CHECK-LABEL: Effects.literal(
    // CHECK: 1. Returns new int[] {x, 0, 3}.
    static int[] literal(int x) { return new int[] {x, 0, 3}; }

    // CHECK-LABEL: Effects.greet(
    // CHECK: appends "n = " + n to out, then prints "done\n".
    static void greet(StringBuilder out, int n) {
        out.append("n = ").append(n);
        System.out.println("done");
    }
}
