package tercel;

import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** A caller's random source, for the one request that a call of the C library makes of it. */
final class Randomness {
    private final SecureRandom source;
    private byte[] drawn = {};
    private Throwable failure;

    private Randomness(SecureRandom source) {
        this.source = source;
    }

    /** Makes a call and checks its result. A null source is the operating system's. */
    static void use(SecureRandom source, ToIntFunction<Randomness> call) {
        Randomness random = source == null ? null : new Randomness(source);
        int result = call.applyAsInt(random);
        if (random != null) {
            Arrays.fill(random.drawn, (byte) 0);
            if (random.failure != null) {
                throw new ProviderException(Native.resultText(result), random.failure);
            }
        }
        Native.check(result);
    }

    /** Called from C, which must return to wipe its secrets, so a failure gives null. */
    byte[] draw(int length) {
        try {
            drawn = new byte[length];
            source.nextBytes(drawn);
            return drawn;
        } catch (RuntimeException | Error e) {
            failure = e;
            return null;
        }
    }
}
