/** Counters that pass the end of their range, which a trip count must allow for. */
public class Wrapping {
    public static int longStride(int from, int to) { int rounds = 0; for (int i = from; i < to; i += 0x30000001) rounds++; return rounds; }
    public static int longStrideDown(int from, int to) { int rounds = 0; for (int i = from; i >= to; i -= 0x50000001) rounds++; return rounds; }
    public static int anyStride(int from, int to, int by) { int rounds = 0; if (by > 0) for (int i = from; i < to; i += by) rounds++; return rounds; }
    public static int untilNegative(int from) { int rounds = 0; for (int i = from; i > 0; i += 0x10000001) rounds++; return rounds; }
    public static int meeting(int low, int high) { int rounds = 0; for (; low < high; low += 0x20000001, high -= 0x40000003) rounds++; return rounds; }
    public static int aroundTheTop(int back) { int sum = 0; for (int i = Integer.MAX_VALUE - (back & 7); i != Integer.MIN_VALUE + 2; i++) sum += i >> 30; return sum; }
    public static int upToTheTop(int from, int to) { int rounds = 0; for (int i = from; i <= to && i >= from; i++) rounds++; return rounds; }
    public static int ahead(int from, int to) { int rounds = 0; for (int i = from; i + 2 < to; i++) rounds++; return rounds; }
    public static int narrow(byte from, byte to) { int rounds = 0; for (byte i = from; i != to; i++) rounds++; return rounds; }
    public static int wide(long from, long to) { int rounds = 0; for (long i = from; i < to; i += 0x3000000000000001L) rounds++; return rounds; }
    public static void overAnArray(int[] a, int to, int by) { if (by > 0) for (int i = 1; i < to; i += by) a[i] = 0; }
}
