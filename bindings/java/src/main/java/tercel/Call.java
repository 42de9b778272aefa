package tercel;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The native memory and the random source of one call of the library. */
@SuppressWarnings("restricted")
final class Call {
    private static final int ALIGNMENT = 64;
    private static final int SLAB_BYTES = 8192; // all that a short verification takes
    private static final ThreadLocal<Call> DRAWING = new ThreadLocal<>();
    private static final MemorySegment FILL = Library.invoke(() -> {
        var descriptor = Library.descriptor("i p pz");
        MethodHandle fill =
                MethodHandles.lookup().findStatic(Call.class, "fill", descriptor.toMethodType());
        return Linker.nativeLinker().upcallStub(fill, descriptor, Arena.global());
    });

    private final Arena arena = Arena.ofConfined();
    private final MemorySegment slab = arena.allocate(SLAB_BYTES, ALIGNMENT);
    private final List<Runnable> endings = new ArrayList<>();
    private long used;
    private SecureRandom random;
    private Throwable randomFailure;

    private Call() {}

    /** What a call does with its memory. */
    interface Body<T> {
        T run(Call call) throws Throwable;
    }

    /** Runs the body, then wipes its secrets and frees its memory. */
    static <T> T run(Body<T> body) {
        Call call = new Call();
        try {
            return Library.invoke(() -> body.run(call));
        } catch (ProviderException e) {
            throw call.randomFailure == null
                    ? e : new ProviderException(e.getMessage(), call.randomFailure);
        } finally {
            if (call.random != null) {
                DRAWING.remove();
            }
            call.endings.forEach(Runnable::run);
            call.arena.close();
        }
    }

    MemorySegment room(long size) {
        if (size > SLAB_BYTES - used) {
            return arena.allocate(size, ALIGNMENT);
        }
        MemorySegment part = slab.asSlice(used, size);
        used += (size + ALIGNMENT - 1) & -ALIGNMENT;
        return part;
    }

    MemorySegment put(byte[] data) {
        MemorySegment memory = room(data.length);
        MemorySegment.copy(data, 0, memory, JAVA_BYTE, 0, data.length);
        return memory;
    }

    MemorySegment secret(MemorySegment memory) {
        endings.add(() -> memory.fill((byte) 0));
        return memory;
    }

    /** Keeps a key whole, and its memory allocated, until this call ends. */
    Secret borrow(Secret secret) {
        endings.add(secret.borrow()::release);
        return secret;
    }

    /**
     * Writes C structures whose fields each fill, or begin, eight bytes. A field is a pointer, a
     * size_t as a Long, an int32_t as an Integer, a bool, or two int32_t as an array.
     */
    MemorySegment struct(Object... fields) {
        MemorySegment memory = room((long) Long.BYTES * fields.length);
        for (int i = 0; i < fields.length; i++) {
            long offset = (long) Long.BYTES * i;
            switch (fields[i]) {
                case MemorySegment pointer -> memory.set(ADDRESS, offset, pointer);
                case Long size -> memory.set(JAVA_LONG, offset, size);
                case Integer number -> memory.set(JAVA_INT, offset, number);
                case Boolean flag -> memory.set(JAVA_BYTE, offset, (byte) (flag ? 1 : 0));
                case int[] pair -> MemorySegment.copy(pair, 0, memory, JAVA_INT, offset, 2);
                default -> throw new AssertionError(fields[i].getClass());
            }
        }
        return memory;
    }

    /** A tercel_private_key or tercel_public_key. */
    MemorySegment key(Scheme scheme, MemorySegment data, boolean prepared) {
        return struct(scheme.number, data, data.byteSize(), prepared);
    }

    /** Verification drops the flags, which only say how a signature is made. */
    MemorySegment options(Options options, TercelPublicKey key, boolean signing) {
        Options.Form own = key.padded ? Options.Form.PADDED : key.scheme().defaultForm;
        int[] formAndInput = {(options.form == null ? own : options.form).number,
            options.input.number};
        MemorySegment context =
                options.context.length == 0 ? MemorySegment.NULL : put(options.context);
        return struct(formAndInput, context, context.byteSize(), signing ? options.flags : 0);
    }

    /** A tercel_random, or for null, the operating system's source. */
    MemorySegment random(SecureRandom source) {
        if (source == null) {
            return MemorySegment.NULL;
        }
        random = source;
        DRAWING.set(this);
        return struct(FILL, MemorySegment.NULL);
    }

    /** An exception that left an upcall would end the JVM. */
    private static int fill(MemorySegment state, MemorySegment out, long length) {
        Call call = DRAWING.get();
        try {
            byte[] bytes = new byte[(int) length];
            call.random.nextBytes(bytes);
            MemorySegment.copy(bytes, 0, out.reinterpret(length), JAVA_BYTE, 0, bytes.length);
            Arrays.fill(bytes, (byte) 0);
            return 0;
        } catch (Throwable e) {
            call.randomFailure = e;
            return 1;
        }
    }
}
