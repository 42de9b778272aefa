package tercel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Null;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.util.Arrays;
import tercel.Scheme.Size;

/** PKCS#8 and SubjectPublicKeyInfo, and the labelled keys of the schemes that have no OID. */
final class KeyFiles {
    /** The OID is null in a labelled key. */
    record Algorithm(String oid, Scheme scheme, boolean padded) {}

    /** Open Quantum Safe's. The current generation comes first, and is the one written. */
    static final List<Algorithm> FALCON = List.of(
            falcon(11, 512, false), falcon(14, 1024, false), falcon(16, 512, true),
            falcon(19, 1024, true), falcon(6, 512, false), falcon(9, 1024, false),
            falcon(1, 512, false), falcon(4, 1024, false));

    private static final String DAMAGED = "the DER is damaged, or is not a key of this kind";
    private static final ASN1Integer ZERO = new ASN1Integer(0);

    private KeyFiles() {}

    private static Algorithm falcon(int arc, int degree, boolean padded) {
        return new Algorithm("1.3.9999.3." + arc, Scheme.named("falcon-" + degree), padded);
    }

    static boolean hasOid(Scheme scheme) {
        return FALCON.stream().anyMatch(known -> known.scheme == scheme);
    }

    /** A Falcon public key is a header byte and n values of 14 bits. */
    private static int degree(Scheme scheme) {
        return (int) (scheme.size(Size.PUBLIC_KEY) - 1) * 8 / 14;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException(DAMAGED);
        }
    }

    private static <T> T as(Class<T> type, Object value) {
        require(type.isInstance(value));
        return type.cast(value);
    }

    private static ASN1Primitive decode(byte[] der) {
        try {
            return ASN1Primitive.fromByteArray(der);
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(DAMAGED, e);
        }
    }

    private static List<ASN1Encodable> fields(Object value, int fewest, int most) {
        List<ASN1Encodable> all = List.of(as(ASN1Sequence.class, value).toArray());
        require(fewest <= all.size() && all.size() <= most);
        return all;
    }

    /** The parser's own array, so that clearing it wipes the parser's copy. */
    private static byte[] octets(Object value) {
        return as(ASN1OctetString.class, value).getOctets();
    }

    /** Restores the first byte, kind + log2(n), that some layouts leave out. */
    private static byte[] withHeader(int kind, Scheme scheme, List<ASN1Encodable> parts) {
        List<byte[]> all = new ArrayList<>();
        all.add(new byte[] {(byte) (kind + Integer.numberOfTrailingZeros(degree(scheme)))});
        parts.forEach(part -> all.add(octets(part)));
        byte[] whole = Arrays.concatenate(all.toArray(byte[][]::new));
        all.forEach(Arrays::clear);
        return whole;
    }

    private static Algorithm identify(ASN1Encodable field) {
        if (field instanceof ASN1UTF8String label) {
            String name = label.getString();
            return Scheme.all().stream()
                    .filter(scheme -> !hasOid(scheme) && scheme.toString().equals(name))
                    .map(scheme -> new Algorithm(null, scheme, false)).findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "this is a key of the unknown scheme %.40s"
                                    .formatted(name.replaceAll("\\P{Print}", "?"))));
        }
        List<ASN1Encodable> parts = fields(field, 1, 2);
        ASN1ObjectIdentifier oid = as(ASN1ObjectIdentifier.class, parts.getFirst());
        if (oid.equals(PKCSObjectIdentifiers.id_PBES2)) {
            throw new IllegalArgumentException(
                    "the key is encrypted; `tercel convert key --no-passphrase` opens it");
        }
        Algorithm found = FALCON.stream().filter(known -> known.oid.equals(oid.getId())).findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "this is a key of another algorithm, %.60s".formatted(oid)));
        require(parts.size() == 1 || parts.get(1) instanceof ASN1Null);
        return found;
    }

    private static <T> T read(byte[] file, String kind, Function<List<ASN1Encodable>, T> reader) {
        byte[] der = Pem.derOf(file, kind);
        try {
            return reader.apply(fields(decode(der), 2, 5));
        } catch (IllegalStateException e) { // how the parser refuses a field of the wrong shape
            throw new IllegalArgumentException(DAMAGED, e);
        } finally {
            Arrays.clear(der);
        }
    }

    static TercelPublicKey readPublic(byte[] file) {
        return read(file, "PUBLIC", fields -> {
            Algorithm id = identify(fields.getFirst());
            require(fields.size() == 2);
            byte[] raw = as(ASN1BitString.class, fields.get(1)).getOctets();
            if (id.oid != null && raw.length > 0 && raw[0] == 0x30) {
                raw = withHeader(0, id.scheme, fields(decode(raw), 1, 1));
            }
            return TercelPublicKey.checked(id.scheme, raw, id.padded);
        });
    }

    static TercelPrivateKey readPrivate(byte[] file) {
        return read(file, "PRIVATE", fields -> {
            boolean isPkcs8 = fields.getFirst() instanceof ASN1Integer version
                    && (version.hasValue(0) || version.hasValue(1)) && fields.size() > 2;
            List<ASN1Encodable> rest = fields.subList(isPkcs8 ? 1 : 0, fields.size());
            Algorithm id = identify(rest.getFirst());
            byte[] body = octets(rest.get(1));
            try {
                require(isPkcs8 ? id.oid != null : id.oid == null && rest.size() == 2);
                return isPkcs8 ? readPkcs8(id, body, rest.subList(2, rest.size()))
                        : TercelPrivateKey.fromBytes(id.scheme, body);
            } finally {
                Arrays.clear(body);
            }
        });
    }

    /** Reads the four layouts of the body, and checks every stored public key. */
    private static TercelPrivateKey readPkcs8(
            Algorithm id, byte[] body, List<ASN1Encodable> optional) {
        List<byte[]> stored = new ArrayList<>();
        for (ASN1Encodable field : optional) {
            ASN1TaggedObject tagged = as(ASN1TaggedObject.class, field);
            if (!tagged.hasContextTag(0)) {
                require(tagged.hasContextTag(1));
                stored.add(ASN1BitString.getInstance(tagged, false).getOctets());
            }
        }
        byte[] raw = body;
        if (body.length > 0 && body[0] == 0x04) {
            byte[] pair = octets(decode(body));
            int length = Math.min(pair.length, (int) id.scheme.size(Size.PRIVATE_KEY));
            raw = Arrays.copyOf(pair, length);
            if (pair.length > length) {
                stored.add(Arrays.copyOfRange(pair, length, pair.length));
            }
            Arrays.clear(pair);
        } else if (body.length > 0 && body[0] == 0x30) {
            List<ASN1Encodable> parts = fields(decode(body), 4, 5);
            require(ZERO.equals(parts.getFirst()));
            if (parts.size() == 5) {
                stored.add(withHeader(0, id.scheme, fields(parts.get(4), 1, 1)));
            }
            raw = withHeader(0x50, id.scheme, parts.subList(1, 4));
        }
        try {
            TercelPrivateKey key = TercelPrivateKey.checked(id.scheme, raw, id.padded);
            if (stored.stream().allMatch(h -> Arrays.areEqual(h, key.publicKey().toBytes()))) {
                return key;
            }
            key.destroy();
            throw new IllegalArgumentException(
                    "the stored public key does not match the private key");
        } finally {
            Arrays.clear(raw);
        }
    }

    private static byte[] encode(ASN1Primitive value) {
        try {
            return value.getEncoded();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DERSequence sequence(ASN1Encodable... fields) {
        return new DERSequence(fields);
    }

    private static ASN1Encodable identifier(TercelPublicKey key) {
        return FALCON.stream()
                .filter(known -> known.scheme == key.scheme() && known.padded == key.padded)
                .<ASN1Encodable>map(known -> sequence(new ASN1ObjectIdentifier(known.oid)))
                .findFirst().orElse(new DERUTF8String(key.scheme().toString()));
    }

    static String label(TercelPublicKey key, String kind) {
        return (hasOid(key.scheme()) ? "" : key.getAlgorithm() + " ") + kind + " KEY";
    }

    static byte[] write(TercelPublicKey key) {
        return encode(sequence(identifier(key), new DERBitString(key.toBytes())));
    }

    static byte[] write(TercelPrivateKey key, boolean forBouncyCastle) {
        List<byte[]> secrets = new ArrayList<>();
        Function<byte[], DEROctetString> secret = bytes -> {
            secrets.add(bytes);
            return new DEROctetString(bytes);
        };
        byte[] raw = key.raw();
        byte[] known = key.publicKey().toBytes();
        try {
            ASN1Primitive body = secret.apply(raw);
            if (!hasOid(key.scheme())) {
                return encode(sequence(identifier(key.publicKey()), body));
            }
            if (forBouncyCastle) {
                int endOfG = raw.length - degree(key.scheme()); // F has n bytes; f is as long as g
                int endOfF = (1 + endOfG) / 2;
                body = sequence(ZERO, secret.apply(Arrays.copyOfRange(raw, 1, endOfF)),
                        secret.apply(Arrays.copyOfRange(raw, endOfF, endOfG)),
                        secret.apply(Arrays.copyOfRange(raw, endOfG, raw.length)),
                        sequence(new DEROctetString(Arrays.copyOfRange(known, 1, known.length))));
            } else {
                body = secret.apply(Arrays.concatenate(raw, known));
            }
            return encode(sequence(ZERO, identifier(key.publicKey()), secret.apply(encode(body))));
        } finally {
            secrets.forEach(Arrays::clear);
        }
    }
}
