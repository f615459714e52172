package bytespec.model.java.util;

import bytespec.model.Ghost;

final class StringJoiner {
    /** The JDK's goes through an object that the JVM installs as it boots. */
    static String toString(java.util.StringJoiner self) {
        if (Ghost.size(self) == 0 && Ghost.emptyValue(self) != null) return Ghost.emptyValue(self);
        String text = Ghost.prefix(self);
        for (int i = 0; i < Ghost.size(self); i++)
            text = Ghost.join(Ghost.join(text, i == 0 ? "" : Ghost.delimiter(self)), Ghost.elts(self)[i]);
        return new String(Ghost.join(text, Ghost.suffix(self)));
    }
}
