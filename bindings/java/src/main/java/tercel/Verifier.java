package tercel;

/** Verifies a message that is written to it in pieces, without holding it. */
public final class Verifier extends MessageStream {
    /** False if the signature's length or header already rules it out. */
    private final boolean started;

    Verifier(Request request) {
        super(new Secret(Native.verifyStart(request), Native.streamSize(false), ENDED));
        started = Native.isValid(request.result, "");
    }

    @Override
    int update(long stream, byte[] data, int offset, int length) {
        return started ? Native.update(stream, false, data, offset, length) : 0;
    }

    /** Tells whether the signature is valid for all that was written, and closes the stream. */
    public synchronized boolean finish() {
        try {
            return state.use(stream -> started && Native.isValid(Native.verifyFinish(stream), ""));
        } finally {
            close();
        }
    }
}
