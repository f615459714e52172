/** What is exact in Math, Float and Double. */
public class Numbers {
    public static int floatBits(float f) { return Float.floatToRawIntBits(f); }
    public static long doubleBits(double d) { return Double.doubleToRawLongBits(d); }
    public static float ofIntBits(int i) { return Float.intBitsToFloat(i); }
    public static double ofLongBits(long l) { return Double.longBitsToDouble(l); }
    public static int canonicalBits(float f) { return Float.floatToIntBits(f / f); }
    public static double[] rounded(double d) { return new double[] {Math.sqrt(d), Math.floor(d), Math.ceil(d), Math.rint(d)}; }
    public static double[] strictly(double d) { return new double[] {StrictMath.sqrt(d), StrictMath.floor(d), StrictMath.ceil(d), StrictMath.rint(d)}; }
    public static double fma(double a, double b, double c) { return Math.fma(a, b, c); }
    public static float fmaOfFloats(float a, float b, float c) { return Math.fma(a, b, c); }
    public static double remainder(double a, double b) { return Math.IEEEremainder(a, b); }
    public static double remainderTies(byte a, byte b) { return StrictMath.IEEEremainder(a, b); }
    public static double remainderAtExtremes(byte a, byte b, boolean tiny) {
        double unit = tiny ? Double.MIN_VALUE : Double.MAX_VALUE / 6;
        return StrictMath.IEEEremainder(a * unit, b * unit);
    }
    public static String radix(int i, long l, int radix) { return Integer.toString(i, radix + 2) + Long.toHexString(l) + Integer.toBinaryString(i); }
    public static long parse(String s) { return Integer.parseInt(s) + Long.parseLong(s, 16); }
}
