package bytespec.model.java.lang;

final class StrictMath {
    /** The truncating remainder, moved by one divisor if that is nearer zero. Each step is exact. */
    static double IEEEremainder(double f1, double f2) {
        double divisor = Math.abs(f2);
        // What is left over from an even quotient, to which a tie goes.
        double rest = Math.abs(f1) % (2 * divisor);
        if (rest > divisor - rest) {
            rest -= divisor;
            if (rest >= divisor - rest) rest -= divisor;
        }
        return f1 < 0 ? -rest : f1 == 0 && rest == 0 ? f1 : rest;
    }
}
