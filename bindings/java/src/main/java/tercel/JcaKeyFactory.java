package tercel;

import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactorySpi;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.util.Arrays;

/** Its specs also carry the labelled keys of the schemes that have no OID. */
final class JcaKeyFactory extends KeyFactorySpi {
    private final JcaAlgorithm algorithm;

    JcaKeyFactory(JcaAlgorithm algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    protected PublicKey engineGeneratePublic(KeySpec spec) throws InvalidKeySpecException {
        if (!(spec instanceof X509EncodedKeySpec encoded)) {
            throw new InvalidKeySpecException("expected an X509EncodedKeySpec");
        }
        try {
            return algorithm.publicKey(TercelPublicKey.parse(encoded.getEncoded()));
        } catch (InvalidKeyException | IllegalArgumentException e) {
            throw new InvalidKeySpecException(e.getMessage(), e);
        }
    }

    @Override
    protected PrivateKey engineGeneratePrivate(KeySpec spec) throws InvalidKeySpecException {
        if (!(spec instanceof PKCS8EncodedKeySpec encoded)) {
            throw new InvalidKeySpecException("expected a PKCS8EncodedKeySpec");
        }
        byte[] der = encoded.getEncoded();
        try {
            return algorithm.privateKey(TercelPrivateKey.parse(der));
        } catch (InvalidKeyException | IllegalArgumentException e) {
            throw new InvalidKeySpecException(e.getMessage(), e);
        } finally {
            Arrays.clear(der);
        }
    }

    @Override
    protected <T extends KeySpec> T engineGetKeySpec(Key key, Class<T> type)
            throws InvalidKeySpecException {
        try {
            byte[] der = engineTranslateKey(key).getEncoded();
            KeySpec spec = key instanceof PrivateKey
                    ? new PKCS8EncodedKeySpec(der) : new X509EncodedKeySpec(der);
            Arrays.clear(der);
            return type.cast(spec);
        } catch (InvalidKeyException | ClassCastException e) {
            throw new InvalidKeySpecException(e.getMessage(), e);
        }
    }

    @Override
    protected Key engineTranslateKey(Key key) throws InvalidKeyException {
        return key instanceof PrivateKey ? algorithm.privateKey(key) : algorithm.publicKey(key);
    }
}
