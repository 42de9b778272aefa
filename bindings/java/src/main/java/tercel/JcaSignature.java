package tercel;

import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.spec.AlgorithmParameterSpec;

/** Signing streams the message. Verification has to hold it until the signature comes. */
final class JcaSignature extends SignatureSpi {
    private final JcaAlgorithm algorithm;
    private final HeldMessage held = new HeldMessage();
    private Options options = Options.DEFAULT;
    private TercelPrivateKey privateKey;
    private TercelPublicKey publicKey;
    private SecureRandom random;
    private Signer signer;

    /** Whether a piece of the message was refused, so that no result may be given for it. */
    private boolean incomplete;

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
        reset();
    }

    @Override
    protected void engineInitVerify(PublicKey key) throws InvalidKeyException {
        publicKey = algorithm.publicKey(key);
        privateKey = null;
        reset();
    }

    private void reset() {
        if (signer != null) {
            signer.close();
        }
        signer = null;
        incomplete = false;
        held.clear();
    }

    /** It starts late, since the parameters may be set after the key. */
    private Signer signer() {
        if (signer == null) {
            signer = privateKey.signer(options(), random);
        }
        return signer;
    }

    @Override
    protected void engineUpdate(byte data) throws SignatureException {
        engineUpdate(new byte[] {data}, 0, 1);
    }

    @Override
    protected void engineUpdate(byte[] data, int offset, int length) throws SignatureException {
        checkComplete();
        incomplete = true;
        try {
            if (privateKey != null) {
                signer().write(data, offset, length);
            } else {
                held.add(data, offset, length);
            }
        } catch (IllegalArgumentException | IllegalStateException | GeneralSecurityException e) {
            throw new SignatureException(e.getMessage(), e);
        } catch (IOException e) {
            throw notHeld(e);
        }
        incomplete = false;
    }

    private static SignatureException notHeld(IOException cause) {
        return new SignatureException(
                "a long message could not wait in a temporary file: " + cause, cause);
    }

    private void checkComplete() throws SignatureException {
        if (incomplete) {
            throw new SignatureException("an earlier update failed");
        }
    }

    private Options options() {
        return algorithm.padded() && options.form == null
                ? options.withForm(Options.Form.PADDED) : options;
    }

    @Override
    protected byte[] engineSign() throws SignatureException {
        try {
            checkComplete();
            return signer().finish();
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new SignatureException(e.getMessage(), e);
        } finally {
            reset();
        }
    }

    @Override
    protected boolean engineVerify(byte[] signature) throws SignatureException {
        try {
            checkComplete();
            return held.verify(publicKey, signature, options());
        } catch (IllegalArgumentException | GeneralSecurityException e) {
            throw new SignatureException(e.getMessage(), e);
        } catch (IOException e) {
            throw notHeld(e);
        } finally {
            reset();
        }
    }

    @Override
    protected void engineSetParameter(AlgorithmParameterSpec parameters)
            throws InvalidAlgorithmParameterException {
        if (parameters != null && !(parameters instanceof Options)) {
            throw new InvalidAlgorithmParameterException("expected tercel.Options");
        }
        if (signer != null) {
            throw new InvalidAlgorithmParameterException("set the options before the first update");
        }
        options = parameters == null ? Options.DEFAULT : (Options) parameters;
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
