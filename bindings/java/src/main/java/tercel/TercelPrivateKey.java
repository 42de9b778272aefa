package tercel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Objects;
import tercel.Scheme.Size;

/** A key that signs. Threads may share it. It is wiped when closed, or else when collected. */
public final class TercelPrivateKey implements PrivateKey, AutoCloseable {
    @Serial private static final long serialVersionUID = 1;
    private static final Cleaner CLEANER = Cleaner.create();

    final transient Secret secret;
    private final transient TercelPublicKey publicKey;

    private TercelPrivateKey(TercelPublicKey publicKey, Secret secret) {
        this.publicKey = publicKey;
        this.secret = secret;
        CLEANER.register(this, secret::destroy);
    }

    private static TercelPrivateKey of(
            Scheme scheme, MemorySegment encoded, MemorySegment known, boolean padded) {
        var publicKey = new TercelPublicKey(scheme, known.toArray(JAVA_BYTE), padded, null);
        return new TercelPrivateKey(publicKey, new Secret(encoded, 0));
    }

    /** Makes a key from the operating system's randomness. */
    public static TercelPrivateKey generate(Scheme scheme) {
        return generate(scheme, null, null);
    }

    /**
     * Gives the key that the Falcon reference derives from a seed of 32 bytes or more. Use each
     * seed for one scheme only. FN-DSA has no seeded keys.
     */
    public static TercelPrivateKey fromSeed(Scheme scheme, byte[] seed) {
        return generate(scheme, Objects.requireNonNull(seed), null);
    }

    static TercelPrivateKey generate(Scheme scheme, byte[] seed, SecureRandom random) {
        return Call.run(call -> {
            MemorySegment key = call.secret(call.room(scheme.size(Size.PRIVATE_KEY)));
            MemorySegment known = call.room(scheme.size(Size.PUBLIC_KEY));
            MemorySegment work = call.room(scheme.size(Size.KEYGEN_WORK));
            Library.check(seed == null
                    ? (int) Library.KEYGEN.invokeExact(key, key.byteSize(), known, known.byteSize(),
                            scheme.number, call.random(random), work, work.byteSize())
                    : (int) Library.KEYGEN_FROM_SEED.invokeExact(key, key.byteSize(), known,
                            known.byteSize(), scheme.number, call.secret(call.put(seed)),
                            (long) seed.length, work, work.byteSize()));
            return of(scheme, key, known, false);
        });
    }

    /** Checks a raw key in full, and copies it. */
    public static TercelPrivateKey fromBytes(Scheme scheme, byte[] raw) {
        return checked(scheme, raw, false);
    }

    static TercelPrivateKey checked(Scheme scheme, byte[] raw, boolean padded) {
        return Call.run(call -> {
            MemorySegment key = call.secret(call.put(raw));
            MemorySegment known = call.room(scheme.size(Size.PUBLIC_KEY));
            MemorySegment work = call.room(scheme.size(Size.KEY_WORK));
            Library.check((int) Library.DERIVE_PUBLIC_KEY.invokeExact(
                    known, known.byteSize(), call.key(scheme, key, false), work, work.byteSize()));
            return of(scheme, key, known, padded);
        });
    }

    /** Reads an unencrypted PEM or DER private key file, and checks the key in full. */
    public static TercelPrivateKey parse(byte[] file) {
        return KeyFiles.readPrivate(file);
    }

    /** Gives the key's scheme. */
    public Scheme scheme() {
        return publicKey.scheme();
    }

    /** Gives the key that verifies this one's signatures. */
    public TercelPublicKey publicKey() {
        return publicKey;
    }

    private Secret borrow(Call call) {
        try {
            return call.borrow(secret);
        } finally {
            Reference.reachabilityFence(this); // or the cleaner could come first
        }
    }

    MemorySegment view(Call call) {
        boolean prepared = borrow(call).prepared.byteSize() > 0;
        return call.key(scheme(), prepared ? secret.prepared : secret.encoded, prepared);
    }

    /** Gives a copy of the key in a larger shape that signs faster. It is closed on its own. */
    public TercelPrivateKey prepare() {
        return Call.run(call -> {
            var copy = new Secret(borrow(call).encoded, scheme().size(Size.PREPARED_PRIVATE_KEY));
            var key = new TercelPrivateKey(publicKey, copy);
            MemorySegment work = call.room(scheme().size(Size.KEY_WORK));
            Library.check((int) Library.PREPARE_PRIVATE.invokeExact(key.view(call), copy.prepared,
                    copy.prepared.byteSize(), call.key(scheme(), copy.encoded, false), work,
                    work.byteSize()));
            return key;
        });
    }

    /** Signs with {@link Options#DEFAULT}. */
    public byte[] sign(byte[] message) {
        return sign(message, Options.DEFAULT);
    }

    /** Signs, with the operating system's randomness. */
    public byte[] sign(byte[] message, Options options) {
        return sign(message, options, null);
    }

    byte[] sign(byte[] message, Options options, SecureRandom random) {
        return Call.run(call -> {
            MemorySegment out = call.room(scheme().size(Size.SIGNATURE));
            MemorySegment length = call.struct(0L);
            MemorySegment work = call.room(scheme().size(
                    secret.prepared.byteSize() > 0 ? Size.SIGN_PREPARED_WORK : Size.SIGN_WORK));
            Library.check((int) Library.SIGN.invokeExact(out, out.byteSize(), length, view(call),
                    call.put(message), (long) message.length,
                    call.options(options, publicKey, true), call.random(random), work,
                    work.byteSize()));
            return out.asSlice(0, length.get(JAVA_LONG, 0)).toArray(JAVA_BYTE);
        });
    }

    byte[] raw() {
        return Call.run(call -> borrow(call).encoded.toArray(JAVA_BYTE));
    }

    /** Gives the raw key. Not for deterministic Falcon, whose raw key would pass for Falcon's. */
    public byte[] toBytes() {
        if (scheme().toString().equals("falcon-det-1024")) {
            throw new UnsupportedOperationException(
                    "a " + this + " is never written raw: use DER or PEM");
        }
        return raw();
    }

    /** Gives PKCS#8 in the tool's layout, or a labelled key for a scheme that has no OID. */
    public byte[] toDer() {
        return KeyFiles.write(this, false);
    }

    /** Gives the key as the tool writes it without a passphrase, in ASCII. */
    public byte[] toPem() {
        byte[] der = toDer();
        byte[] pem = Pem.write(KeyFiles.label(publicKey, "PRIVATE"), der);
        Arrays.fill(der, (byte) 0);
        return pem;
    }

    @Override
    public String getAlgorithm() {
        return publicKey.getAlgorithm();
    }

    @Override
    public String getFormat() {
        return KeyFiles.hasOid(scheme()) ? "PKCS#8" : "Tercel";
    }

    /** Is {@link #toDer} with Falcon in Bouncy Castle's layout, which its key stores need. */
    @Override
    public byte[] getEncoded() {
        return KeyFiles.write(this, true);
    }

    /** Wipes the key, as soon as the calls that are using it have returned. */
    @Override
    public void destroy() {
        secret.destroy();
    }

    @Override
    public boolean isDestroyed() {
        return secret.isDestroyed();
    }

    /** Is {@link #destroy}. */
    @Override
    public void close() {
        destroy();
    }

    /** Compares the public keys. */
    @Override
    public boolean equals(Object other) {
        return other instanceof TercelPrivateKey key && publicKey.equals(key.publicKey);
    }

    @Override
    public int hashCode() {
        return publicKey.hashCode();
    }

    @Override
    public String toString() {
        return scheme() + " private key";
    }

    @Serial
    private Object writeReplace() {
        return new SerializedKey(true, toDer());
    }

    @Serial
    private Object readResolve() throws InvalidObjectException {
        throw new InvalidObjectException("a key is serialized as its DER");
    }
}
