// RUN: bytespec spec %s | FileCheck %s
class Conditions {
    static final int LIMIT = 1000;

    // CHECK-LABEL: Conditions.subjects(
    // CHECK: 1. If a or b is null: returns 1.
    // CHECK: 2. Otherwise, if i or j is negative: returns 2.
    static int subjects(int[] a, int[] b, int i, int j) {
        if (a == null || b == null) return 1;
        if (i < 0 || j < 0) return 2;
        return a[i];
    }

    // CHECK-LABEL: Conditions.predicates(
    // CHECK: 1. If s is null or empty: returns 0.
    // CHECK: if o is not a String: throws ClassCastException.
    static int predicates(Object o, String s) {
        if (s == null || s.isEmpty()) return 0;
        return ((String) o).length();
    }

    // CHECK-LABEL: Conditions.digit(
    // CHECK: Returns whether '0' <= c <= '9'.
    static boolean digit(char c) { return c >= '0' && c <= '9'; }

    // CHECK-LABEL: Conditions.oneOf(
    // CHECK: Returns whether k is 1, 2 or 5.
    static boolean oneOf(int k) { return k == 1 || k == 2 || k == 5; }

    // CHECK-LABEL: Conditions.negation(
    // CHECK: If n <= 0: returns 1.
    // CHECK: if not (d > 0.0): returns 2.
    // CHECK: NaN
    static int negation(int n, double d) {
        if (!(n > 0)) return 1;
        if (!(d > 0)) return 2;
        return d != d ? 3 : 4;
    }

    // CHECK-LABEL: Conditions.grouping(
    // CHECK: Returns whether (p or n > LIMIT) and not q.
    static boolean grouping(boolean p, boolean q, int n) { return (p || n > LIMIT) && !q; }

    // CHECK-LABEL: Conditions.nested(
    // CHECK: Returns (s != null && n >= 0 ? 7 : n) + 1.
    static int nested(String s, int n) { return 1 + (s == null || n < 0 ? n : 7); }
}
