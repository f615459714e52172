package bytespec.model.java.lang;

import bytespec.model.Ghost;
import java.lang.String;
import java.lang.Throwable;

/** Its overrides only put off wording the JVM's message, which is left open in any case. */
final class NullPointerException {
    static Throwable fillInStackTrace(Throwable self) { return self; }
    static String getMessage(Throwable self) { return Ghost.detail(self); }
}
