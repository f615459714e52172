package bytespec.model;

/** What the models of String and of its builders share. */
public final class Texts {
    private Texts() {}

    /**
     * The String that the JDK makes for a text: the literal "", or else a new one. Unlike a sum of
     * lengths, which might overflow, equality is decided by any one part that is not empty.
     */
    public static String result(String text) { return text.equals("") ? "" : new String(text); }

    public static boolean isRange(int begin, int end, int length) {
        return begin >= 0 && begin <= end && end <= length;
    }

    public static void checkString(boolean inBounds) {
        if (!inBounds) throw new StringIndexOutOfBoundsException(Ghost.message());
    }

    public static void check(boolean inBounds) {
        if (!inBounds) throw new IndexOutOfBoundsException(Ghost.message());
    }

    public static boolean isCodePoint(int value) { return value >= 0 && value <= 0x10ffff; }

    public static String ofCodePoint(int codePoint) {
        if (!isCodePoint(codePoint)) throw new IllegalArgumentException(Ghost.message());
        if (codePoint <= 0xffff) return String.valueOf((char) codePoint);
        return Ghost.join(String.valueOf((char) (0xd7c0 + (codePoint >> 10))),
                          String.valueOf((char) (0xdc00 + (codePoint & 0x3ff))));
    }

    public static void copyChars(String text, int from, char[] dst, int at, int count) {
        for (int i = 0; i < count; i++) dst[at + i] = Ghost.unit(text, from + i);
    }
}
