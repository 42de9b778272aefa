package tercel;

import java.io.Serial;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.jcajce.provider.digest.SHA3;

/**
 * The JCA provider "Tercel". It has a KeyPairGenerator, a KeyFactory and a Signature under each
 * scheme's name and OIDs, and under "Falcon" for both of Falcon's sizes.
 */
public final class TercelProvider extends Provider {
    @Serial private static final long serialVersionUID = 1;

    private static final String NIST_HASHES = "2.16.840.1.101.3.4.2.";

    /**
     * Leaves the C library to be loaded at its first use. Loading takes a temporary file, whose
     * random name needs the JDK's list of providers, which may be what is making this one.
     */
    public TercelProvider() {
        super("Tercel", "0.3.0", "Falcon and provisional FN-DSA signatures");
        offer(new JcaAlgorithm(null, false), "FALCON", List.of());
        for (Scheme scheme : Scheme.all()) {
            String name = scheme.toString().toUpperCase(Locale.ROOT);
            offer(new JcaAlgorithm(scheme, false), name, oids(scheme, false));
            if (KeyStructures.hasOid(scheme)) {
                offer(new JcaAlgorithm(scheme, true), name.replace("-", "-PADDED-"),
                        oids(scheme, true));
            }
        }
        offerWhatBouncyCastleNeeds();
    }

    /** The JDK writes any alias that starts with "OID.", so only the current one has that form. */
    private static List<String> oids(Scheme scheme, boolean padded) {
        List<String> all = Tables.OIDS.stream()
                .filter(known -> known.scheme() == scheme && known.padded() == padded)
                .map(KeyStructures.Algorithm::oid).toList();
        return Stream.concat(all.stream(), all.stream().limit(1).map("OID."::concat)).toList();
    }

    /**
     * Bouncy Castle's builders for CMS and OCSP take the digests and the certificate parser from
     * the provider that they are given. These are the JDK's own, and Bouncy Castle's SHAKE.
     */
    private void offerWhatBouncyCastleNeeds() {
        lend("CertificateFactory", "X.509", "X509");
        lend("MessageDigest", "SHA-1", "SHA1", "1.3.14.3.2.26");
        lend("MessageDigest", "SHA-256", "SHA256", NIST_HASHES + 1);
        lend("MessageDigest", "SHA-384", "SHA384", NIST_HASHES + 2);
        lend("MessageDigest", "SHA-512", "SHA512", NIST_HASHES + 3);
        lend("MessageDigest", "SHA3-256", NIST_HASHES + 8);
        lend("MessageDigest", "SHA3-384", NIST_HASHES + 9);
        lend("MessageDigest", "SHA3-512", NIST_HASHES + 10);
        offer("MessageDigest", "SHAKE256-512", List.of("SHAKE256", NIST_HASHES + 12),
                () -> new SHA3.DigestShake256_512());
    }

    private void lend(String type, String name, String... aliases) {
        offer(type, name, List.of(aliases), () -> {
            Provider jdk = Security.getProvider("SUN");
            if (jdk == null) {
                throw new NoSuchAlgorithmException(name + " needs the JDK's provider SUN");
            }
            return jdk.getService(type, name).newInstance(null);
        });
    }

    private interface Maker {
        Object make() throws NoSuchAlgorithmException;
    }

    private void offer(JcaAlgorithm algorithm, String name, List<String> aliases) {
        offer("KeyPairGenerator", name, aliases, () -> new JcaKeyPairGenerator(algorithm));
        offer("KeyFactory", name, aliases, () -> new JcaKeyFactory(algorithm));
        offer("Signature", name, aliases, () -> new JcaSignature(algorithm));
    }

    private void offer(String type, String name, List<String> aliases, Maker maker) {
        putService(new Service(this, type, name, "tercel.Jca" + type, aliases, null) {
            @Override
            public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
                return maker.make();
            }
        });
    }
}
