package tercel;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.Locale;
import tercel.Scheme.Size;

/** A key that verifies. It never changes, so threads may share it. */
public final class TercelPublicKey implements PublicKey {
    @Serial private static final long serialVersionUID = 1;

    /** Whether it came under a padded OID. */
    final transient boolean padded;
    private final transient Scheme scheme;
    private final transient byte[] encoded;
    private final transient MemorySegment prepared;

    TercelPublicKey(Scheme scheme, byte[] encoded, boolean padded, MemorySegment prepared) {
        this.scheme = scheme;
        this.encoded = encoded;
        this.padded = padded;
        this.prepared = prepared;
    }

    /** Checks and copies a raw key. */
    public static TercelPublicKey fromBytes(Scheme scheme, byte[] raw) {
        return checked(scheme, raw.clone(), false);
    }

    static TercelPublicKey checked(Scheme scheme, byte[] raw, boolean padded) {
        TercelPublicKey key = new TercelPublicKey(scheme, raw, padded, null);
        return Call.run(call -> {
            key.prepareInto(call, call.room(scheme.size(Size.PREPARED_PUBLIC_KEY)));
            return key;
        });
    }

    /** Reads a PEM or DER public key file. */
    public static TercelPublicKey parse(byte[] file) {
        return KeyFiles.readPublic(file);
    }

    /** Gives the key's scheme. */
    public Scheme scheme() {
        return scheme;
    }

    private void prepareInto(Call call, MemorySegment memory) throws Throwable {
        Library.check((int) Library.PREPARE_PUBLIC.invokeExact(call.key(scheme, memory, true),
                memory, memory.byteSize(), call.key(scheme, call.put(encoded), false)));
    }

    /** Gives the same key in a larger shape that verifies faster. */
    public TercelPublicKey prepare() {
        MemorySegment memory = Arena.ofAuto().allocate(scheme.size(Size.PREPARED_PUBLIC_KEY), 64);
        return Call.run(call -> {
            prepareInto(call, memory);
            return new TercelPublicKey(scheme, encoded, padded, memory);
        });
    }

    /** The caller keeps this key reachable while the library reads the view. */
    MemorySegment view(Call call) {
        return call.key(scheme, prepared == null ? call.put(encoded) : prepared, prepared != null);
    }

    /** Verifies with {@link Options#DEFAULT}. */
    public boolean verify(byte[] signature, byte[] message) {
        return verify(signature, message, Options.DEFAULT);
    }

    /** Gives false for a signature that is malformed, or is not for this key and message. */
    public boolean verify(byte[] signature, byte[] message, Options options) {
        return Call.run(call -> {
            MemorySegment work = call.room(scheme.size(Size.VERIFY_WORK));
            int result = (int) Library.VERIFY.invokeExact(
                    call.put(signature), (long) signature.length, view(call), call.put(message),
                    (long) message.length, call.options(options, this, false), work,
                    work.byteSize());
            Reference.reachabilityFence(this);
            return Library.isValid(result, "");
        });
    }

    /** Gives the raw key, which does not name its scheme. */
    public byte[] toBytes() {
        return encoded.clone();
    }

    /** Gives a SubjectPublicKeyInfo, or a labelled key for a scheme that has no OID. */
    public byte[] toDer() {
        return KeyFiles.write(this);
    }

    /** Gives the key as the tool writes it, in ASCII. */
    public byte[] toPem() {
        return Pem.write(KeyFiles.label(this, "PUBLIC"), toDer());
    }

    @Override
    public String getAlgorithm() {
        return scheme.toString().toUpperCase(Locale.ROOT);
    }

    @Override
    public String getFormat() {
        return KeyFiles.hasOid(scheme) ? "X.509" : "Tercel";
    }

    @Override
    public byte[] getEncoded() {
        return toDer();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TercelPublicKey key && scheme == key.scheme
                && Arrays.equals(encoded, key.encoded);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(encoded);
    }

    @Override
    public String toString() {
        return scheme + " public key";
    }

    @Serial
    private Object writeReplace() {
        return new SerializedKey(false, toDer());
    }

    @Serial
    private Object readResolve() throws InvalidObjectException {
        throw new InvalidObjectException("a key is serialized as its DER");
    }
}
