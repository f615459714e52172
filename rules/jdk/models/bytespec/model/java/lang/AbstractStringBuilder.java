package bytespec.model.java.lang;

import static bytespec.model.Ghost.join;
import static bytespec.model.Ghost.part;
import static bytespec.model.Ghost.setText;
import static bytespec.model.Ghost.text;
import static bytespec.model.Texts.check;
import static bytespec.model.Texts.checkString;
import static bytespec.model.Texts.isRange;

import bytespec.model.Ghost;
import bytespec.model.Texts;
import java.lang.String;
import java.lang.StringBuffer;
import java.lang.StringBuilder;

/** A builder is one ghost text. Its capacity is not modelled, so capacity() is an open call. */
class AbstractStringBuilder {
    static void init(Object self) {}

    static void init(Object self, int capacity) {
        if (capacity < 0) throw new NegativeArraySizeException(Ghost.message());
    }

    static void init(Object self, String str) {
        str.length();
        setText(self, str);
    }

    static void init(Object self, CharSequence seq) {
        init(self, seq.length());
        append(self, seq);
    }

    static void ensureCapacity(Object self, int minimumCapacity) {}
    static void trimToSize(Object self) {}

    static String toString(Object self) { return Texts.result(text(self)); }
    static int length(Object self) { return text(self).length(); }
    static char charAt(Object self, int index) { return text(self).charAt(index); }
    static int codePointAt(Object self, int index) { return text(self).codePointAt(index); }
    static int codePointBefore(Object self, int index) { return text(self).codePointBefore(index); }
    static int indexOf(Object self, String str) { return text(self).indexOf(str); }
    static int indexOf(Object self, String str, int from) { return text(self).indexOf(str, from); }
    static int lastIndexOf(Object self, String str) { return text(self).lastIndexOf(str); }

    static int lastIndexOf(Object self, String str, int from) {
        return text(self).lastIndexOf(str, from);
    }

    static int compareTo(Object self, StringBuilder another) { return compare(self, another); }
    static int compareTo(Object self, StringBuffer another) { return compare(self, another); }

    static String substring(Object self, int start) { return substring(self, start, length(self)); }
    static String subSequence(Object self, int start, int end) { return substring(self, start, end); }

    static String substring(Object self, int start, int end) {
        checkString(isRange(start, end, length(self)));
        return Texts.result(part(text(self), start, end));
    }

    static void getChars(Object self, int srcBegin, int srcEnd, char[] dst, int dstBegin) {
        checkString(isRange(srcBegin, srcEnd, length(self)));
        check(dstBegin <= dst.length - (srcEnd - srcBegin) && dstBegin >= 0);
        Texts.copyChars(text(self), srcBegin, dst, dstBegin, srcEnd - srcBegin);
    }

    static Object append(Object self, String str) { return add(self, str == null ? "null" : str); }
    static Object append(Object self, Object obj) { return append(self, String.valueOf(obj)); }
    static Object append(Object self, boolean b) { return add(self, String.valueOf(b)); }
    static Object append(Object self, char c) { return add(self, String.valueOf(c)); }
    static Object append(Object self, int i) { return add(self, String.valueOf(i)); }
    static Object append(Object self, long l) { return add(self, String.valueOf(l)); }
    static Object append(Object self, float f) { return add(self, String.valueOf(f)); }
    static Object append(Object self, double d) { return add(self, String.valueOf(d)); }
    static Object append(Object self, char[] str) { return add(self, new String(str)); }
    static Object append(Object self, StringBuffer sb) { return add(self, sb == null ? "null" : text(sb)); }
    static Object appendCodePoint(Object self, int codePoint) { return add(self, Texts.ofCodePoint(codePoint)); }

    static Object append(Object self, char[] str, int offset, int len) {
        check(isRange(offset, offset + len, str.length));
        return add(self, new String(str, offset, len));
    }

    static Object append(Object self, CharSequence s) {
        if (s == null || s instanceof String) return append(self, (String) s);
        return isBuilder(s) ? add(self, text(s)) : append(self, s, 0, s.length());
    }

    static Object append(Object self, CharSequence s, int start, int end) {
        return add(self, slice(s == null ? "null" : s, start, end));
    }

    static Object insert(Object self, int offset, String str) {
        checkString(isRange(offset, offset, length(self)));
        return splice(self, offset, offset, str == null ? "null" : str);
    }

    static Object insert(Object self, int offset, Object obj) { return insert(self, offset, String.valueOf(obj)); }
    static Object insert(Object self, int offset, boolean b) { return insert(self, offset, String.valueOf(b)); }
    static Object insert(Object self, int offset, char c) { return insert(self, offset, String.valueOf(c)); }
    static Object insert(Object self, int offset, int i) { return insert(self, offset, String.valueOf(i)); }
    static Object insert(Object self, int offset, long l) { return insert(self, offset, String.valueOf(l)); }
    static Object insert(Object self, int offset, float f) { return insert(self, offset, String.valueOf(f)); }
    static Object insert(Object self, int offset, double d) { return insert(self, offset, String.valueOf(d)); }

    static Object insert(Object self, int offset, char[] str) {
        checkString(isRange(offset, offset, length(self)));
        return splice(self, offset, offset, new String(str));
    }

    static Object insert(Object self, int index, char[] str, int offset, int len) {
        checkString(isRange(index, index, length(self)));
        return splice(self, index, index, new String(str, offset, len));
    }

    static Object delete(Object self, int start, int end) { return replace(self, start, end, ""); }

    static Object deleteCharAt(Object self, int index) {
        checkString(index >= 0 && index < length(self));
        return splice(self, index, index + 1, "");
    }

    static Object replace(Object self, int start, int end, String str) {
        checkString(isRange(start, end, Integer.MAX_VALUE) && start <= length(self));
        str.length();
        return splice(self, start, end, str);
    }

    static void setCharAt(Object self, int index, char ch) {
        checkString(index >= 0 && index < length(self));
        splice(self, index, index + 1, String.valueOf(ch));
    }

    static void setLength(Object self, int newLength) {
        checkString(newLength >= 0);
        if (newLength <= length(self)) setText(self, part(text(self), 0, newLength));
        else add(self, new String(new char[newLength - length(self)]));
    }

    /** A surrogate pair keeps its order. */
    static Object reverse(Object self) {
        String text = text(self), reversed = "";
        for (int i = 0, width; i < text.length(); i += width) {
            boolean isPair = Ghost.unit(text, i) >> 10 == 0x36 && Ghost.unit(text, i + 1) >> 10 == 0x37;
            width = isPair ? 2 : 1;
            reversed = join(part(text, i, i + width), reversed);
        }
        setText(self, reversed);
        return self;
    }

    private static boolean isBuilder(Object o) {
        return o instanceof StringBuilder || o instanceof StringBuffer;
    }

    private static int compare(Object self, Object another) {
        another.getClass();
        return text(self).compareTo(text(another));
    }

    private static String slice(CharSequence s, int start, int end) {
        check(isRange(start, end, s.length()));
        if (s instanceof String string) return part(string, start, end);
        if (isBuilder(s)) return part(text(s), start, end);
        String text = "";
        for (int i = start; i < end; i++) text = join(text, String.valueOf(s.charAt(i)));
        return text;
    }

    private static Object add(Object self, String s) {
        setText(self, join(text(self), s));
        return self;
    }

    private static Object splice(Object self, int start, int end, String s) {
        String text = text(self);
        setText(self, join(join(part(text, 0, start), s), part(text, end, text.length())));
        return self;
    }
}
