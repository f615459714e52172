sealed interface Sealed {
    default int same() { return 1; }
    int differs();

    record One() implements Sealed { public int differs() { return 1; } }
    record Two() implements Sealed, Runnable { public int differs() { return 2; } public void run() {} }
}

sealed interface Ajar {
    default int same() { return 1; }

    non-sealed class Gap implements Ajar {}
}
