import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Signature;
import java.util.ServiceLoader;

/** Signs and verifies with the installed provider. */
public final class Check {
    private Check() {}

    public static void main(String[] unused) throws Exception {
        Provider provider = ServiceLoader.load(Provider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> found.getName().equals("Tercel")).findFirst().orElseThrow();
        KeyPair pair = KeyPairGenerator.getInstance("Falcon", provider).generateKeyPair();
        Signature engine = Signature.getInstance("Falcon", provider);
        engine.initSign(pair.getPrivate());
        engine.update((byte) 1);
        byte[] signature = engine.sign();
        engine.initVerify(pair.getPublic());
        engine.update((byte) 1);
        if (!engine.verify(signature) || engine.verify(signature)) {
            throw new AssertionError("a wrong verdict");
        }
    }
}
