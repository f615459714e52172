/** The model of Throwable, and the subclasses that run on it from their own bytecode. */
public class Throwables {
    static class Quiet extends RuntimeException {
        private static final long serialVersionUID = 1;
        int traces;
        Quiet(boolean suppression, boolean trace) { super("quiet", null, suppression, trace); }
        @Override public Throwable fillInStackTrace() { traces += getMessage() == null ? 1 : 10; return this; }
        @Override public String getLocalizedMessage() { return "still"; }
    }

    public static String message(String s) { return new IllegalArgumentException(s).getMessage(); }
    public static String noMessage() { return new Error().getLocalizedMessage() + new NullPointerException().getMessage(); }
    public static String text(String s) { return new NullPointerException(s).toString() + new Quiet(true, true); }
    public static String fromCause(String s) { return new RuntimeException(s == null ? null : new Error(s)).getMessage(); }
    public static String caught(String s) { try { throw new IllegalStateException("no " + s); } catch (RuntimeException e) { return e.getMessage() + e.getCause(); } }
    public static int traces(boolean trace) { return new Quiet(true, trace).traces; }
    public static boolean cause(String s) { Error e = new Error(); return new Exception(s, e).getCause() == e && e.getCause() == null; }

    public static String initCause(int k) {
        Throwable t = k == 0 ? new Error("a", null) : new Error("a");
        t.initCause(k == 1 ? t : k == 2 ? null : new Exception("b"));
        if (k == 2 || k == 3) t.initCause(new Error());
        return t.getCause().getMessage();
    }

    public static boolean initCauseOfImplicit(int d) {
        try { return 1 / d > 0; } catch (ArithmeticException e) { return e.initCause(new Error()).getCause() != null; }
    }

    public static String suppress(int k, boolean enabled) {
        Throwable t = new Quiet(enabled, false);
        for (int i = 0; i < k % 4; i++) t.addSuppressed(new Error("e" + i));
        if (k < 0 || k == 4) t.addSuppressed(k < 0 ? null : t);
        if (t.getSuppressed().length > 0) t.getSuppressed()[0] = null;
        String all = "";
        for (Throwable each : t.getSuppressed()) all += each.getMessage();
        return all;
    }

    public static int resources(int d) {
        try (AutoCloseable resource = () -> { throw new Exception(); }) {
            return resource == null ? 0 : 1 / d;
        } catch (Exception e) {
            return e.getSuppressed().length;
        }
    }

    public static String assertion(int k, String s) {
        AssertionError e = k == 0 ? new AssertionError() : k == 1 ? new AssertionError(s) : k == 2 ? new AssertionError(k)
                : k == 3 ? new AssertionError(new Error(s)) : k == 4 ? new AssertionError('c') : new AssertionError(s, new Error());
        return e.getMessage() + (e.getCause() == null);
    }
}
