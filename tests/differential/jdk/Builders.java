import java.io.IOException;

/** The models of StringBuilder, and of StringBuffer, which shares them. */
public class Builders {
    private record Letters(int length) implements CharSequence {
        @Override public char charAt(int i) { return (char) ('a' + i); }
        @Override public CharSequence subSequence(int start, int end) { return null; }
    }

    public static String appendText(String s, String t) { return new StringBuilder(s).append(t).append((Object) t).append((CharSequence) t).toString(); }
    public static String appendValues(boolean b, char c, int i, long l) { return new StringBuilder().append(b).append(c).append(i).append(l).toString(); }
    public static String appendChars(char[] a, int offset, int count) { return new StringBuilder().append(a, offset, count).append(a).toString(); }
    public static String appendRange(String s, int start, int end) { return new StringBuilder().append(s, start, end).toString(); }
    public static String appendItself(String s, int end) { StringBuilder b = new StringBuilder(s); return b.append(b).append(b, 1, end).append((StringBuffer) null).toString(); }
    public static String appendSequence(int n, int end) { return new StringBuilder(new Letters(n % 5)).append(new Letters(3), 1, end).toString(); }
    public static String appendCodePoint(int k) { return new StringBuilder().appendCodePoint(k).appendCodePoint(0xfffe + k).toString(); }
    public static String appendable(char c) throws IOException { Appendable a = new StringBuilder(); return a.append(c).append("!").toString(); }
    public static boolean emptyIsTheLiteral(String s) { return new StringBuilder(s).toString() == ""; }
    public static int capacity(byte n) { StringBuilder b = new StringBuilder(n); b.ensureCapacity(n); b.trimToSize(); return b.length(); }
    public static String insert(String s, int at, String t) { return new StringBuilder(s).insert(at, t).insert(at, (Object) t).toString(); }
    public static String insertValues(int at, boolean b, char c, long l) { return new StringBuilder("abc").insert(at, b).insert(at, c).insert(at, at).insert(at, l).toString(); }
    public static String insertChars(int at, char[] a, int offset, int count) { return new StringBuilder("abcd").insert(at, a, offset, count).insert(1, a).toString(); }
    public static String delete(String s, int start, int end) { return new StringBuilder(s).delete(start, end).toString(); }
    public static String deleteCharAt(String s, int i) { return new StringBuilder(s).deleteCharAt(i).toString(); }
    public static String replace(String s, int start, int end, String t) { return new StringBuilder(s).replace(start, end, t).toString(); }
    public static String setCharAt(String s, int i, char c) { StringBuilder b = new StringBuilder(s); b.setCharAt(i, c); return b.toString(); }
    public static String setLength(String s, byte n) { StringBuilder b = new StringBuilder(s); b.setLength(n); return b.toString(); }
    public static String reverse(String s, String t) { return new StringBuilder(s).append(t).reverse().toString(); }
    public static String substring(String s, int start, int end) { StringBuilder b = new StringBuilder(s); return b.substring(start, end) + b.substring(start) + b.subSequence(0, end); }
    public static char charAt(String s, int i) { return new StringBuilder(s).charAt(i); }
    public static int codePointAt(String s, int i) { return new StringBuilder(s).codePointAt(i); }
    public static int codePointBefore(String s, int i) { return new StringBuilder(s).codePointBefore(i); }
    public static void getChars(int begin, int end, char[] to, int at) { new StringBuilder("abcdef").getChars(begin, end, to, at); }
    public static int[] search(String s, String t, int from) { StringBuilder b = new StringBuilder(s + t + s); return new int[] {b.indexOf(t), b.indexOf(t, from), b.lastIndexOf(t), b.lastIndexOf(t, from)}; }
    public static int compare(String s, String t) { return new StringBuilder(s).compareTo(t == null ? null : new StringBuilder(t)); }

    public static String buffer(String s, int at, char c) { return new StringBuffer(s).append(at).insert(at, c).reverse().deleteCharAt(0).toString(); }
    public static String mixed(String s, String t) { return new StringBuilder(s).append(new StringBuffer(t)).append((CharSequence) new StringBuffer(s)).toString(); }
    public static int compareBuffers(String s, String t) { return new StringBuffer(s).compareTo(new StringBuffer(t)); }
}
