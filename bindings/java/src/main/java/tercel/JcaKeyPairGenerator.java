package tercel;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGeneratorSpi;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.NamedParameterSpec;
import java.util.Optional;
import java.util.function.Predicate;
import org.bouncycastle.pqc.jcajce.spec.FalconParameterSpec;

/** Under the name "Falcon" it makes Falcon-512 keys unless told otherwise. */
final class JcaKeyPairGenerator extends KeyPairGeneratorSpi {
    private final JcaAlgorithm algorithm;
    private Scheme scheme;
    private SecureRandom random;

    JcaKeyPairGenerator(JcaAlgorithm algorithm) {
        this.algorithm = algorithm;
        scheme = find(name -> true).orElseThrow();
    }

    private Optional<Scheme> find(Predicate<String> byName) {
        return Scheme.all().stream().filter(algorithm::covers)
                .filter(found -> byName.test(found.toString())).findFirst();
    }

    @Override
    public void initialize(int degree, SecureRandom source) {
        scheme = find(name -> name.endsWith("-" + degree)).orElseThrow(
                () -> new InvalidParameterException("this algorithm has no size " + degree));
        random = source;
    }

    @Override
    public void initialize(AlgorithmParameterSpec parameters, SecureRandom source)
            throws InvalidAlgorithmParameterException {
        String name = parameters instanceof NamedParameterSpec named ? named.getName()
                : parameters instanceof FalconParameterSpec theirs ? theirs.getName() : null;
        if (name == null) {
            throw new InvalidAlgorithmParameterException(
                    "expected a NamedParameterSpec or a FalconParameterSpec");
        }
        scheme = find(name::equalsIgnoreCase).orElseThrow(
                () -> new InvalidAlgorithmParameterException("this algorithm is not " + name));
        random = source;
    }

    @Override
    public KeyPair generateKeyPair() {
        TercelPrivateKey key = TercelPrivateKey.generate(scheme, null, random, algorithm.padded());
        return new KeyPair(key.publicKey(), key);
    }
}
