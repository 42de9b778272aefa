package tercel;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A scheme at one size. The FN-DSA ones are provisional, and not FIPS 206. */
public final class Scheme {
    /** tercel_size_kind, in its order from 1. */
    enum Size {
        PUBLIC_KEY, PRIVATE_KEY, SIGNATURE, PREPARED_PUBLIC_KEY, PREPARED_PRIVATE_KEY, KEYGEN_WORK,
        KEY_WORK, SIGN_WORK, SIGN_LOW_MEMORY_WORK, SIGN_PREPARED_WORK, SIGN_BATCH_WORK, VERIFY_WORK,
        VERIFY_BATCH_WORK
    }

    private static final List<Scheme> ALL = Library.invoke(Scheme::list);

    final int number;
    final Options.Form defaultForm;
    private final String name;
    private final long[] sizes = new long[Size.values().length];

    private Scheme(int number, String name) throws Throwable {
        this.number = number;
        this.name = name;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = (long) Library.SIZE.invoke(number, i + 1);
        }
        Options.Form compressed = Options.Form.COMPRESSED;
        boolean hasIt = (long) Library.SIGNATURE_SIZE.invoke(number, compressed.number) != 0;
        defaultForm = hasIt ? compressed : Options.Form.PADDED;
    }

    /** The library's numbers for its schemes fit in a byte. */
    private static List<Scheme> list() throws Throwable {
        List<Scheme> found = new ArrayList<>();
        for (int number = 0; number < 256; number++) {
            MemorySegment name = (MemorySegment) Library.SCHEME_NAME.invoke(number);
            if (name.address() != 0) {
                found.add(new Scheme(number, Library.text(name)));
            }
        }
        return List.copyOf(found);
    }

    /** Lists every scheme. */
    public static List<Scheme> all() {
        return ALL;
    }

    /** Finds a scheme by a name such as "falcon-512", in either case. */
    public static Scheme named(String name) {
        return ALL.stream().filter(scheme -> scheme.name.equalsIgnoreCase(name)).findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "unknown scheme " + name + ": use one of " + ALL));
    }

    long size(Size kind) {
        return sizes[kind.ordinal()];
    }

    static long largest(Size kind) {
        return ALL.stream().mapToLong(scheme -> scheme.size(kind)).max().orElseThrow();
    }

    /** Gives the scheme's name. */
    @Override
    public String toString() {
        return name;
    }
}
