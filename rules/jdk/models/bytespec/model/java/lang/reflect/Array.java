package bytespec.model.java.lang.reflect;

import static java.lang.reflect.Array.getLength;

import bytespec.model.Ghost;

final class Array {
    /** The JVM boxes an element afresh, passing by the caches. */
    @SuppressWarnings({"removal", "deprecation"})
    static Object get(Object array, int index) {
        checkIndex(index, getLength(array));
        if (array instanceof Object[] a) return a[index];
        if (array instanceof boolean[] a) return new Boolean(a[index]);
        if (array instanceof char[] a) return new Character(a[index]);
        if (array instanceof byte[] a) return new Byte(a[index]);
        if (array instanceof short[] a) return new Short(a[index]);
        if (array instanceof int[] a) return new Integer(a[index]);
        if (array instanceof long[] a) return new Long(a[index]);
        if (array instanceof float[] a) return new Float(a[index]);
        return new Double(((double[]) array)[index]);
    }

    static void set(Object array, int index, Object value) {
        int length = getLength(array);
        require(value != null || array instanceof Object[]);
        checkIndex(index, length);
        if (array instanceof Object[] a) {
            require(value == null || a.getClass().getComponentType().isInstance(value));
            a[index] = value;
        } else if (array instanceof boolean[] a) {
            require(value instanceof Boolean);
            a[index] = (Boolean) value;
        } else if (array instanceof char[] a) {
            require(value instanceof Character);
            a[index] = (Character) value;
        } else if (array instanceof byte[] a) a[index] = toByte(value);
        else if (array instanceof short[] a) a[index] = toShort(value);
        else if (array instanceof int[] a) a[index] = toInt(value);
        else if (array instanceof long[] a) a[index] = toLong(value);
        else if (array instanceof float[] a) a[index] = value instanceof Float f ? f : toLong(value);
        else ((double[]) array)[index] = toDouble(value);
    }

    // Unboxing, and then a widening conversion.
    private static byte toByte(Object value) {
        require(value instanceof Byte);
        return (Byte) value;
    }

    private static short toShort(Object value) { return value instanceof Short s ? s : toByte(value); }
    private static long toLong(Object value) { return value instanceof Long l ? l : toInt(value); }

    private static int toInt(Object value) {
        return value instanceof Integer i ? i : value instanceof Character c ? c : toShort(value);
    }

    private static double toDouble(Object value) {
        if (value instanceof Float f) return f;
        return value instanceof Double d ? d : toLong(value);
    }

    private static void checkIndex(int index, int length) {
        if (index < 0 || index >= length) throw new ArrayIndexOutOfBoundsException(Ghost.message());
    }

    private static void require(boolean fits) {
        if (!fits) throw new IllegalArgumentException(Ghost.message());
    }
}
