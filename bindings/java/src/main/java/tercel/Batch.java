package tercel;

import java.security.SignatureException;
import java.util.ArrayList;
import java.util.List;

/** Many items at once, in the lanes of one core. They may differ in key, scheme and options. */
public final class Batch {
    private static final int ITEMS_PER_CALL = 256;
    private static final int BYTES_PER_CALL = 16 << 20;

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
        List<Request> requests = new ArrayList<>();
        List<Secret> borrowed = new ArrayList<>();
        try {
            for (SignItem item : items) {
                Secret secret = item.key.secretFor(item.options);
                long address = secret.borrow();
                borrowed.add(secret);
                requests.add(item.key.request(address, item.message, item.options));
            }
            run(requests, true);
        } finally {
            borrowed.forEach(Secret::release);
        }
        List<byte[]> signatures = new ArrayList<>();
        requests.forEach(request -> signatures.add(request.made(prefix(signatures.size()))));
        return signatures;
    }

    /** Returns only if there is an item and all are valid. The exception names the first fault. */
    public static void verifyAll(List<VerifyItem> items) throws SignatureException {
        List<Request> requests = verified(items);
        if (requests.isEmpty()) {
            throw new SignatureException("there is no signature to verify");
        }
        for (int i = 0; i < requests.size(); i++) {
            int result = requests.get(i).result;
            if (!Native.isValid(result, prefix(i))) {
                throw new SignatureException(prefix(i) + Native.resultText(result));
            }
        }
    }

    /** Gives what {@link TercelPublicKey#verify} would for each item. */
    public static List<Boolean> verify(List<VerifyItem> items) {
        List<Boolean> verdicts = new ArrayList<>();
        for (Request request : verified(items)) {
            verdicts.add(request.result == 0
                    || Native.isValid(request.result, prefix(verdicts.size())));
        }
        return verdicts;
    }

    private static List<Request> verified(List<VerifyItem> items) {
        List<Request> requests = items.stream()
                .map(item -> item.key.request(item.signature, item.message, item.options)).toList();
        run(requests, false);
        return requests;
    }

    /** The JNI library copies a call's messages, so a call takes a bounded part. */
    private static void run(List<Request> requests, boolean signing) {
        for (int first = 0, end = 0; first < requests.size(); first = end) {
            int limit = Math.min(requests.size(), first + ITEMS_PER_CALL);
            for (long held = 0; end < limit && held < BYTES_PER_CALL; end++) {
                held += requests.get(end).message.length;
            }
            Request[] part = requests.subList(first, end).toArray(Request[]::new);
            Native.check(Native.batch(part, signing));
        }
    }

    private static String prefix(int index) {
        return "item " + index + ": ";
    }
}
