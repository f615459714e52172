package bytespec.model;

/** The rewriter calls this for Enum.valueOf on a known class, with the constant it found, or null. */
final class Enums {
    static Enum<?> found(Enum<?> constant, String name) {
        if (name == null) throw new NullPointerException("Name is null");
        if (constant == null) throw new IllegalArgumentException(Ghost.message());
        return constant;
    }
}
