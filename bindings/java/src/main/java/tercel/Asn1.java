package tercel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1InputStream;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.util.Arrays;

/** Bouncy Castle's ASN.1, with one error for every value of the wrong shape. */
final class Asn1 {
    static final String DAMAGED = "the DER is damaged, or is not a key of this kind";

    private Asn1() {}

    static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException(DAMAGED);
        }
    }

    static <T> T as(Class<T> type, Object value) {
        require(type.isInstance(value));
        return type.cast(value);
    }

    /** The value that the bytes start with, in BER. */
    static ASN1Primitive first(byte[] ber) {
        try (var stream = new ASN1InputStream(ber)) {
            return as(ASN1Primitive.class, stream.readObject());
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(DAMAGED, e);
        }
    }

    /** The value that is all of the bytes, with each length in its one shortest form. */
    static ASN1Primitive decode(byte[] der) {
        ASN1Primitive value = first(der);
        byte[] again = encode(value);
        boolean same = Arrays.constantTimeAreEqual(again, der);
        Arrays.clear(again);
        require(same);
        return value;
    }

    static byte[] encode(ASN1Encodable value) {
        try {
            return value.toASN1Primitive().getEncoded(ASN1Encoding.DL);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<ASN1Encodable> fields(Object value, int fewest, int most) {
        List<ASN1Encodable> all = List.of(as(ASN1Sequence.class, value).toArray());
        require(fewest <= all.size() && all.size() <= most);
        return all;
    }

    /** The parser's own array, so that clearing it wipes the parser's copy. */
    static byte[] octets(Object value) {
        return as(ASN1OctetString.class, value).getOctets();
    }

    static DERSequence sequence(ASN1Encodable... fields) {
        return new DERSequence(fields);
    }
}
