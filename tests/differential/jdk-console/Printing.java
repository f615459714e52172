import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** What is printed. On the JVM, `capture` redirects it; for bytespec, capture.yaml reads the ghost texts. */
public class Printing {
    private static final ByteArrayOutputStream OUTPUT = new ByteArrayOutputStream(), ERRORS = new ByteArrayOutputStream();
    private static final PrintStream OUT = System.out, ERR = System.err;

    static void capture() {
        OUTPUT.reset();
        ERRORS.reset();
        System.setOut(new PrintStream(OUTPUT, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(ERRORS, true, StandardCharsets.UTF_8));
    }

    static String captured() {
        System.setOut(OUT);
        System.setErr(ERR);
        return OUTPUT.toString(StandardCharsets.UTF_8) + "|" + ERRORS.toString(StandardCharsets.UTF_8);
    }

    public static String values(boolean b, byte letter, int i, long l) {
        char c = (char) (letter & 0x7f);
        capture();
        System.out.print(b); System.out.print(c); System.out.print(i); System.out.print(l); System.out.print(new char[] {c});
        System.err.println(b); System.err.println(c); System.err.println(i); System.err.println(l); System.err.println(new char[] {c});
        System.out.println();
        System.out.flush();
        return captured();
    }

    public static String objects(boolean isNull) {
        String s = isNull ? null : "h\u00e9";
        capture();
        System.out.print(s); System.out.println(s); System.err.print((Object) s); System.err.println((Object) s);
        System.out.append(s).append('!').append(s, 1, 2);
        return captured();
    }
}
