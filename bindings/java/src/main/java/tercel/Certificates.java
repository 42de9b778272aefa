package tercel;

import static tercel.Asn1.as;
import static tercel.Asn1.fields;

import java.util.List;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1Set;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;

/** Finds the key of a certificate, a request or CMS signed data. Nothing is validated. */
final class Certificates {
    private static final int ANY = Integer.MAX_VALUE;

    private Certificates() {}

    /** The SubjectPublicKeyInfo, or null if the value is none of the three. */
    static ASN1Encodable keyOf(ASN1Encodable value) {
        List<ASN1Encodable> outer = fields(value, 2, ANY);
        if (PKCSObjectIdentifiers.signedData.equals(outer.get(0))) {
            return keyOfSigned(onlyCertificate(outer.get(1)));
        }
        return outer.size() == 3 && outer.get(2) instanceof ASN1BitString
                ? keyOfSigned(value) : null;
    }

    private static boolean isZeroth(ASN1Encodable field) {
        return field instanceof ASN1TaggedObject tagged && tagged.hasContextTag(0);
    }

    private static ASN1Encodable onlyCertificate(ASN1Encodable content) {
        var signedData = as(ASN1TaggedObject.class, content).getExplicitBaseObject();
        List<ASN1Encodable> certificates = fields(signedData, 0, ANY).stream()
                .filter(Certificates::isZeroth).limit(1)
                .flatMap(field -> List.of(
                        ASN1Set.getInstance((ASN1TaggedObject) field, false).toArray()).stream())
                .toList();
        if (certificates.size() != 1) {
            throw new IllegalArgumentException("the CMS message has no certificate, or several");
        }
        return certificates.get(0);
    }

    /** After the version, a certificate has an integer and five sequences, and a request two. */
    private static ASN1Encodable keyOfSigned(ASN1Encodable value) {
        List<ASN1Encodable> all = fields(fields(value, 3, 3).get(0), 1, ANY);
        List<ASN1Encodable> rest = all.subList(isZeroth(all.get(0)) ? 1 : 0, all.size());
        long sequences = rest.stream().skip(1).takeWhile(ASN1Sequence.class::isInstance).count();
        boolean isRequest = sequences == 2
                && (rest.size() == 3 || rest.size() == 4 && isZeroth(rest.get(3)));
        if (!(isRequest || sequences >= 5) || !(rest.get(0) instanceof ASN1Integer)) {
            throw new IllegalArgumentException("this is signed, but is no certificate or request");
        }
        return rest.get(isRequest ? 2 : 5);
    }
}
