package tercel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cert.ocsp.BasicOCSPRespBuilder;
import org.bouncycastle.cert.ocsp.CertificateID;
import org.bouncycastle.cert.ocsp.RespID;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedDataGenerator;
import org.bouncycastle.cms.jcajce.JcaSignerInfoGeneratorBuilder;
import org.bouncycastle.cms.jcajce.JcaSimpleSignerInfoVerifierBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.operator.jcajce.JcaDigestCalculatorProviderBuilder;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.FalconParameterSpec;
import org.bouncycastle.util.test.FixedSecureRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderTest {
    private static final Provider OURS = new TercelProvider();
    private static final Provider THEIRS = new BouncyCastlePQCProvider();
    private static final byte[] MESSAGE = {1, 2, 3};

    private static KeyPair generate(String name) throws GeneralSecurityException {
        return KeyPairGenerator.getInstance(name, OURS).generateKeyPair();
    }

    private static byte[] sign(Signature engine, PrivateKey key) throws GeneralSecurityException {
        engine.initSign(key);
        engine.update(MESSAGE[0]);
        engine.update(MESSAGE, 1, 2);
        return engine.sign();
    }

    private static boolean verify(Signature engine, PublicKey key, byte[] signature)
            throws GeneralSecurityException {
        engine.initVerify(key);
        engine.update(MESSAGE);
        return engine.verify(signature);
    }

    @ParameterizedTest
    @MethodSource("tercel.Scheme#all")
    void everySchemeHasAllThreeServices(Scheme scheme) throws Exception {
        KeyPair pair = generate(scheme.toString());
        KeyFactory keys = KeyFactory.getInstance(pair.getPublic().getAlgorithm(), OURS);
        var secret = keys.getKeySpec(pair.getPrivate(), PKCS8EncodedKeySpec.class);
        var known = keys.getKeySpec(pair.getPublic(), X509EncodedKeySpec.class);
        Signature engine = Signature.getInstance(scheme.toString(), OURS);
        byte[] signature = sign(engine, keys.generatePrivate(secret));
        assertTrue(verify(engine, keys.generatePublic(known), signature));
        assertFalse(engine.verify(signature), "the message is empty again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"falcon-512", "falcon-1024"})
    void keysAndSignaturesPassBetweenProviders(String name) throws Exception {
        for (Provider maker : List.of(OURS, THEIRS)) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("Falcon", maker);
            generator.initialize(FalconParameterSpec.fromName(name));
            KeyPair pair = generator.generateKeyPair();
            KeyFactory keys = KeyFactory.getInstance("Falcon", THEIRS);
            var secret = new PKCS8EncodedKeySpec(pair.getPrivate().getEncoded());
            var known = new X509EncodedKeySpec(pair.getPublic().getEncoded());
            Signature ours = Signature.getInstance(name, OURS);
            Signature theirs = Signature.getInstance(name, THEIRS);
            assertTrue(verify(theirs, keys.generatePublic(known), sign(ours, pair.getPrivate())));
            assertTrue(verify(ours, pair.getPublic(), sign(theirs, keys.generatePrivate(secret))));
            var own = KeyFactory.getInstance(name, OURS).translateKey(pair.getPrivate());
            assertArrayEquals(keys.generatePrivate(secret).getEncoded(), own.getEncoded());
            assertEquals(keys.generatePrivate(secret).getAlgorithm(), own.getAlgorithm());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Falcon-512", "Falcon-1024"})
    void bouncyCastleBuildsACertificate(String name) throws Exception {
        KeyPair pair = generate(name);
        X500Name subject = new X500Name("CN=test");
        var signer = new JcaContentSignerBuilder(name).setProvider(OURS).build(pair.getPrivate());
        var certificate = new JcaX509v3CertificateBuilder(
                subject, BigInteger.ONE, new Date(), new Date(), subject, pair.getPublic())
                .build(signer);
        PublicKey theirKey = KeyFactory.getInstance("Falcon", THEIRS)
                .generatePublic(new X509EncodedKeySpec(pair.getPublic().getEncoded()));
        for (Provider provider : List.of(OURS, THEIRS)) {
            var verifiers = new JcaContentVerifierProviderBuilder().setProvider(provider);
            assertTrue(certificate.isSignatureValid(verifiers.build(theirKey)));
        }
        var parsed = new JcaX509CertificateConverter().getCertificate(certificate);
        parsed.verify(parsed.getPublicKey(), OURS);
        assertThrows(SignatureException.class,
                () -> parsed.verify(generate(name).getPublic(), OURS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Falcon-512", "Falcon-1024"})
    void bouncyCastleVerifiesCmsAndOcsp(String name) throws Exception {
        KeyPair pair = generate(name);
        X500Name subject = new X500Name("CN=test");
        var signers = new JcaContentSignerBuilder(name).setProvider(OURS);
        var certificate = new JcaX509v3CertificateBuilder(subject, BigInteger.ONE, new Date(0),
                new Date(1L << 42), subject, pair.getPublic())
                .build(signers.build(pair.getPrivate()));
        var digests = new JcaDigestCalculatorProviderBuilder().setProvider(OURS).build();

        var cms = new CMSSignedDataGenerator();
        cms.addSignerInfoGenerator(new JcaSignerInfoGeneratorBuilder(digests)
                .build(signers.build(pair.getPrivate()), certificate));
        var signed = cms.generate(new CMSProcessableByteArray(MESSAGE), true);
        assertTrue(signed.getSignerInfos().iterator().next().verify(
                new JcaSimpleSignerInfoVerifierBuilder().setProvider(OURS).build(certificate)));

        var id = new CertificateID(
                digests.get(CertificateID.HASH_SHA1), certificate, BigInteger.ONE);
        var response = new BasicOCSPRespBuilder(new RespID(subject)).addResponse(id, null)
                .build(signers.build(pair.getPrivate()), null, new Date());
        assertTrue(response.isSignatureValid(
                new JcaContentVerifierProviderBuilder().setProvider(OURS).build(certificate)));
    }

    @Test
    void onlyTheCurrentOidsAreOfferedForWriting() throws Exception {
        assertEquals(Set.of("1.3.9999.3.11", "1.3.9999.3.14", "1.3.9999.3.16", "1.3.9999.3.19"),
                OURS.keySet().stream().map(Object::toString).filter(key -> key.contains("OID."))
                        .map(key -> key.split("OID.")[1]).collect(Collectors.toSet()));
        Signature.getInstance("1.3.9999.3.6", OURS);
    }

    /** In a JVM of its own, with a heap that the message would not fit. */
    @Test
    void theProviderMayBeListedFirstAndHoldsNoLargeMessage(@TempDir Path folder) throws Exception {
        Path settings = Files.writeString(folder.resolve("java.security"),
                "security.provider.1=tercel.TercelProvider\nsecurity.provider.2=SUN\n");
        Process run = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-Xmx32m",
                "--enable-native-access=ALL-UNNAMED", "-Djava.security.properties=" + settings,
                "-cp", System.getProperty("java.class.path"), LargeMessage.class.getName())
                .redirectErrorStream(true).start();
        assertEquals("true false", new String(run.getInputStream().readAllBytes(), UTF_8));
    }

    /** Prints the verdicts on 48 MB, and on the same with its last byte changed. */
    static final class LargeMessage {
        private LargeMessage() {}

        private static Signature fed(Signature engine, int last) throws SignatureException {
            byte[] piece = new byte[99_991];
            for (int i = 0; i < 480; i++) {
                piece[i] = 1;
                engine.update(piece);
            }
            engine.update((byte) last);
            return engine;
        }

        public static void main(String[] unused) throws Exception {
            Files.delete(Files.createTempFile("first", null));
            KeyPair pair = KeyPairGenerator.getInstance("Falcon", "Tercel").generateKeyPair();
            Signature engine = Signature.getInstance("Falcon");
            engine.initSign(pair.getPrivate());
            byte[] signature = fed(engine, 0).sign();
            engine.initVerify(pair.getPublic());
            System.out.print(
                    fed(engine, 0).verify(signature) + " " + fed(engine, 1).verify(signature));
        }
    }

    @Test
    void paddedOidsAndOptions() throws Exception {
        KeyPair padded = generate("1.3.9999.3.16");
        assertEquals(666, sign(Signature.getInstance("Falcon", OURS), padded.getPrivate()).length);
        assertEquals(16, padded.getPublic().getEncoded()[12]);

        KeyPair pair = generate("fn-dsa-pre1-512");
        Signature engine = Signature.getInstance("fn-dsa-pre1-512", OURS);
        engine.setParameter(Options.DEFAULT.withContext(MESSAGE));
        byte[] signature = sign(engine, pair.getPrivate());
        assertTrue(verify(engine, pair.getPublic(), signature));
        engine.setParameter(Options.DEFAULT);
        assertFalse(verify(engine, pair.getPublic(), signature));
    }

    @Test
    void theCallersRandomnessIsUsedAndMayFail() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("Falcon", OURS);
        generator.initialize(1024, new FixedSecureRandom(new byte[99]));
        PublicKey first = generator.generateKeyPair().getPublic();
        generator.initialize(1024, new FixedSecureRandom(new byte[99]));
        assertEquals(first, generator.generateKeyPair().getPublic());
        assertSame(Scheme.named("falcon-1024"), ((TercelPublicKey) first).scheme());
        generator.initialize(512, new FixedSecureRandom(new byte[1]));
        assertTrue(assertThrows(ProviderException.class, generator::generateKeyPair)
                .getCause() instanceof RuntimeException);
    }

    @Test
    void wrongKeysRaiseJcasExceptions() throws Exception {
        Signature falcon = Signature.getInstance("Falcon", OURS);
        KeyPair ed25519 = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        for (KeyPair pair : List.of(generate("falcon-det-1024"), ed25519)) {
            assertThrows(InvalidKeyException.class, () -> falcon.initSign(pair.getPrivate()));
            assertThrows(InvalidKeyException.class, () -> falcon.initVerify(pair.getPublic()));
        }
        var large = new X509EncodedKeySpec(generate("Falcon-1024").getPublic().getEncoded());
        assertThrows(InvalidKeySpecException.class,
                () -> KeyFactory.getInstance("Falcon-512", OURS).generatePublic(large));
        assertThrows(InvalidParameterException.class,
                () -> KeyPairGenerator.getInstance("Falcon", OURS).initialize(2048));
    }
}
