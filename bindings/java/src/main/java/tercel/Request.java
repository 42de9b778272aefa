package tercel;

import java.util.Objects;

/** One signature to make, verify or convert. The JNI library finds these fields by name. */
final class Request {
    final int scheme;
    int form;
    int input;
    int flags;
    byte[] context;
    byte[] message;
    byte[] signature;

    /** A public key is in {@code key}, and a private one at the address {@code secret}. */
    byte[] key;
    long secret;
    int secretLength;
    boolean prepared;

    int result = Native.FAULT;

    Request(Scheme scheme) {
        this.scheme = scheme.number;
    }

    Request(TercelPublicKey owner, Options options, byte[] message) {
        this(owner.scheme());
        Options.Form own = owner.padded ? Options.Form.PADDED : owner.scheme().defaultForm;
        form = (options.form == null ? own : options.form).number;
        input = options.input.number;
        flags = options.flags;
        context = options.context;
        this.message = Objects.requireNonNull(message, "the message is null");
    }

    /** The signature that was made, or else the error is thrown. */
    byte[] made(String prefix) {
        Native.check(result, prefix);
        return signature;
    }
}
