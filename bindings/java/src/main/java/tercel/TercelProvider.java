package tercel;

import java.io.Serial;
import java.security.Provider;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The JCA provider "Tercel". It has a KeyPairGenerator, a KeyFactory and a Signature under each
 * scheme's name and OIDs, and under "Falcon" for both of Falcon's sizes.
 */
public final class TercelProvider extends Provider {
    @Serial private static final long serialVersionUID = 1;

    /** Loads the C library. */
    public TercelProvider() {
        super("Tercel", "0.2.0", "Falcon and provisional FN-DSA signatures");
        offer(new JcaAlgorithm(null, false), "FALCON", List.of());
        for (Scheme scheme : Scheme.all()) {
            String name = scheme.toString().toUpperCase(Locale.ROOT);
            offer(new JcaAlgorithm(scheme, false), name, oids(scheme, false));
            if (KeyFiles.hasOid(scheme)) {
                offer(new JcaAlgorithm(scheme, true), name.replace("-", "-PADDED-"),
                        oids(scheme, true));
            }
        }
    }

    private static List<String> oids(Scheme scheme, boolean padded) {
        return KeyFiles.FALCON.stream()
                .filter(known -> known.scheme() == scheme && known.padded() == padded)
                .flatMap(known -> Stream.of(known.oid(), "OID." + known.oid())).toList();
    }

    private void offer(JcaAlgorithm algorithm, String name, List<String> aliases) {
        offer("KeyPairGenerator", name, aliases, () -> new JcaKeyPairGenerator(algorithm));
        offer("KeyFactory", name, aliases, () -> new JcaKeyFactory(algorithm));
        offer("Signature", name, aliases, () -> new JcaSignature(algorithm));
    }

    private void offer(String type, String name, List<String> aliases, Supplier<Object> maker) {
        putService(new Service(this, type, name, "tercel.Jca" + type, aliases, null) {
            @Override
            public Object newInstance(Object parameter) {
                return maker.get();
            }
        });
    }
}
