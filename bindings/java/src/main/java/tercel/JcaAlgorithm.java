package tercel;

import java.security.InvalidKeyException;
import java.security.Key;
import java.util.function.Function;
import org.bouncycastle.util.Arrays;

/** What one of the provider's names stands for. A null scheme is Falcon at either size. */
record JcaAlgorithm(Scheme scheme, boolean padded) {
    boolean covers(Scheme other) {
        return scheme == null ? KeyStructures.hasOid(other) : scheme == other;
    }

    TercelPublicKey publicKey(Key key) throws InvalidKeyException {
        TercelPublicKey own =
                key instanceof TercelPublicKey same ? same : parse(key, TercelPublicKey::parse);
        check(own.scheme());
        return own;
    }

    TercelPrivateKey privateKey(Key key) throws InvalidKeyException {
        TercelPrivateKey own =
                key instanceof TercelPrivateKey same ? same : parse(key, TercelPrivateKey::parse);
        check(own.scheme());
        if (own.isDestroyed()) {
            throw new InvalidKeyException("the key was destroyed");
        }
        return own;
    }

    private void check(Scheme found) throws InvalidKeyException {
        if (!covers(found)) {
            throw new InvalidKeyException(
                    "expected a " + (scheme == null ? "Falcon" : scheme) + " key, not " + found);
        }
    }

    /** Takes another provider's key by its encoding, which is not cleared: it may be the key's. */
    private static <T> T parse(Key key, Function<byte[], T> parser) throws InvalidKeyException {
        byte[] encoded = key == null ? null : key.getEncoded();
        if (Arrays.isNullOrEmpty(encoded)) {
            throw new InvalidKeyException("the key is null, or has no encoding");
        }
        try {
            return parser.apply(encoded);
        } catch (IllegalArgumentException e) {
            throw new InvalidKeyException(e.getMessage(), e);
        }
    }
}
