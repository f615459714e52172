// RUN: bytespec spec %s | FileCheck %s
abstract class Rounds {
    abstract int step(int n);

    // CHECK-LABEL: Rounds.counted(
    // CHECK: 1. Starting with total = 0, for each i from 0 to n - 1:
    // CHECK: 1.1. For each j from n down to i + 1: adds this.step(j) to total.
    int counted(int n) {
        int total = 0;
        for (int i = 0; i < n; i++)
            for (int j = n; j > i; j--) total += step(j);
        return total;
    }

    // CHECK-LABEL: Rounds.gcd(
    // CHECK: 1. While b > 0: sets a to b and b to a % b, all at once.
    static int gcd(int a, int b) {
        while (b > 0) { int r = a % b; a = b; b = r; }
        return a;
    }

    // CHECK-LABEL: Rounds.search(
    // CHECK: 1. While low < high:
    // CHECK: 1.1. Let mid = (low + high) >>> 1.
    // CHECK: 1.2. If this.step(mid) is negative: sets low to mid + 1.
    // CHECK: 1.3. Otherwise: sets high to mid.
    int search(int low, int high) {
        while (low < high) {
            int mid = (low + high) >>> 1;
            if (step(mid) < 0) low = mid + 1; else high = mid;
        }
        return low;
    }

    // CHECK-LABEL: Rounds.bounded(
    // CHECK: starting with i = 0, while i < a.length and this.step(i) != 0: adds 1 to i.
    // CHECK: The loop always ends. The result is at least 0.
    int bounded(int[] a) {
        int i = 0;
        while (i < a.length && step(i) != 0) i++;
        return i;
    }
}
