package tercel;

import java.security.spec.AlgorithmParameterSpec;
import java.util.Objects;

/**
 * How to sign or verify. It never changes. An option that the key's scheme lacks is an error, and
 * so is, in verification, one that says how a signature is made.
 */
public final class Options implements AlgorithmParameterSpec {
    /** The key's own form: padded for FN-DSA and under a padded OID, and otherwise compressed. */
    public static final Options DEFAULT = new Options(null, Input.MESSAGE, new byte[0], 0);

    private static final int PARALLEL_GENERATOR = 1;
    private static final int PLAIN_SAMPLER = 2;
    private static final int ENGINES = 0x1C;

    /**
     * A way of sampling a signature. Every verifier accepts the signatures of each. Falcon's
     * default is ROUNDING. FN-DSA's is REFERENCE, and deterministic Falcon has no other.
     */
    public enum Engine {
        ROUNDING(0x10), REFERENCE(0x8), FIXED_POINT(0x4);

        final int flag;

        Engine(int flag) {
            this.flag = flag;
        }
    }

    /**
     * An encoding of a signature. The last two are for verification: ANY accepts each of the
     * scheme's forms, and COMPRESSED_OR_PADDED accepts exactly what PQClean does.
     */
    public enum Form {
        COMPRESSED(1), PADDED(2), CT(3), ANY(4), COMPRESSED_OR_PADDED(5);

        final int number;

        Form(int number) {
            this.number = number;
        }
    }

    /** What the bytes given as the message are: itself or, for FN-DSA, its digest or its μ. */
    public enum Input {
        MESSAGE(0), SHA_256(1), SHA_384(2), SHA_512(3), SHA_512_256(6), SHA3_256(8), SHA3_384(9),
        SHA3_512(10), SHAKE128(11), SHAKE256(12), MU(0x100);

        final int number;

        Input(int number) {
            this.number = number;
        }
    }

    final Form form;
    final Input input;
    final byte[] context;
    final int flags;

    private Options(Form form, Input input, byte[] context, int flags) {
        this.form = form;
        this.input = input;
        this.context = context;
        this.flags = flags;
    }

    /** Signs in this form, and accepts only this form. */
    public Options withForm(Form newForm) {
        return new Options(Objects.requireNonNull(newForm), input, context, flags);
    }

    /** Signs with this engine. */
    public Options withEngine(Engine engine) {
        return new Options(form, input, context, flags & ~ENGINES | engine.flag);
    }

    /** The flag of the engine that is named, or 0. */
    int engineFlag() {
        return flags & ENGINES;
    }

    /** FN-DSA: takes a digest or μ in place of the message. */
    public Options withInput(Input newInput) {
        return new Options(form, Objects.requireNonNull(newInput), context, flags);
    }

    /** FN-DSA: binds the signature to up to 255 bytes. */
    public Options withContext(byte[] newContext) {
        return new Options(form, input, newContext.clone(), flags);
    }

    /** FN-DSA: signs faster. The signature verifies everywhere, but is not the known answer. */
    public Options withParallelGenerator() {
        return new Options(form, input, context, flags | PARALLEL_GENERATOR);
    }

    /** Has SamplerZ judge every trial exactly: the same bytes, more slowly. */
    public Options withPlainSampler() {
        return new Options(form, input, context, flags | PLAIN_SAMPLER);
    }
}
