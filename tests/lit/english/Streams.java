// RUN: bytespec spec %s | FileCheck %s
public class Streams {
    // CHECK: Prints a
    // CHECK-SAME: writes b to System.err.
    static void both(int a, int b) { System.out.print(a); System.err.print(b); }
}
