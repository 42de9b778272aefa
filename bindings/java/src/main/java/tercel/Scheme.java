package tercel;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A scheme at one size. The FN-DSA ones are provisional, and not FIPS 206. */
public final class Scheme {
    /** tercel_size_kind, in its order from 1. */
    enum Size {
        PUBLIC_KEY, PRIVATE_KEY, SIGNATURE, PREPARED_PUBLIC_KEY, PREPARED_PRIVATE_KEY
    }

    private static final int LONGEST_NAME = 31;

    final int number;
    final int logDegree;
    final Options.Form defaultForm;
    final boolean deterministic;
    private final String name;

    Scheme(int number, String name, int logDegree, Options.Form form, boolean deterministic) {
        this.number = number;
        this.name = name;
        this.logDegree = logDegree;
        this.defaultForm = form;
        this.deterministic = deterministic;
    }

    /** Lists every scheme. */
    public static List<Scheme> all() {
        return Tables.SCHEMES;
    }

    /** Finds a scheme by a name such as "falcon-512", in either case. */
    public static Scheme named(String name) {
        // A long name may be a seed or a key, given in the wrong place.
        return all().stream().filter(scheme -> scheme.name.equalsIgnoreCase(name)).findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown scheme"
                        + (name.length() <= LONGEST_NAME ? " " + name : "") + ": use one of "
                        + all()));
    }

    int size(Size kind) {
        return Native.size(number, kind.ordinal() + 1);
    }

    /** Refuses a raw key that is one byte short, as Bouncy Castle's are. */
    void checkHasHeader(byte[] raw, Size kind) {
        if (raw.length == size(kind) - 1) {
            int header = (kind == Size.PRIVATE_KEY ? 0x50 : 0) + logDegree;
            throw new IllegalArgumentException(
                    "the key lacks its header: put the byte 0x%02x before it".formatted(header));
        }
    }

    /** Gives the form of a well-formed signature, without verifying it. */
    public Options.Form formOf(byte[] signature) {
        int form = Native.formOf(number, Objects.requireNonNull(signature));
        Native.check(Math.max(0, -form));
        return Arrays.stream(Options.Form.values()).filter(known -> known.number == form)
                .findFirst().orElseThrow();
    }

    /** Gives the same signature in another form, without verifying it. */
    public byte[] convert(byte[] signature, Options.Form form) {
        Request request = new Request(this);
        request.signature = Objects.requireNonNull(signature);
        request.form = form.number;
        Native.convert(request);
        return request.made("");
    }

    /** Gives the scheme's name. */
    @Override
    public String toString() {
        return name;
    }
}
