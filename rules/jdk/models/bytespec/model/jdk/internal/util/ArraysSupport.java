package bytespec.model.jdk.internal.util;

/** Plain loops for what the JDK compares a word at a time. */
final class ArraysSupport {
    static int mismatch(boolean[] a, boolean[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(boolean[] a, int aFromIndex, boolean[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(byte[] a, byte[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(byte[] a, int aFromIndex, byte[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(char[] a, char[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(char[] a, int aFromIndex, char[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(short[] a, short[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(short[] a, int aFromIndex, short[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(int[] a, int[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(int[] a, int aFromIndex, int[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(long[] a, long[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(long[] a, int aFromIndex, long[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (a[aFromIndex + i] != b[bFromIndex + i]) return i;
        return -1;
    }

    static int mismatch(float[] a, float[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(float[] a, int aFromIndex, float[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (Float.floatToIntBits(a[aFromIndex + i]) != Float.floatToIntBits(b[bFromIndex + i]))
                return i;
        return -1;
    }

    static int mismatch(double[] a, double[] b, int length) { return mismatch(a, 0, b, 0, length); }

    static int mismatch(double[] a, int aFromIndex, double[] b, int bFromIndex, int length) {
        for (int i = 0; i < length; i++)
            if (Double.doubleToLongBits(a[aFromIndex + i]) != Double.doubleToLongBits(b[bFromIndex + i]))
                return i;
        return -1;
    }
}
