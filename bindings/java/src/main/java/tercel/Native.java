package tercel;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProviderException;

/** The JNI library, whose source is in bindings/java/native. An int is a tercel_result. */
@SuppressWarnings("restricted")
final class Native {
    static final int OUT_OF_MEMORY = -1;
    static final int FAULT = 19;

    private static final int SIGNATURE_INVALID = 1;
    private static final int SIGNATURE_MALFORMED = 2;
    private static final int RANDOM_FAILED = 15;
    private static final int SIGNATURE_FORM = 23;

    static {
        load();
    }

    private Native() {}

    static native String resultText(int result);

    static native int size(int scheme, int kind);

    static native long allocate(int length);

    static native void wipeAndFree(long address, int length);

    static native void read(long address, byte[] to);

    static native void write(long address, byte[] from);

    static native int keygen(
            long secret, byte[] publicKey, int scheme, byte[] seed, Randomness random);

    static native int derivePublicKey(byte[] publicKey, int scheme, long secret, int length);

    static native int preparePrivateKey(
            long memory, int memoryLength, int scheme, long secret, int length, int engineFlag);

    static native int preparePublicKey(byte[] prepared, int scheme, byte[] encoded);

    static native void sign(Request request, Randomness random);

    static native int verify(Request request);

    static native int batch(Request[] requests, boolean signing);

    static native int streamSize(boolean signing);

    static native int signStart(long stream, Request request, Randomness random);

    static native void signFinish(long stream, int scheme, Request request);

    static native long verifyStart(Request request);

    static native int verifyFinish(long stream);

    static native int update(long stream, boolean signing, byte[] data, int offset, int length);

    static native int formOf(int scheme, byte[] signature);

    static native void convert(Request request);

    static void check(int result) {
        check(result, "");
    }

    static void check(int result, String prefix) {
        if (result == OUT_OF_MEMORY) {
            throw new OutOfMemoryError("Tercel could not allocate native memory");
        } else if (result == RANDOM_FAILED || result == FAULT) {
            throw new ProviderException(prefix + resultText(result));
        } else if (result != 0) {
            throw new IllegalArgumentException(prefix + resultText(result));
        }
    }

    /** False for a fault of the signature's. Any other error is thrown. */
    static boolean isValid(int result, String prefix) {
        if (result == SIGNATURE_INVALID || result == SIGNATURE_MALFORMED
                || result == SIGNATURE_FORM) {
            return false;
        }
        check(result, prefix);
        return true;
    }

    private static void load() {
        String given = System.getProperty("tercel.library");
        if (given != null) {
            System.load(Path.of(given).toAbsolutePath().toString());
            return;
        }
        String name = System.mapLibraryName("tercel_jni");
        String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
        String resource = "native/" + processor + "/" + name;
        try (InputStream packed = Native.class.getResourceAsStream(resource)) {
            if (packed == null) {
                throw new IOException("this jar was built for other platforms");
            }
            Path file = Files.createTempFile(null, name); // only its owner may write it
            try {
                try (OutputStream out = Files.newOutputStream(file)) {
                    packed.transferTo(out);
                }
                System.load(file.toAbsolutePath().toString());
            } finally {
                if (!file.toFile().delete()) {
                    file.toFile().deleteOnExit();
                }
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new UnsatisfiedLinkError("cannot load " + resource + " (" + e.getMessage()
                    + "); set the property tercel.library to the path of a copy of " + name);
        }
    }
}
