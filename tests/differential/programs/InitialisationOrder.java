/** Initialisers run at first use, once, superclasses first; and their effects show. */
public class InitialisationOrder {
    static class Log { static int trace; static int add(int digit) { return trace = 10 * trace + digit; } }
    static class One { static int seen = Log.add(1); static void touch() {} }
    static class Two { static int seen = Log.add(2); static final int CONSTANT = 7; }
    static class Three extends Two { static { Log.add(3); } static int own; }
    interface Plain { int SEEN = Log.add(4); }
    interface WithDefault { int SEEN = Log.add(5); default int five() { return 5; } }
    static class Six implements Plain, WithDefault { static { Log.add(6); } }

    static void use(int what) {
        switch (what) {
            case 0 -> One.touch();
            case 1 -> Two.seen++;
            case 2 -> Three.own = 1;
            case 3 -> new Six();
            case 4 -> Log.add(Plain.SEEN % 2);
            case 5 -> Log.add(Three.seen % 2);
            default -> Log.add(Two.CONSTANT);
        }
    }

    public static int inOrder(int a, int b, int c) { use(a); use(b); use(c); return Log.trace; }
    public static int inALoop(int[] uses) { for (int what : uses) use(what); return Log.trace; }
    public static int onOnePath(boolean first) { if (first) One.touch(); return Two.seen * 100 + One.seen; }
    public static int notByArraysOrTests(int n) { Object array = new One[n & 3]; return (array instanceof Two ? 1 : 0) + Log.trace; }
    public static int beforeTheBodyButAfterTheArguments(int k) { return Late.plus(Log.add(k & 7)); }
    static class Late { static { Log.add(9); } static int plus(int k) { return 1000 * k + Log.trace; } }
    public static int beforeAConstructorsArguments(int k) { return new Early(Log.add(k & 7)).k; }
    static class Early { static { Log.add(8); } final int k; Early(int k) { this.k = k; } }

    static class Source { static int value = 1; }
    static class Copy { static final int VALUE = Source.value; }
    public static int readsAMutableStatic(int k, boolean early) { int before = early ? Copy.VALUE : 0; Source.value = k; return before + Copy.VALUE; }

    static class Shared { static final int[] CELLS = {1, 2}; }
    static class Scribbler { static { Shared.CELLS[0] = 9; } static void touch() {} }
    static class Peeker { static final int FIRST = Shared.CELLS[0]; }
    public static int writesAnotherTable(boolean touch) { if (touch) Scribbler.touch(); return Shared.CELLS[0]; }
    public static int readsAnotherTable(int k) { Shared.CELLS[0] = k; return Peeker.FIRST; }

    static class Hen { static final int EGGS = Egg.HENS + 1; }
    static class Egg { static final int HENS = Hen.EGGS + 10; }
    public static int cycle(boolean henFirst) { return henFirst ? Hen.EGGS * 100 + Egg.HENS : Egg.HENS * 100 + Hen.EGGS; }

    static class Eager { static final Eager ONLY = new Eager(); static final int LIMIT = Integer.signum(4); final int seen = LIMIT; }
    public static int seesItsOwnDefault() { return Eager.ONLY.seen * 10 + new Eager().seen; }

    static class Parent { static final int OF_CHILD = Child.value; }
    static class Child extends Parent { static int value = 5; }
    public static int parentUsesChild(boolean childFirst) { int first = childFirst ? Child.value : 0; return first + Parent.OF_CHILD; }
    static class Elder { static int seen = Middle.value; }
    static class Middle extends Elder { static int value = 5; }
    static class Youngest extends Middle { static int value = 6; }
    public static int grandparentUsesParent(int first) { return (first > 2 ? Youngest.value : first > 0 ? Middle.value : 0) + 10 * Elder.seen; }

    static class Broken { static int zero; static int value = 1 / zero; }
    static class Heir extends Broken { static void touch() {} }
    static class Fatal { static int value = fail(); static int fail() { throw new AssertionError(); } }
    public static int throwsAtFirstUse(int k) { return k > 2 ? Broken.value : k == 2 ? Fatal.value : k; }
    public static int throwsAgain(boolean viaHeir) {
        try { Broken.value++; } catch (ExceptionInInitializerError e) { Log.add(e.getCause() instanceof ArithmeticException ? 1 : 2); }
        try { if (viaHeir) Heir.touch(); else Broken.value++; } catch (NoClassDefFoundError e) { Log.add(3); }
        return Log.trace;
    }

    static class Counter { static int next = 40; static final int[] HITS = new int[3]; }
    public static int callsDoNotAffectEachOther(int k) { return Counter.next++ + Counter.HITS[k]++ + Counter.HITS[1]; }
    static class Squares { private static final int[] ALL = new int[6]; static { for (int i = 0; i < 6; i++) ALL[i] = i * i; } static int[] leak() { return ALL; } }
    public static int leakedTable(int k) { Squares.leak()[2] = k; return Squares.ALL[2] + Squares.ALL[3]; }
}
