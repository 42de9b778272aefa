package tercel;

import java.io.ByteArrayOutputStream;
import java.security.AlgorithmParameters;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.spec.AlgorithmParameterSpec;

/** It holds the message: Falcon hashes the signature's nonce first, and JCA gives that last. */
final class JcaSignature extends SignatureSpi {
    private final JcaAlgorithm algorithm;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private Options options = Options.DEFAULT;
    private TercelPrivateKey privateKey;
    private TercelPublicKey publicKey;
    private SecureRandom random;

    JcaSignature(JcaAlgorithm algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    protected void engineInitSign(PrivateKey key) throws InvalidKeyException {
        engineInitSign(key, null);
    }

    @Override
    protected void engineInitSign(PrivateKey key, SecureRandom source) throws InvalidKeyException {
        privateKey = algorithm.privateKey(key);
        random = source;
        message.reset();
    }

    @Override
    protected void engineInitVerify(PublicKey key) throws InvalidKeyException {
        publicKey = algorithm.publicKey(key);
        privateKey = null;
        message.reset();
    }

    @Override
    protected void engineUpdate(byte data) {
        message.write(data);
    }

    @Override
    protected void engineUpdate(byte[] data, int offset, int length) {
        message.write(data, offset, length);
    }

    private byte[] takeMessage() {
        byte[] whole = message.toByteArray();
        message.reset();
        return whole;
    }

    private Options options() {
        return algorithm.padded() && options.form == null
                ? options.withForm(Options.Form.PADDED) : options;
    }

    @Override
    protected byte[] engineSign() throws SignatureException {
        try {
            return privateKey.sign(takeMessage(), options(), random);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new SignatureException(e.getMessage(), e);
        }
    }

    @Override
    protected boolean engineVerify(byte[] signature) throws SignatureException {
        try {
            return publicKey.verify(signature, takeMessage(), options());
        } catch (IllegalArgumentException e) {
            throw new SignatureException(e.getMessage(), e);
        }
    }

    @Override
    protected void engineSetParameter(AlgorithmParameterSpec parameters)
            throws InvalidAlgorithmParameterException {
        options = switch (parameters) {
            case null -> Options.DEFAULT;
            case Options given -> given;
            default -> throw new InvalidAlgorithmParameterException("expected tercel.Options");
        };
    }

    @Override
    @Deprecated
    protected void engineSetParameter(String name, Object value) {
        throw new InvalidParameterException("give tercel.Options instead");
    }

    @Override
    protected AlgorithmParameters engineGetParameters() {
        return null;
    }

    @Override
    @Deprecated
    protected Object engineGetParameter(String name) {
        throw new InvalidParameterException("there are no named parameters");
    }
}
