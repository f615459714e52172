// RUN: bytespec spec %s | FileCheck %s
abstract class Calls {
    int used;
    final int capacity = size();

    abstract int size();
    abstract void clear();
    abstract boolean has(int key);
    abstract void take(int[] a);
    abstract void take(Object o);

    // CHECK-LABEL: Calls.isEmpty(
    // CHECK: 1. Returns whether this.size() == 0. If size() throws, so does this.
    boolean isEmpty() { return size() == 0; }

    // CHECK-LABEL: Calls.shortCircuit(
    // CHECK: 1. If key is negative or this.has(key): calls this.clear().
    void shortCircuit(int key) { if (key < 0 || has(key)) clear(); }

    // CHECK-LABEL: Calls.twice(
    // CHECK: 1. Let size = this.size().
    // CHECK: 2. Returns size * size.
    int twice() { int n = size(); return n * n; }

    // CHECK-LABEL: Calls.notAdjacent(
    // CHECK: 1. Let n = this.size().
    // CHECK: 2. Calls this.clear(), and returns n.
    int notAdjacent() { int n = size(); clear(); return n; }

    // CHECK-LABEL: Calls.tenses(
    // CHECK: the old this.used + (this.used after the call to clear()) + this.used + this.capacity.
    int tenses() {
        int before = used;
        clear();
        int between = used;
        size();
        return before + between + used + capacity;
    }

    // CHECK-LABEL: Calls.afterEitherWay(
    // CHECK: 1. If full: calls this.clear().
    // CHECK: 2. Returns this.used + 1.
    int afterEitherWay(boolean full) {
        if (full) clear();
        return used + 1;
    }

    // CHECK-LABEL: Calls.caught(
    // CHECK: 1. Computes size = this.size(), catching any exception as e.
    // CHECK: 2. If size() did not throw: returns size.
    // CHECK: 3. Otherwise, if e is not an IllegalStateException: throws e.
    int caught() {
        try {
            return size();
        } catch (IllegalStateException e) {
            return -1;
        }
    }

    // CHECK-LABEL: Calls.overloads(
    // CHECK: calls this.take((int[]) o).
    // CHECK: calls this.take(o).
    void overloads(Object o) { if (o instanceof int[] a) take(a); else take(o); }
}
