package tercel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A private key's bytes, outside the heap, where the collector leaves no copies. */
final class Secret {
    final MemorySegment encoded;
    final MemorySegment prepared;
    private int users;
    private boolean destroyed;

    /** Copies the encoded key, and makes room for a prepared one of this size, or for none. */
    Secret(MemorySegment source, long preparedSize) {
        Arena arena = Arena.ofAuto();
        encoded = arena.allocate(source.byteSize()).copyFrom(source);
        prepared = arena.allocate(preparedSize, 64);
    }

    /** Keeps the bytes whole until the release. */
    synchronized Secret borrow() {
        if (destroyed) {
            throw new IllegalStateException("the key was destroyed");
        }
        users++;
        return this;
    }

    synchronized void release() {
        users--;
        wipeIfDue();
    }

    synchronized void destroy() {
        destroyed = true;
        wipeIfDue();
    }

    synchronized boolean isDestroyed() {
        return destroyed;
    }

    private void wipeIfDue() {
        if (destroyed && users == 0) {
            encoded.fill((byte) 0);
            prepared.fill((byte) 0);
        }
    }
}
