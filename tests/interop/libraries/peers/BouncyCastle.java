import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.FalconParameterSpec;

/** Bouncy Castle as a peer, on DER keys. test_peers.py describes the commands. */
public final class BouncyCastle {
    private static byte[] load(String name) throws Exception {
        return Files.readAllBytes(Path.of(name));
    }

    public static void main(String[] args) throws Exception {
        Provider provider = new BouncyCastlePQCProvider();
        KeyFactory keys = KeyFactory.getInstance("Falcon", provider);
        Signature signature = Signature.getInstance("Falcon", provider);

        if (args[0].equals("keygen")) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("Falcon", provider);
            generator.initialize(FalconParameterSpec.fromName("falcon-" + args[1]));
            KeyPair pair = generator.generateKeyPair();
            Files.write(Path.of("peer.key"), pair.getPrivate().getEncoded());
            Files.write(Path.of("peer.pub"), pair.getPublic().getEncoded());
        } else if (args[0].equals("sign")) {
            signature.initSign(keys.generatePrivate(new PKCS8EncodedKeySpec(load("peer.key"))));
            signature.update(load("message"));
            Files.write(Path.of("message.sig"), signature.sign());
        } else {
            signature.initVerify(keys.generatePublic(new X509EncodedKeySpec(load("peer.pub"))));
            signature.update(load("message"));
            System.out.println(signature.verify(load("message.sig")) ? "valid" : "invalid");
        }
    }
}
