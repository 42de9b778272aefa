package tercel;

import java.lang.ref.Cleaner;
import java.util.function.LongFunction;

/**
 * Memory outside the heap, where the collector leaves no copies. It is wiped and freed once it is
 * destroyed and has no user, or else when it is collected.
 */
final class Secret {
    private static final Cleaner CLEANER = Cleaner.create();

    final int length;
    private final long address;
    private final String what;
    private final Cleaner.Cleanable disposal;
    private int users;
    private boolean destroyed;

    /** Takes over native memory. {@code what} is the message for a use after its destruction. */
    Secret(long address, int length, String what) {
        Native.check(address == 0 ? Native.OUT_OF_MEMORY : 0);
        this.address = address;
        this.length = length;
        this.what = what;
        disposal = CLEANER.register(this, () -> Native.wipeAndFree(address, length));
    }

    static Secret forKey(int length) {
        return new Secret(Native.allocate(length), length, "the key was destroyed");
    }

    /** Gives the address, which is good until the release. */
    synchronized long borrow() {
        if (destroyed) {
            throw new IllegalStateException(what);
        }
        users++;
        return address;
    }

    synchronized void release() {
        users--;
        disposeIfDue();
    }

    <T> T use(LongFunction<T> call) {
        long borrowed = borrow();
        try {
            return call.apply(borrowed);
        } finally {
            release();
        }
    }

    synchronized void destroy() {
        destroyed = true;
        disposeIfDue();
    }

    synchronized boolean isDestroyed() {
        return destroyed;
    }

    private void disposeIfDue() {
        if (destroyed && users == 0) {
            disposal.clean();
        }
    }
}
