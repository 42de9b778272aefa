package tercel;

import static tercel.Asn1.as;
import static tercel.Asn1.decode;
import static tercel.Asn1.encode;
import static tercel.Asn1.fields;
import static tercel.Asn1.octets;
import static tercel.Asn1.require;
import static tercel.Asn1.sequence;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Null;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.util.Arrays;
import tercel.Scheme.Size;

/** PKCS#8, SubjectPublicKeyInfo, the labelled keys of the schemes without an OID, and raw keys. */
final class KeyStructures {
    /** The OID is null in a labelled key. */
    record Algorithm(String oid, Scheme scheme, boolean padded) {}

    private static final ASN1Integer ZERO = new ASN1Integer(0);
    private static final int PRIVATE_HEADER = 0x50;

    private KeyStructures() {}

    static boolean hasOid(Scheme scheme) {
        return Tables.OIDS.stream().anyMatch(known -> known.scheme == scheme);
    }

    /** Restores the first byte, kind + log2(n), that some layouts leave out. */
    private static byte[] withHeader(int kind, Scheme scheme, List<ASN1Encodable> parts) {
        List<byte[]> all = new ArrayList<>();
        all.add(new byte[] {(byte) (kind + scheme.logDegree)});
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
        ASN1ObjectIdentifier oid = as(ASN1ObjectIdentifier.class, parts.get(0));
        Algorithm found = Tables.OIDS.stream().filter(known -> known.oid.equals(oid.getId()))
                .findFirst().orElseThrow(() -> new IllegalArgumentException(
                        "this is a key of another algorithm, %.60s".formatted(oid)));
        require(parts.size() == 1 || parts.get(1) instanceof ASN1Null);
        return found;
    }

    private static <T> T parsed(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IllegalStateException e) { // how the parser refuses a field of the wrong shape
            throw new IllegalArgumentException(Asn1.DAMAGED, e);
        }
    }

    static TercelPublicKey readPublic(byte[] der) {
        return parsed(() -> {
            ASN1Encodable inside = Certificates.keyOf(Asn1.first(der));
            List<ASN1Encodable> fields = fields(inside == null ? decode(der) : inside, 2, 2);
            ASN1BitString bits = as(ASN1BitString.class, fields.get(1));
            Algorithm id = identify(fields.get(0));
            require(inside == null || id.oid != null);
            byte[] raw = bits.getOctets();
            if (id.oid != null && raw.length > 0 && raw[0] == 0x30) {
                raw = withHeader(0, id.scheme, fields(decode(raw), 1, 1));
            }
            return TercelPublicKey.checked(id.scheme, raw, id.padded);
        });
    }

    static TercelPrivateKey readPrivate(byte[] der, char[] passphrase) {
        List<ASN1Encodable> outer = fields(decode(der), 2, 5);
        if (outer.size() > 2 || !(outer.get(0) instanceof ASN1Sequence)) {
            return parsed(() -> readClear(outer));
        }
        byte[] plain = Pbes2.decrypt(outer.get(0), octets(outer.get(1)), passphrase);
        List<ASN1Encodable> inner;
        try { // One wrong passphrase in 256 gives valid padding, but not DER.
            inner = fields(decode(plain), 2, 5);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(Pbes2.WRONG_PASSPHRASE);
        } finally {
            Arrays.clear(plain);
        }
        return parsed(() -> readClear(inner));
    }

    private static TercelPrivateKey readClear(List<ASN1Encodable> fields) {
        boolean isPkcs8 = fields.get(0) instanceof ASN1Integer version
                && (version.hasValue(0) || version.hasValue(1)) && fields.size() > 2;
        List<ASN1Encodable> rest = fields.subList(isPkcs8 ? 1 : 0, fields.size());
        Algorithm id = identify(rest.get(0));
        byte[] body = octets(rest.get(1));
        try {
            require(isPkcs8 ? id.oid != null : id.oid == null && rest.size() == 2);
            return isPkcs8 ? readPkcs8(id, body, rest.subList(2, rest.size()))
                    : TercelPrivateKey.fromBytes(id.scheme, body);
        } finally {
            Arrays.clear(body);
        }
    }

    /** A raw key is Falcon's, of the size that its length fits. */
    private static Scheme falconOf(byte[] raw, Predicate<Scheme> fits) {
        return Tables.OIDS.stream().map(Algorithm::scheme).filter(fits).findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "this is neither PEM, DER, hex, base64 nor a raw key of this kind"
                        + (Arrays.contains(raw, (byte) 0)
                                ? "; if it is text, it has zero bytes: save it as UTF-8" : "")));
    }

    /** Whether the length is that of a whole key, or of one without its header. */
    private static boolean fits(int length, Scheme scheme, Size kind) {
        return length == scheme.size(kind) || length == scheme.size(kind) - 1;
    }

    static TercelPublicKey rawPublic(byte[] raw) {
        Scheme scheme = falconOf(raw, it -> fits(raw.length, it, Size.PUBLIC_KEY));
        return TercelPublicKey.fromBytes(scheme, whole(raw, 0, scheme, Size.PUBLIC_KEY));
    }

    static TercelPrivateKey rawPrivate(byte[] raw) {
        Scheme scheme = falconOf(raw, it -> fits(raw.length, it, Size.PRIVATE_KEY)
                || raw.length == it.size(Size.PRIVATE_KEY) + it.size(Size.PUBLIC_KEY));
        return readPair(new Algorithm(null, scheme, false),
                whole(raw, PRIVATE_HEADER, scheme, Size.PRIVATE_KEY), new ArrayList<>());
    }

    private static byte[] whole(byte[] raw, int header, Scheme scheme, Size kind) {
        return raw.length == scheme.size(kind) - 1
                ? Arrays.prepend(raw, (byte) (header + scheme.logDegree)) : raw;
    }

    /** Reads the four layouts of the body, and checks every stored public key. */
    private static TercelPrivateKey readPkcs8(
            Algorithm id, byte[] body, List<ASN1Encodable> optional) {
        List<byte[]> stored = new ArrayList<>();
        for (ASN1Encodable field : optional) {
            ASN1TaggedObject tagged = as(ASN1TaggedObject.class, field);
            if (!tagged.hasContextTag(0)) {
                require(tagged.hasContextTag(1));
                byte[] known = ASN1BitString.getInstance(tagged, false).getOctets();
                stored.add(whole(known, 0, id.scheme, Size.PUBLIC_KEY));
            }
        }
        byte[] raw = body;
        if (body.length > 0 && body[0] == 0x04) {
            return readPair(id, octets(decode(body)), stored);
        } else if (body.length > 0 && body[0] == 0x30) {
            List<ASN1Encodable> parts = fields(decode(body), 4, 5);
            require(ZERO.equals(parts.get(0)));
            if (parts.size() == 5) {
                stored.add(withHeader(0, id.scheme, fields(parts.get(4), 1, 1)));
            }
            require(octets(parts.get(1)).length == octets(parts.get(2)).length
                    && octets(parts.get(3)).length == 1 << id.scheme.logDegree);
            raw = withHeader(PRIVATE_HEADER, id.scheme, parts.subList(1, 4));
        }
        return checked(id, raw, stored);
    }

    /** A private key, which the public one may follow. It clears the bytes. */
    private static TercelPrivateKey readPair(Algorithm id, byte[] pair, List<byte[]> stored) {
        int length = Math.min(pair.length, id.scheme.size(Size.PRIVATE_KEY));
        byte[] raw = Arrays.copyOf(pair, length);
        if (pair.length > length) {
            stored.add(Arrays.copyOfRange(pair, length, pair.length));
        }
        Arrays.clear(pair);
        return checked(id, raw, stored);
    }

    private static TercelPrivateKey checked(Algorithm id, byte[] raw, List<byte[]> stored) {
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

    private static ASN1Encodable identifier(TercelPublicKey key) {
        return Tables.OIDS.stream()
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
                // F has n bytes, and f is as long as g.
                int endOfG = raw.length - (1 << key.scheme().logDegree);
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
