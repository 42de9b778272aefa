package tercel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import tercel.Scheme.Size;

/** Many items at once, in the lanes of one core. They may differ in key, scheme and options. */
public final class Batch {
    private static final int ITEMS_PER_CALL = 256;
    private static final int SIGN_ITEM_BYTES = 64;
    private static final int VERIFY_ITEM_BYTES = 56;

    private Batch() {}

    /** A message to sign. */
    public record SignItem(TercelPrivateKey key, byte[] message, Options options) {
        /** Takes {@link Options#DEFAULT}. */
        public SignItem(TercelPrivateKey key, byte[] message) {
            this(key, message, Options.DEFAULT);
        }
    }

    /** A signature to verify. */
    public record VerifyItem(
            TercelPublicKey key, byte[] signature, byte[] message, Options options) {
        /** Takes {@link Options#DEFAULT}. */
        public VerifyItem(TercelPublicKey key, byte[] signature, byte[] message) {
            this(key, signature, message, Options.DEFAULT);
        }
    }

    /** Gives what {@link TercelPrivateKey#sign} would for each item. */
    public static List<byte[]> sign(List<SignItem> items) {
        return inParts(items, Batch::signPart);
    }

    /** Gives what {@link TercelPublicKey#verify} would for each item. */
    public static List<Boolean> verify(List<VerifyItem> items) {
        return inParts(items, Batch::verifyPart);
    }

    private interface Step<T, R> {
        void run(Call call, List<T> part, List<R> results) throws Throwable;
    }

    private static <T, R> List<R> inParts(List<T> items, Step<T, R> step) {
        List<R> results = new ArrayList<>();
        for (int first = 0; first < items.size(); first += ITEMS_PER_CALL) {
            List<T> part = List.copyOf(
                    items.subList(first, Math.min(items.size(), first + ITEMS_PER_CALL)));
            Call.run(call -> {
                step.run(call, part, results);
                Reference.reachabilityFence(part);
                return null;
            });
        }
        return results;
    }

    private static String next(List<?> results) {
        return "item " + results.size() + ": ";
    }

    private static void signPart(Call call, List<SignItem> part, List<byte[]> results)
            throws Throwable {
        long capacity = Scheme.largest(Size.SIGNATURE);
        MemorySegment out = call.room(capacity * part.size());
        List<Object> fields = new ArrayList<>();
        for (int i = 0; i < part.size(); i++) {
            SignItem item = part.get(i);
            Collections.addAll(fields, out.asSlice(i * capacity), capacity, item.key.view(call),
                    call.put(item.message), (long) item.message.length,
                    call.options(item.options, item.key.publicKey(), true), 0L, Library.FAULT);
        }
        MemorySegment batch = call.struct(fields.toArray());
        MemorySegment work = call.room(Scheme.largest(Size.SIGN_BATCH_WORK));
        Library.SIGN_BATCH.invoke(batch, part.size(), MemorySegment.NULL, work, work.byteSize());
        for (int i = 0; i < part.size(); i++) {
            long end = (i + 1L) * SIGN_ITEM_BYTES; // the last fields are the length and the result
            Library.check(batch.get(JAVA_INT, end - 8), next(results));
            long length = batch.get(JAVA_LONG, end - 16);
            results.add(out.asSlice(i * capacity, length).toArray(JAVA_BYTE));
        }
    }

    private static void verifyPart(Call call, List<VerifyItem> part, List<Boolean> results)
            throws Throwable {
        List<Object> fields = new ArrayList<>();
        for (VerifyItem item : part) {
            Collections.addAll(fields, call.put(item.signature), (long) item.signature.length,
                    item.key.view(call), call.put(item.message), (long) item.message.length,
                    call.options(item.options, item.key, false), Library.FAULT);
        }
        MemorySegment batch = call.struct(fields.toArray());
        MemorySegment work = call.room(Scheme.largest(Size.VERIFY_BATCH_WORK));
        Library.VERIFY_BATCH.invoke(batch, part.size(), work, work.byteSize());
        for (int i = 0; i < part.size(); i++) {
            int result = batch.get(JAVA_INT, (i + 1L) * VERIFY_ITEM_BYTES - 8);
            results.add(Library.isValid(result, next(results)));
        }
    }
}
