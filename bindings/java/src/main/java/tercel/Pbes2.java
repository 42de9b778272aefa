package tercel;

import static tercel.Asn1.as;
import static tercel.Asn1.fields;
import static tercel.Asn1.octets;
import static tercel.Asn1.sequence;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.util.DigestFactory;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.Strings;

/** Encrypted keys: EncryptedPrivateKeyInfo under PBES2 (RFC 8018). */
final class Pbes2 {
    static final String WRONG_PASSPHRASE = "the passphrase is wrong, or the key is damaged";

    private static final int MOST_ITERATIONS = 10_000_000;
    private static final int MOST_SCRYPT_COST = 1 << 23;
    private static final ASN1ObjectIdentifier SCRYPT =
            new ASN1ObjectIdentifier("1.3.6.1.4.1.11591.4.11");

    private record Cbc(String name, int keyLength, int blockLength) {}

    private static final Map<ASN1ObjectIdentifier, Cbc> CIPHERS = Map.of(
            NISTObjectIdentifiers.id_aes128_CBC, new Cbc("AES", 16, 16),
            NISTObjectIdentifiers.id_aes192_CBC, new Cbc("AES", 24, 16),
            NISTObjectIdentifiers.id_aes256_CBC, new Cbc("AES", 32, 16),
            PKCSObjectIdentifiers.des_EDE3_CBC, new Cbc("DESede", 24, 8));

    private static final Map<ASN1ObjectIdentifier, Supplier<Digest>> HASHES = Map.of(
            PKCSObjectIdentifiers.id_hmacWithSHA1, DigestFactory::createSHA1,
            PKCSObjectIdentifiers.id_hmacWithSHA224, DigestFactory::createSHA224,
            PKCSObjectIdentifiers.id_hmacWithSHA256, DigestFactory::createSHA256,
            PKCSObjectIdentifiers.id_hmacWithSHA384, DigestFactory::createSHA384,
            PKCSObjectIdentifiers.id_hmacWithSHA512, DigestFactory::createSHA512,
            PKCSObjectIdentifiers.id_hmacWithSHA512_224, DigestFactory::createSHA512_224,
            PKCSObjectIdentifiers.id_hmacWithSHA512_256, DigestFactory::createSHA512_256);

    private Pbes2() {}

    private static void supported(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("the key is encrypted in an unsupported way");
        }
    }

    private static void affordable(long cost, long most) {
        if (cost > most) {
            throw new IllegalArgumentException("the key's encryption costs more than the limit");
        }
    }

    private static int count(ASN1Encodable field, int most) {
        BigInteger value = as(ASN1Integer.class, field).getValue();
        supported(value.signum() > 0);
        affordable(value.min(BigInteger.valueOf(most + 1L)).longValue(), most);
        return value.intValue();
    }

    private static UnaryOperator<byte[]> scrypt(List<ASN1Encodable> parts, int length) {
        supported(parts.size() == 4 || parts.size() == 5 && count(parts.get(4), 64) == length);
        int n = count(parts.get(1), MOST_SCRYPT_COST);
        int r = count(parts.get(2), MOST_SCRYPT_COST / n);
        int p = count(parts.get(3), MOST_SCRYPT_COST / n / r);
        supported(n > 1 && Integer.bitCount(n) == 1);
        return passphrase -> {
            try {
                return SCrypt.generate(passphrase, octets(parts.get(0)), n, r, p, length);
            } catch (OutOfMemoryError e) {
                throw new IllegalArgumentException("the key's encryption needs "
                        + (128L * n * r >> 20) + " MiB of memory, which the heap lacks", e);
            }
        };
    }

    private static UnaryOperator<byte[]> pbkdf2(List<ASN1Encodable> parts, int length) {
        int iterations = count(parts.get(1), MOST_ITERATIONS);
        int next = 2;
        if (parts.size() > next && parts.get(next) instanceof ASN1Integer) {
            supported(count(parts.get(next++), 64) == length);
        }
        Supplier<Digest> hash = HASHES.get(parts.size() > next
                ? fields(parts.get(next++), 1, 2).get(0) : PKCSObjectIdentifiers.id_hmacWithSHA1);
        supported(hash != null && next == parts.size());
        return passphrase -> {
            var generator = new PKCS5S2ParametersGenerator(hash.get());
            generator.init(passphrase, octets(parts.get(0)), iterations);
            return ((KeyParameter) generator.generateDerivedParameters(8 * length)).getKey();
        };
    }

    /** Refuses what it would not open before it asks for a passphrase. */
    private static byte[] run(int mode, ASN1Encodable algorithm, char[] passphrase, byte[] text) {
        List<ASN1Encodable> outer = fields(algorithm, 2, 2);
        supported(PKCSObjectIdentifiers.id_PBES2.equals(outer.get(0)));
        List<ASN1Encodable> steps = fields(outer.get(1), 2, 2);
        List<ASN1Encodable> kdf = fields(steps.get(0), 2, 2);
        List<ASN1Encodable> encryption = fields(steps.get(1), 2, 2);
        Cbc cbc = CIPHERS.get(encryption.get(0));
        supported(cbc != null && octets(encryption.get(1)).length == cbc.blockLength);
        boolean isScrypt = SCRYPT.equals(kdf.get(0));
        supported(isScrypt || PKCSObjectIdentifiers.id_PBKDF2.equals(kdf.get(0)));
        List<ASN1Encodable> parts = fields(kdf.get(1), 2, 5);
        var derive = isScrypt ? scrypt(parts, cbc.keyLength) : pbkdf2(parts, cbc.keyLength);
        if (passphrase == null) {
            throw new IllegalArgumentException("the key is encrypted, and needs a passphrase");
        }
        byte[] utf8 = utf8(passphrase);
        byte[] key = derive.apply(utf8);
        try {
            Cipher cipher = Cipher.getInstance(cbc.name + "/CBC/PKCS5Padding");
            cipher.init(mode, new SecretKeySpec(key, cbc.name),
                    new IvParameterSpec(octets(encryption.get(1))));
            return cipher.doFinal(text);
        } catch (BadPaddingException | IllegalBlockSizeException e) {
            throw new IllegalArgumentException(WRONG_PASSPHRASE, e);
        } catch (GeneralSecurityException e) {
            throw new ProviderException(e);
        } finally {
            Arrays.clear(key);
            Arrays.clear(utf8);
        }
    }

    private static byte[] utf8(char[] passphrase) {
        try {
            return Strings.toUTF8ByteArray(passphrase);
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException("the passphrase is not valid Unicode", e);
        }
    }

    static byte[] decrypt(ASN1Encodable algorithm, byte[] ciphertext, char[] passphrase) {
        return run(Cipher.DECRYPT_MODE, algorithm, passphrase, ciphertext);
    }

    static byte[] encrypt(byte[] plain, char[] passphrase) {
        if (passphrase.length == 0) {
            throw new IllegalArgumentException("an empty passphrase protects nothing");
        }
        var random = new SecureRandom();
        byte[] salt = new byte[16];
        byte[] iv = new byte[16];
        random.nextBytes(salt);
        random.nextBytes(iv);
        var costs = sequence(new DEROctetString(salt), new ASN1Integer(1 << 14),
                new ASN1Integer(8), new ASN1Integer(5));
        var algorithm = sequence(PKCSObjectIdentifiers.id_PBES2, sequence(
                sequence(SCRYPT, costs),
                sequence(NISTObjectIdentifiers.id_aes256_CBC, new DEROctetString(iv))));
        byte[] ciphertext = run(Cipher.ENCRYPT_MODE, algorithm, passphrase, plain);
        return Asn1.encode(sequence(algorithm, new DEROctetString(ciphertext)));
    }
}
