package bytespec.model.java.util.concurrent.atomic;

/** With one thread, an atomic update is a read and then a write. */
final class AtomicLong {
    static long getAndSet(java.util.concurrent.atomic.AtomicLong self, long newValue) {
        long old = self.get();
        self.set(newValue);
        return old;
    }

    static boolean compareAndSet(java.util.concurrent.atomic.AtomicLong self, long expectedValue, long newValue) {
        if (self.get() != expectedValue) return false;
        self.set(newValue);
        return true;
    }

    static long getAndAdd(java.util.concurrent.atomic.AtomicLong self, long delta) {
        return getAndSet(self, self.get() + delta);
    }

    static long addAndGet(java.util.concurrent.atomic.AtomicLong self, long delta) {
        return getAndAdd(self, delta) + delta;
    }

    static void lazySet(java.util.concurrent.atomic.AtomicLong self, long newValue) { self.set(newValue); }
    static long getAndIncrement(java.util.concurrent.atomic.AtomicLong self) { return getAndAdd(self, 1); }
    static long getAndDecrement(java.util.concurrent.atomic.AtomicLong self) { return getAndAdd(self, -1); }
    static long incrementAndGet(java.util.concurrent.atomic.AtomicLong self) { return addAndGet(self, 1); }
    static long decrementAndGet(java.util.concurrent.atomic.AtomicLong self) { return addAndGet(self, -1); }
}
