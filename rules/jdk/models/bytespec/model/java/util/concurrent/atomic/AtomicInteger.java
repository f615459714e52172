package bytespec.model.java.util.concurrent.atomic;

/** With one thread, an atomic update is a read and then a write. */
final class AtomicInteger {
    static int getAndSet(java.util.concurrent.atomic.AtomicInteger self, int newValue) {
        int old = self.get();
        self.set(newValue);
        return old;
    }

    static boolean compareAndSet(java.util.concurrent.atomic.AtomicInteger self, int expectedValue, int newValue) {
        if (self.get() != expectedValue) return false;
        self.set(newValue);
        return true;
    }

    static int getAndAdd(java.util.concurrent.atomic.AtomicInteger self, int delta) {
        return getAndSet(self, self.get() + delta);
    }

    static int addAndGet(java.util.concurrent.atomic.AtomicInteger self, int delta) {
        return getAndAdd(self, delta) + delta;
    }

    static void lazySet(java.util.concurrent.atomic.AtomicInteger self, int newValue) { self.set(newValue); }
    static int getAndIncrement(java.util.concurrent.atomic.AtomicInteger self) { return getAndAdd(self, 1); }
    static int getAndDecrement(java.util.concurrent.atomic.AtomicInteger self) { return getAndAdd(self, -1); }
    static int incrementAndGet(java.util.concurrent.atomic.AtomicInteger self) { return addAndGet(self, 1); }
    static int decrementAndGet(java.util.concurrent.atomic.AtomicInteger self) { return addAndGet(self, -1); }
}
