import java.util.StringJoiner;

/** String's stubs and models, and a sample of what runs from its own bytecode. */
public class Strings {
    /** The literal, the receiver itself, or another object. */
    private static String identity(String result, String receiver) {
        return (result == "" ? "literal " : result == receiver ? "same " : "new ") + result;
    }

    public static String empty() { return identity(new String(), null); }
    public static String copy(String s) { return identity(new String(s), s); }
    public static String ofChars(char[] a) { return identity(new String(a), null); }
    public static String ofRange(char[] a, int offset, int count) { return identity(new String(a, offset, count), null); }
    public static String ofCharsOrNull(char[] a) { return a.length > 1 ? new String(a.clone()) : null; }
    public static String snapshot(char[] a) { String s = String.valueOf(a); a[0]++; return s; }
    public static String ofCodePoints(int[] a, int offset, int count) { return new String(a, offset, count); }
    public static String ofSupplementary(int k) { return new String(new int[] {0xfffe + k, 0x10fffd + k}, 0, 2); }
    @SuppressWarnings("deprecation")
    public static String ofAscii(byte[] a, int high, int offset, int count) { return new String(a, high, offset, count); }
    public static String ofBuilder(String s) { return identity(new String(s == null ? null : new StringBuilder(s)), s); }
    public static String ofBuffer(String s) { return identity(new String(s == null ? null : new StringBuffer(s)), s); }
    public static String valueOf(char c, int i, long l, boolean b) { return String.valueOf(c) + String.valueOf(i) + String.valueOf(l) + String.valueOf(b); }
    public static String decimal(int i, long l) { return identity(Integer.toString(i), "0") + identity(Long.toString(l), "0"); }
    public static boolean intern(String s, String t) { return s.intern() == t.intern() || s.intern() == "a"; }

    public static int length(String s) { return s.length() + (s.isEmpty() ? 100 : 0); }
    public static char charAt(String s, int i) { return s.charAt(i); }
    public static String substring(String s, int begin, int end) { return identity(s.substring(begin, end), s); }
    public static String suffix(String s, int begin) { return identity(s.substring(begin), s); }
    public static String concat(String s, String t) { return identity(s.concat(t), s) + (s.concat(t) == t); }
    public static char[] toCharArray(String s) { return s.toCharArray(); }
    public static void getChars(String s, int begin, int end, char[] to, int at) { s.getChars(begin, end, to, at); }
    public static void getAllChars(String s, char[] to, int at) { s.getChars(0, s.length(), to, at); }

    public static boolean equal(String s, String t) { return s.equals(t); }
    public static boolean equalsOther(String s) { return s.equals(new StringBuilder(s)) || s.equals(new int[0]); }
    public static int hash(String s) { return s.hashCode(); }
    public static int compare(String s, String t) { return s.compareTo(t); }
    public static boolean startsWith(String s, String t) { return s.startsWith(t); }
    public static boolean startsWithAt(String s, String t, int at) { return s.startsWith(t, at); }
    public static boolean endsWith(String s, String t) { return s.endsWith(t); }
    public static boolean hasOwnParts(String s, String t, int at) { String u = s + t + s; return u.startsWith(s) && u.endsWith(s) && u.startsWith(t, at); }
    public static boolean contains(String s, String t) { return s.contains(t); }
    public static int indexOf(String s, String t) { return s.indexOf(t); }
    public static int indexOfFrom(String s, String t, int from) { return (s + t).indexOf(t, from); }
    public static int indexOfChar(String s, int ch) { return s.indexOf(ch) + 10 * s.indexOf('a' + ch); }
    public static int indexOfCodePoint(String s, int k, int from) { return (s + "\ud83d\ude00a\ud83d\ude01").indexOf(0x1f600 + k, from); }

    public static String format(String s, String t) { return String.format("%s and %s.", s, t); }
    public static String formatFour(int i, char c, boolean b, long l) { return "%s%s<%s>%s".formatted(i, c, b, l, "extra"); }
    public static String formatNothing() { return identity(String.format(""), null) + String.format("plain"); }
    public static int formatCallsToString(int k) {
        int[] calls = {0};
        Object noisy = new Object() { @Override public String toString() { return calls[0]++ / k == 0 ? null : "x"; } };
        return String.format("%s %s", noisy, noisy).length() + calls[0];
    }
    public static void formatInMessage(int i) { if (i < 2) throw new IllegalStateException(String.format("%d is small", i)); }

    public static String trim(String s) { return identity(s.trim(), s); }
    public static String strip(String s) { return s.strip(); }
    public static String replace(String s, char c) { return s.replace('a', c); }
    public static String replaceText(String s, String t, String u) { return s.replace(t, u); }
    public static String repeat(String s, int n) { return s.repeat(n % 5); }
    public static int lastIndexOf(String s, String t) { return s.lastIndexOf(t) + 10 * s.lastIndexOf('a'); }
    public static int codePoints(String s, int i) { return s.codePointAt(i) + s.codePointCount(0, i); }
    public static boolean ignoringCase(String s, String t) { return s.equalsIgnoreCase(t); }
    public static boolean region(String s, int i, String t, int j, int n) { return s.regionMatches(i, t, j, n); }
    public static String join(String s, String t) { return String.join(s, t, "-", t); }
    public static String joiner(String s, String t) { return new StringJoiner(s, "[", "]").add(t).add(s).toString(); }
}
