/** Which method runs, and what a type test says. */
public class Dispatch {
    interface Named { default int id() { return 1; } static int twice(Named n) { return 2 * n.id(); } }
    interface Renamed extends Named { @Override default int id() { return Named.super.id() + hidden(); } private int hidden() { return 10; } }
    static class Plain implements Named {}
    static class Both extends Plain implements Renamed {}
    static class Own { public int id() { return 100; } }
    static class Inherits extends Own implements Renamed {}
    static Named named(int k) { return k <= 0 ? new Plain() : k == 1 ? new Both() : k == 2 ? new Inherits() : k == 3 ? null : new Renamed() {}; }
    public static int defaults(int k) { return Named.twice(named(k)); }
    public static int inALoop(int[] kinds) { int total = 0; for (int k : kinds) total = 3 * total + named(k).id(); return total; }
    public static int tests(int k) { Object o = named(k); return (o instanceof Renamed ? 1 : 0) + (o instanceof Plain ? 2 : 0) + ((Own) o).id(); }

    abstract static class Early { final int seen = peek(); abstract int peek(); }
    static class Later extends Early { int value = 7; @Override int peek() { return value; } }
    public static int fromAConstructor() { Later later = new Later(); return 10 * later.seen + later.peek(); }

    static class Upper { int v = 1; static int which() { return 1; } Object self() { return this; } int read() { return v; } }
    static class Lower extends Upper { int v = 2; static int which() { return 2; } @Override Lower self() { v += 10; return this; } }
    public static int hiding(int k) { Lower low = new Lower(); Upper up = low; up.v = k; up.self(); return low.v + 100 * low.read() + Lower.which(); }

    static class Sink<T> { int put(T value) { return 0; } }
    static class Lengths extends Sink<String> { @Override int put(String value) { return value.length(); } }
    @SuppressWarnings({"rawtypes", "unchecked"})
    public static int bridges(String s, int k) { Sink sink = k > 0 ? new Lengths() : new Sink<>(); return sink.put(k > 3 ? new int[0] : s); }

    enum Operation {
        PLUS { @Override int on(int a, int b) { return a + b; } }, OVER { @Override int on(int a, int b) { return a / b; } };
        abstract int on(int a, int b);
    }
    public static int enumBodies(int which, int a, int b) { return Operation.values()[which & 1].on(a, b); }

    sealed interface Tree permits Tip, Fork { int size(); }
    record Tip() implements Tree { public int size() { return 1; } }
    record Fork(Tree left, Tree right) implements Tree { public int size() { return left.size() + right.size(); } }
    static Tree grow(int depth) { return depth <= 0 ? new Tip() : new Fork(grow(depth - 1), grow(depth - 2)); }
    public static int trees(int depth) { return grow(depth % 8).size(); }
    public static boolean equalTrees(int a, int b) { return grow(a % 4).equals(grow(b % 4)); }

    static Object array(int k) { return k <= 0 ? new int[1] : k == 1 ? new int[1][1] : k == 2 ? new Both[1] : k == 3 ? new Named[1] : new boolean[1]; }
    public static int arrayTypes(int k) {
        Object o = array(k);
        return (o instanceof Object[] ? 1 : 0) + (o instanceof Named[] ? 2 : 0) + (o instanceof Cloneable[] ? 4 : 0) + (o instanceof byte[] ? 8 : 0);
    }
    public static int stores(int k, int v) { Object[] a = (Object[]) array(k); a[0] = v > 3 ? new int[0] : named(v); return a.length; }
    public static String classNames(int k) { return array(k).getClass().getName(); }

    static class Sheep implements Cloneable {
        int age; int[] wool = {1};
        Sheep twin() { try { return (Sheep) clone(); } catch (CloneNotSupportedException e) { return null; } }
    }
    static class Ram extends Sheep { int horns = 2; }
    public static int clones(int k) { Sheep a = k > 1 ? new Ram() : new Sheep(); a.age = k; Sheep b = a.twin(); b.age++; b.wool[0]++; return a.age + b.age + a.wool[0] + ((Ram) b).horns; }
}
