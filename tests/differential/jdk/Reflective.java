import java.lang.reflect.Array;
import java.util.Arrays;

/** Object, Class, arrays and boxes. */
public class Reflective {
    static class Plain { int x; Object twin() throws CloneNotSupportedException { return clone(); } }
    static class Copyable extends Plain implements Cloneable { long y; int[] shared = {1}; }

    private static Object object(int k) {
        return switch (k) { case 0 -> null; case 1 -> "s"; case 2 -> new int[2]; case 3 -> new String[3]; case 4 -> new Object[] {"a", 1, "c"};
                            case 5 -> new boolean[2]; case 6 -> new byte[2]; case -1 -> new int[2][1]; default -> new Copyable(); };
    }

    private static Object array(int k) {
        return new Object[] {new int[2], new long[2], new String[2], new double[2], new char[2], new boolean[2], null, "s",
                             new byte[2], new short[2], new float[2], new Object[2]}[Math.floorMod(k, 12)];
    }

    private static Class<?> type(int k) {
        return switch (k) { case 0 -> null; case 1 -> int.class; case 2 -> int[].class; case 3 -> Object[].class; case 4 -> Object.class;
                            case 5 -> void.class; case 6 -> Cloneable.class; case -1 -> String.class; default -> Plain.class; };
    }

    public static String name(int k) { return object(k).getClass().getName(); }
    public static boolean nameIsInterned() { return String.class.getName() == "java.lang.String"; }
    public static String primitives() {
        String names = "";
        for (Class<?> c : new Class<?>[] {boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, void.class})
            names += c.getName() + c.isPrimitive();
        return names;
    }
    public static String kind(int k) { Class<?> c = type(k); return c.getName() + c.isArray() + c.isPrimitive() + (c.componentType() == int.class); }
    public static String component(int k) { return object(k).getClass().getComponentType().getName(); }
    public static boolean isInstance(int j, int k) { return type(j).isInstance(object(k)); }
    public static boolean isAssignable(int j, int k) { return type(j).isAssignableFrom(type(k)); }
    public static boolean cast(int j, int k) { return type(j).cast(object(k)) == null; }
    public static boolean hashIsStable(int[] a) { return System.identityHashCode(null) == 0 && a.hashCode() == System.identityHashCode(a); }

    public static int[] cloneArray(int[] a) { int[] b = a.clone(); b[0]++; return b; }
    public static String[] cloneStrings(String[] a) { String[] b = a.clone(); a[0] = "x"; return b; }
    public static long cloneObject(int x, boolean allowed) throws CloneNotSupportedException {
        Plain p = allowed ? new Copyable() : new Plain();
        p.x = x;
        Copyable q = (Copyable) p.twin();
        p.x++;
        q.shared[0] += 5;
        return q.x + q.y + ((Copyable) p).shared[0];
    }

    public static void copyInts(int[] a, int i, int[] b, int j, int n) { System.arraycopy(a, i, b, j, n); }
    public static void copyWithin(double[] a, int i, int j) { System.arraycopy(a, i, a, j, 2); }
    public static void copyStrings(String[] a, int i, String[] b, int j, int n) { System.arraycopy(a, i, b, j, n); }
    public static void copyKinds(int j, int k, int n) { System.arraycopy(object(j), 0, object(k), 0, n); }
    public static void copyUntilMisfit(String[] to, int from, int n) { System.arraycopy(new Object[] {"a", null, "b", 1, "c"}, from, to, 0, n); }

    public static int getLength(int k) { return Array.getLength(object(k)); }
    public static String newInstance(int k, byte n) { Object a = Array.newInstance(type(k), n); return a.getClass().getName() + Array.getLength(a); }
    public static String getElement(int k, int i) { Object e = Array.get(array(k), i); return e == null ? null : e.getClass().getName(); }
    public static boolean getMakesNewBoxes(int v) { int[] a = {v}; boolean[] b = {true}; return Array.get(a, 0) == Array.get(a, 0) || Array.get(b, 0) == Boolean.TRUE; }
    public static double setElement(int j, int k, int i) {
        Object a = array(j);
        Array.set(a, i % 3, new Object[] {null, "s", true, (byte) -2, 'c', (short) -4, 16777217, 1L << 40, 0.1f, 0.1}[Math.floorMod(k, 10)]);
        Object e = Array.get(a, i % 3);
        return e instanceof Number n ? n.doubleValue() : e instanceof Character c ? c : e == null ? 0 : e.hashCode();
    }
    public static double setEach(byte j, byte k) {
        double sum = 0;
        for (int kind = 0; kind < 12; kind++)
            try { sum += setElement(kind, k + kind * j, 1); } catch (IllegalArgumentException e) { sum *= 1.5; } catch (NullPointerException e) { sum += 7; }
        return sum;
    }
    public static String[] copyOf(String[] a, byte n) { return Arrays.copyOf(a, n); }
    public static String[] copyOfRange(String[] a, byte from, byte to) { return Arrays.copyOfRange(a, from, to); }

    public static boolean sameInteger(int v) { return Integer.valueOf(v + 124) == Integer.valueOf(v + 124) || Integer.valueOf(-125 - v) == Integer.valueOf(-125 - v); }
    public static boolean sameLong(long v) { return Long.valueOf(v + 124) == Long.valueOf(v + 124); }
    public static boolean sameShort(short v) { return Short.valueOf((short) (v + 124)) == Short.valueOf((short) (v + 124)); }
    public static boolean sameByte(byte v) { return Byte.valueOf(v) == Byte.valueOf(v); }
    public static boolean sameCharacter(char c) { return Character.valueOf((char) (c + 40)) == Character.valueOf((char) (c + 40)); }
    public static boolean sameBoolean(boolean b) { return Boolean.valueOf(b) == Boolean.TRUE; }
    public static boolean sameDouble(double d) { return Double.valueOf(d) == Double.valueOf(d); }
    public static String unbox(byte b, short s, char c, int i, long l) { Object[] all = {b, s, c, i, l}; return Arrays.toString(all) + Arrays.hashCode(all); }
}
