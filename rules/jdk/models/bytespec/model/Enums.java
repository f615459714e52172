package bytespec.model;

/** The rewriter calls this for Enum.valueOf on a known class, with the result of its values(). */
final class Enums {
    static Enum<?> named(Enum<?>[] constants, String name) {
        if (name == null) throw new NullPointerException("Name is null");
        for (Enum<?> constant : constants)
            if (name.equals(constant.name())) return constant;
        throw new IllegalArgumentException(Ghost.message());
    }
}
