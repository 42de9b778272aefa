package tercel;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProviderException;
import java.util.Arrays;

/** The C library's functions. Its size_t is taken to have 64 bits. */
@SuppressWarnings("restricted")
final class Library {
    static final int SIGNATURE_INVALID = 1;
    static final int SIGNATURE_MALFORMED = 2;
    static final int RANDOM_FAILED = 15;
    static final int FAULT = 19;

    private static final SymbolLookup SYMBOLS = load();

    // The result and then the parameters: p is a pointer, z a size_t and i an int32_t.
    static final MethodHandle RESULT_TEXT = function("result_text", "p i");
    static final MethodHandle SCHEME_NAME = function("scheme_name", "p i");
    static final MethodHandle SIZE = function("size", "z i i");
    static final MethodHandle SIGNATURE_SIZE = function("signature_size", "z i i");
    static final MethodHandle KEYGEN = function("keygen", "i pz pz i p pz");
    static final MethodHandle KEYGEN_FROM_SEED = function("keygen_from_seed", "i pz pz i pz pz");
    static final MethodHandle DERIVE_PUBLIC_KEY = function("derive_public_key", "i pz p pz");
    static final MethodHandle PREPARE_PRIVATE = function("prepare_private_key", "i p pz p pz");
    static final MethodHandle PREPARE_PUBLIC = function("prepare_public_key", "i p pz p");
    static final MethodHandle SIGN = function("sign", "i pz p p pz p p pz");
    static final MethodHandle SIGN_BATCH = function("sign_batch", "i pz p pz");
    static final MethodHandle VERIFY = function("verify", "i pz p pz p pz");
    static final MethodHandle VERIFY_BATCH = function("verify_batch", "i pz pz");

    private Library() {}

    /** A call of a method handle, which declares Throwable but throws nothing checked. */
    interface Invocation<T> {
        T run() throws Throwable;
    }

    static <T> T invoke(Invocation<T> invocation) {
        try {
            return invocation.run();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static String text(MemorySegment pointer) {
        return pointer.reinterpret(Integer.MAX_VALUE).getString(0);
    }

    static void check(int result) {
        check(result, "");
    }

    static void check(int result, String prefix) {
        if (result != 0) {
            String text = prefix + text(invoke(() -> (MemorySegment) RESULT_TEXT.invoke(result)));
            throw result == RANDOM_FAILED || result == FAULT
                    ? new ProviderException(text) : new IllegalArgumentException(text);
        }
    }

    static boolean isValid(int result, String prefix) {
        if (result == SIGNATURE_INVALID || result == SIGNATURE_MALFORMED) {
            return false;
        }
        check(result, prefix);
        return true;
    }

    static FunctionDescriptor descriptor(String types) {
        MemoryLayout[] all = types.replace(" ", "").chars()
                .mapToObj(type -> type == 'p' ? ADDRESS : type == 'z' ? JAVA_LONG : JAVA_INT)
                .toArray(MemoryLayout[]::new);
        return FunctionDescriptor.of(all[0], Arrays.copyOfRange(all, 1, all.length));
    }

    private static MethodHandle function(String name, String types) {
        MemorySegment symbol = SYMBOLS.find("tercel_" + name).orElseThrow();
        return Linker.nativeLinker().downcallHandle(symbol, descriptor(types));
    }

    private static SymbolLookup load() {
        if (ADDRESS.byteSize() != Long.BYTES) {
            throw new UnsatisfiedLinkError("Tercel needs a 64-bit JVM");
        }
        String given = System.getProperty("tercel.library");
        if (given != null) {
            return SymbolLookup.libraryLookup(Path.of(given), Arena.global());
        }
        String name = System.mapLibraryName("tercel");
        String resource = "native/" + System.getProperty("os.arch") + "/" + name;
        try (InputStream packed = Library.class.getResourceAsStream(resource)) {
            if (packed == null) {
                throw new IOException("this jar was built for another platform");
            }
            Path file = Files.createTempFile(null, name); // only its owner may write it
            try {
                try (OutputStream out = Files.newOutputStream(file)) {
                    packed.transferTo(out);
                }
                return SymbolLookup.libraryLookup(file, Arena.global());
            } finally {
                if (!file.toFile().delete()) {
                    file.toFile().deleteOnExit();
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new UnsatisfiedLinkError("cannot load " + resource + " (" + e.getMessage()
                    + "); set the property tercel.library to the path of an installed " + name);
        }
    }
}
