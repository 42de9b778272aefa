package tercel;

import java.security.SecureRandom;

/** Signs a message that is written to it in pieces, without holding it. */
public final class Signer extends MessageStream {
    /** The state refers to the key's memory, so every call borrows that too. */
    private final Secret key;
    private final Request request;

    Signer(Secret key, Request request, SecureRandom source) {
        super(new Secret(
                Native.allocate(Native.streamSize(true)), Native.streamSize(true), ENDED));
        this.key = key;
        this.request = request;
        state.use(stream -> {
            Randomness.use(source, random -> Native.signStart(stream, request, random));
            return null;
        });
    }

    @Override
    int update(long stream, byte[] data, int offset, int length) {
        return key.use(unused -> Native.update(stream, true, data, offset, length));
    }

    /** Gives the signature, and closes the stream. */
    public synchronized byte[] finish() {
        try {
            return state.use(stream -> key.use(unused -> {
                Native.signFinish(stream, request.scheme, request);
                return request.made("");
            }));
        } finally {
            close();
        }
    }
}
