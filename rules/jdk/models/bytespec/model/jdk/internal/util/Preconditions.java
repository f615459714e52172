package bytespec.model.jdk.internal.util;

import bytespec.model.Ghost;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** The checks are the JDK's own. This is only how they make their exception. */
final class Preconditions {
    /** The classes of the three standard formatters; see platform.yaml. */
    private interface Standard extends BiFunction<String, List<Number>, RuntimeException> {}

    static final class OfString implements Standard {
        @Override public RuntimeException apply(String check, List<Number> args) {
            return new StringIndexOutOfBoundsException(Ghost.message());
        }
    }

    static final class OfArray implements Standard {
        @Override public RuntimeException apply(String check, List<Number> args) {
            return new ArrayIndexOutOfBoundsException(Ghost.message());
        }
    }

    static final class OfOther implements Standard {
        @Override public RuntimeException apply(String check, List<Number> args) {
            return new IndexOutOfBoundsException(Ghost.message());
        }
    }

    static RuntimeException outOfBounds(BiFunction<String, List<Number>, RuntimeException> formatter,
                                        String check, Number[] args) {
        RuntimeException e = formatter == null ? null : formatter.apply(check, Arrays.asList(args));
        return e == null ? new IndexOutOfBoundsException(Ghost.message()) : e;
    }

    static String outOfBoundsMessage(String check, List<Number> args) { return Ghost.message(); }
}
