// Receivers, objects, limits, and what has no answer that is the same on every run.
// RUN: sed -n 's|^ *// call: ||p' %s | bytespec eval %s | FileCheck %s --match-full-lines
public class Objects {
    static class Node { int value; Node next; }
    static class Tagged extends Node { String value; }
    int total;

    // call: {"method": "Objects.add(LObjects;)V", "this": {"class": "Objects", "fields": {"total": 4}}, "args": [{"same": "this"}]}
    // CHECK: {"returns":null,"this":{"class":"Objects","fields":{"total":8}},"args":[{"class":"Objects","fields":{"total":8}}],"case":{{[0-9]+}}}
    void add(Objects other) { total += other.total; }

    // call: {"method": "Objects.ring(LObjects$Node;)V", "args": [{"class": "Objects$Tagged", "fields": {"value": "é\ud800\u0001", "Objects$Node.value": 3}}]}
    // CHECK-NEXT: {{.*}}{"class":"Objects$Tagged","fields":{"value":"\u00e9\ud800\u0001","Objects$Node.value":3,"next":{"cycle":1}}}{{.*}}
    static void ring(Node node) { node.next = node; }

    // call: {"method": "Objects.put([Ljava/lang/Object;Ljava/lang/Object;)V", "args": [{"class": "java.lang.String[]", "elements": ["a"]}, {"class": "java.lang.Class", "name": "int[]"}]}
    // CHECK-NEXT: {"throws":"java.lang.ArrayStoreException","args":{{\[\[}}"a"],{"class":"java.lang.Class","name":"int[]"}]{{.*}}
    static void put(Object[] array, Object value) { array[0] = value; }

    enum Colour { RED; int uses; }
    // call: {"method": "Objects.isRed(LObjects$Colour;)Z", "args": [{"constant": "Objects$Colour.RED"}]}
    // CHECK-NEXT: {"returns":true,{{.*}}
    static boolean isRed(Colour colour) { return colour == Colour.RED; }

    // call: {"method": "Objects.literal(Ljava/lang/String;)Z", "args": ["a"]}
    // CHECK-NEXT: {"returns":false,{{.*}}
    static boolean literal(String s) { return s == "a"; }

    // call: {"method": "Objects.bits(F)I", "args": ["0x00000000"]}
    // call: {"method": "Objects.bits(F)I", "args": ["0x40000000"]}
    // CHECK-NEXT: {"unknown":"Java leaves open the bits of a computed NaN"}
    // CHECK-NEXT: {"returns":1065353216,"args":["0x40000000"],"case":0}
    static int bits(float x) { return Float.floatToRawIntBits(x / x); }

    // call: {"method": "Objects.flip([I)V", "args": [[0]]}
    // CHECK-NEXT: {"diverges":true{{.*}}
    static void flip(int[] a) { for (int i = 1; i != a[0]; i = -i) a[0] = 0; }

    // call: {"method": "Objects.depth(I)I", "args": [50000]}
    // call: {"method": "Objects.depth(I)I", "args": [-1]}
    // CHECK-NEXT: {"returns":{{.*}}
    // CHECK-NEXT: {"unknown":"the recursion is too deep"}
    static int depth(int n) { return n == 0 ? 1 : depth(n - 1) * 31 ^ n; }

    // call: {"method": "Objects.tree(I)[Ljava/lang/Object;", "args": [60]}
    // CHECK-NEXT: {"unknown":"the answer is too large to write"}
    static Object[] tree(int n) { Object[] t = {"x".repeat(1000)}; while (n-- > 0) t = new Object[] {t, t}; return t; }

    static class Snapshot { static final int USES = Colour.RED.uses; }
    // call: {"method": "Objects.snapshot(I)I", "args": [0]}
    // call: {"method": "Objects.snapshot(I)I", "args": [6]}
    // CHECK-NEXT: {"returns":0,{{.*}}
    // CHECK-NEXT: {{.*("returns":6,|depends on when it runs).*}}
    static int snapshot(int uses) { Colour.RED.uses = uses; return Snapshot.USES; }
}
