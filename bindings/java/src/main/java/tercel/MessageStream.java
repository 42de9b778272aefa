package tercel;

import java.io.OutputStream;
import java.util.Objects;

/** What a {@link Signer} and a {@link Verifier} share: they take a message in pieces. */
abstract sealed class MessageStream extends OutputStream permits Signer, Verifier {
    static final String ENDED = "the stream is finished or closed";

    final Secret state;

    MessageStream(Secret state) {
        this.state = state;
    }

    /** Is called with this stream's lock and its state's address. */
    abstract int update(long stream, byte[] data, int offset, int length);

    @Override
    public void write(int data) {
        write(new byte[] {(byte) data});
    }

    @Override
    public void write(byte[] data) {
        write(data, 0, data.length);
    }

    @Override
    public synchronized void write(byte[] data, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, data.length);
        Native.check(state.use(stream -> update(stream, data, offset, length)));
    }

    /** Abandons the stream, unless it is finished, and wipes its state. */
    @Override
    public void close() {
        state.destroy();
    }
}
