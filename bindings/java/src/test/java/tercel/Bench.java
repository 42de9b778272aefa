package tercel;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** Prints how many times as fast as Bouncy Castle the provider is, with keys not prepared. */
public final class Bench {
    private static final byte[] MESSAGE = new byte[32];
    private static final int WARMING_ROUNDS = 100;
    private static final int ROUNDS = 41;

    private Bench() {}

    private record Side(Signature engine, PrivateKey privateKey, PublicKey publicKey) {
        static Side of(Provider provider, KeyPair pair) throws GeneralSecurityException {
            KeyFactory keys = KeyFactory.getInstance("Falcon", provider);
            return new Side(Signature.getInstance("Falcon", provider),
                    keys.generatePrivate(new PKCS8EncodedKeySpec(pair.getPrivate().getEncoded())),
                    keys.generatePublic(new X509EncodedKeySpec(pair.getPublic().getEncoded())));
        }

        byte[] sign() throws GeneralSecurityException {
            engine.initSign(privateKey);
            engine.update(MESSAGE);
            return engine.sign();
        }

        boolean verify(byte[] signature) throws GeneralSecurityException {
            engine.initVerify(publicKey);
            engine.update(MESSAGE);
            return engine.verify(signature);
        }
    }

    /** Microseconds for a call, over 20 ms. */
    private static double time(Callable<Boolean> call) throws Exception {
        long start = System.nanoTime();
        int calls = 0;
        for (; System.nanoTime() - start < 20_000_000; calls++) {
            if (!call.call()) {
                throw new IllegalStateException("a timed call failed");
            }
        }
        return (System.nanoTime() - start) / 1e3 / calls;
    }

    private static void compare(String name, Callable<Boolean> ours, Callable<Boolean> theirs)
            throws Exception {
        double[] own = new double[ROUNDS];
        double[] peer = new double[ROUNDS];
        for (int round = -WARMING_ROUNDS; round < ROUNDS; round++) {
            own[Math.max(round, 0)] = time(ours);
            peer[Math.max(round, 0)] = time(theirs);
        }
        Arrays.sort(own);
        Arrays.sort(peer);
        System.out.printf(Locale.ROOT, "%1$s\t%2$.1f%n%1$s.us\t%3$.1f%n%1$s.bc-us\t%4$.1f%n",
                "java.falcon-512." + name, peer[ROUNDS / 2] / own[ROUNDS / 2], own[ROUNDS / 2],
                peer[ROUNDS / 2]);
    }

    public static void main(String[] unused) throws Exception {
        Provider provider = new TercelProvider();
        KeyPair pair = KeyPairGenerator.getInstance("Falcon-512", provider).generateKeyPair();
        Side ours = Side.of(provider, pair);
        Side theirs = Side.of(new BouncyCastlePQCProvider(), pair);
        byte[] signature = ours.sign();
        compare("verify", () -> ours.verify(signature), () -> theirs.verify(signature));
        compare("sign", () -> ours.sign().length > 0, () -> theirs.sign().length > 0);
    }
}
