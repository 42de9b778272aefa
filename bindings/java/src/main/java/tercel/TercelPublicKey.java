package tercel;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import org.bouncycastle.crypto.digests.SHA256Digest;
import tercel.Scheme.Size;

/** A key that verifies. It never changes, so threads may share it. */
public final class TercelPublicKey implements PublicKey {
    @Serial private static final long serialVersionUID = 1;

    /** Whether it came under a padded OID. */
    final transient boolean padded;
    private final transient Scheme scheme;
    private final transient byte[] encoded;
    private final transient byte[] prepared;

    TercelPublicKey(Scheme scheme, byte[] encoded, boolean padded, byte[] prepared) {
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
        scheme.checkHasHeader(raw, Size.PUBLIC_KEY);
        TercelPublicKey key = new TercelPublicKey(scheme, raw, padded, null);
        key.prepare();
        return key;
    }

    /** Reads a public key or a certificate, in PEM or DER. No certificate is validated. */
    public static TercelPublicKey parse(byte[] file) {
        return KeyFiles.readPublic(file);
    }

    /** Gives the key's scheme. */
    public Scheme scheme() {
        return scheme;
    }

    /** Gives "sha256:" and the raw key's digest in hex, as the tool shows it. */
    public String fingerprint() {
        var hash = new SHA256Digest();
        byte[] digest = new byte[hash.getDigestSize()];
        hash.update(encoded, 0, encoded.length);
        hash.doFinal(digest, 0);
        return "sha256:" + HexFormat.of().formatHex(digest);
    }

    /** Gives the same key in a larger shape that verifies faster. */
    public TercelPublicKey prepare() {
        byte[] memory = new byte[scheme.size(Size.PREPARED_PUBLIC_KEY)];
        Native.check(Native.preparePublicKey(memory, scheme.number, encoded));
        return new TercelPublicKey(scheme, encoded, padded, memory);
    }

    Request request(byte[] signature, byte[] message, Options options) {
        Request request = new Request(this, options, message);
        request.signature = Objects.requireNonNull(signature, "the signature is null");
        request.prepared = prepared != null;
        request.key = request.prepared ? prepared : encoded;
        return request;
    }

    /** Verifies with {@link Options#DEFAULT}. */
    public boolean verify(byte[] signature, byte[] message) {
        return verify(signature, message, Options.DEFAULT);
    }

    /** Gives false for a signature that is malformed, in another form, or simply wrong. */
    public boolean verify(byte[] signature, byte[] message, Options options) {
        return Native.isValid(Native.verify(request(signature, message, options)), "");
    }

    /** Starts to verify a message that comes in pieces. */
    public Verifier verifier(byte[] signature, Options options) {
        return new Verifier(request(signature, new byte[0], options));
    }

    /** Gives the raw key, which does not name its scheme. */
    public byte[] toBytes() {
        return encoded.clone();
    }

    /** Gives a SubjectPublicKeyInfo, or a labelled key for a scheme that has no OID. */
    public byte[] toDer() {
        return KeyStructures.write(this);
    }

    /** Gives the key as the tool writes it, in ASCII. */
    public byte[] toPem() {
        return Pem.write(KeyStructures.label(this, "PUBLIC"), toDer());
    }

    @Override
    public String getAlgorithm() {
        return scheme.toString().toUpperCase(Locale.ROOT);
    }

    @Override
    public String getFormat() {
        return KeyStructures.hasOid(scheme) ? "X.509" : "Tercel";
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
