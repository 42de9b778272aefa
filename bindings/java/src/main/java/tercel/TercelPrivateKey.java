package tercel;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import tercel.Scheme.Size;

/** A key that signs. Threads may share it. It is wiped when closed, or else when collected. */
public final class TercelPrivateKey implements PrivateKey, AutoCloseable {
    @Serial private static final long serialVersionUID = 1;

    /** The prepared key if there is one, and otherwise the encoded one. */
    final transient Secret signing;
    private final transient Secret encoded;
    private final transient TercelPublicKey publicKey;

    /** A prepared key serves one engine, so each gets its own when it is first named. */
    private final transient Map<Integer, Secret> forEngines = new HashMap<>();

    private TercelPrivateKey(TercelPublicKey publicKey, Secret encoded, Secret signing) {
        this.publicKey = publicKey;
        this.encoded = encoded;
        this.signing = signing;
    }

    /** Has {@code fill} write the secret, which is destroyed at once if that fails. */
    private static <T> T filled(Secret secret, LongFunction<T> fill) {
        try {
            return secret.use(fill);
        } catch (RuntimeException | Error e) {
            secret.destroy();
            throw e;
        }
    }

    /** Makes a key from the operating system's randomness. */
    public static TercelPrivateKey generate(Scheme scheme) {
        return generate(scheme, null, null, false);
    }

    /**
     * Gives the key that the Falcon reference derives from a seed of 32 bytes or more. Use each
     * seed for one scheme only. FN-DSA has no seeded keys.
     */
    public static TercelPrivateKey fromSeed(Scheme scheme, byte[] seed) {
        return generate(scheme, Objects.requireNonNull(seed), null, false);
    }

    static TercelPrivateKey generate(
            Scheme scheme, byte[] seed, SecureRandom source, boolean padded) {
        Secret secret = Secret.forKey(scheme.size(Size.PRIVATE_KEY));
        byte[] known = new byte[scheme.size(Size.PUBLIC_KEY)];
        return filled(secret, address -> {
            Randomness.use(
                    source, random -> Native.keygen(address, known, scheme.number, seed, random));
            return new TercelPrivateKey(
                    new TercelPublicKey(scheme, known, padded, null), secret, secret);
        });
    }

    /** Checks a raw key in full, and copies it. */
    public static TercelPrivateKey fromBytes(Scheme scheme, byte[] raw) {
        return checked(scheme, raw, false);
    }

    static TercelPrivateKey checked(Scheme scheme, byte[] raw, boolean padded) {
        scheme.checkHasHeader(raw, Size.PRIVATE_KEY);
        Secret secret = Secret.forKey(raw.length);
        byte[] known = new byte[scheme.size(Size.PUBLIC_KEY)];
        return filled(secret, address -> {
            Native.write(address, raw);
            Native.check(Native.derivePublicKey(known, scheme.number, address, raw.length));
            return new TercelPrivateKey(
                    new TercelPublicKey(scheme, known, padded, null), secret, secret);
        });
    }

    /** Reads an unencrypted PEM or DER private key file, and checks the key in full. */
    public static TercelPrivateKey parse(byte[] file) {
        return KeyFiles.readPrivate(file, null);
    }

    /** Reads a private key file that may be encrypted. The caller clears the passphrase. */
    public static TercelPrivateKey parse(byte[] file, char[] passphrase) {
        return KeyFiles.readPrivate(file, Objects.requireNonNull(passphrase));
    }

    /** Gives the key's scheme. */
    public Scheme scheme() {
        return publicKey.scheme();
    }

    /** Gives the key that verifies this one's signatures. */
    public TercelPublicKey publicKey() {
        return publicKey;
    }

    /** Gives a copy of the key in a larger shape that signs faster. It is closed on its own. */
    public TercelPrivateKey prepare() {
        byte[] raw = raw();
        Secret copy = Secret.forKey(raw.length);
        return filled(copy, address -> {
            Native.write(address, raw);
            Arrays.fill(raw, (byte) 0);
            return new TercelPrivateKey(publicKey, copy, preparedFor(0));
        });
    }

    private Secret preparedFor(int engineFlag) {
        Secret prepared = Secret.forKey(scheme().size(Size.PREPARED_PRIVATE_KEY));
        return filled(prepared, to -> encoded.use(from -> {
            Native.check(Native.preparePrivateKey(
                    to, prepared.length, scheme().number, from, encoded.length, engineFlag));
            return prepared;
        }));
    }

    /** The key in the shape that serves the options' engine. */
    Secret secretFor(Options options) {
        if (signing == encoded || options.engineFlag() == 0) {
            return signing;
        }
        synchronized (forEngines) {
            return forEngines.computeIfAbsent(options.engineFlag(), this::preparedFor);
        }
    }

    /** The caller has borrowed {@link #secretFor}, which gave the address. */
    Request request(long address, byte[] message, Options options) {
        Request request = new Request(publicKey, options, message);
        request.secret = address;
        request.secretLength = signing.length;
        request.prepared = signing != encoded;
        return request;
    }

    /** Signs with {@link Options#DEFAULT}. */
    public byte[] sign(byte[] message) {
        return sign(message, Options.DEFAULT);
    }

    /** Signs, with the operating system's randomness. */
    public byte[] sign(byte[] message, Options options) {
        return sign(message, options, null);
    }

    byte[] sign(byte[] message, Options options, SecureRandom source) {
        return secretFor(options).use(address -> {
            Request request = request(address, message, options);
            Randomness.use(source, random -> {
                Native.sign(request, random);
                return request.result;
            });
            return request.signature;
        });
    }

    /** Starts to sign a message that comes in pieces. The key must stay open until the finish. */
    public Signer signer(Options options) {
        return signer(options, null);
    }

    Signer signer(Options options, SecureRandom source) {
        Secret secret = secretFor(options);
        return secret.use(
                address -> new Signer(secret, request(address, new byte[0], options), source));
    }

    byte[] raw() {
        return encoded.use(address -> {
            byte[] raw = new byte[encoded.length];
            Native.read(address, raw);
            return raw;
        });
    }

    /** Gives the raw key. Not for deterministic Falcon, whose raw key would pass for Falcon's. */
    public byte[] toBytes() {
        if (scheme().deterministic) {
            throw new UnsupportedOperationException(
                    "a " + this + " is never written raw: use DER or PEM");
        }
        return raw();
    }

    /** Gives PKCS#8 in the tool's layout, or a labelled key for a scheme that has no OID. */
    public byte[] toDer() {
        return KeyStructures.write(this, false);
    }

    /** Gives the key as the tool writes it without a passphrase, in ASCII. */
    public byte[] toPem() {
        byte[] der = toDer();
        byte[] pem = Pem.write(KeyStructures.label(publicKey, "PRIVATE"), der);
        Arrays.fill(der, (byte) 0);
        return pem;
    }

    /** Gives {@link #toDer}, encrypted as the tool does it. The passphrase must not be empty. */
    public byte[] toDer(char[] passphrase) {
        byte[] plain = toDer();
        try {
            return Pbes2.encrypt(plain, passphrase);
        } finally {
            Arrays.fill(plain, (byte) 0);
        }
    }

    /** Gives the key as the tool writes it under a passphrase, in ASCII. */
    public byte[] toPem(char[] passphrase) {
        return Pem.write(KeyStructures.label(publicKey, "ENCRYPTED PRIVATE"), toDer(passphrase));
    }

    @Override
    public String getAlgorithm() {
        return publicKey.getAlgorithm();
    }

    @Override
    public String getFormat() {
        return KeyStructures.hasOid(scheme()) ? "PKCS#8" : "Tercel";
    }

    /** Is {@link #toDer} with Falcon in Bouncy Castle's layout, which its key stores need. */
    @Override
    public byte[] getEncoded() {
        return KeyStructures.write(this, true);
    }

    /** Wipes the key and frees its memory, as soon as the calls that are using it have returned. */
    @Override
    public void destroy() {
        encoded.destroy();
        signing.destroy();
        synchronized (forEngines) {
            forEngines.values().forEach(Secret::destroy);
        }
    }

    @Override
    public boolean isDestroyed() {
        return encoded.isDestroyed();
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
