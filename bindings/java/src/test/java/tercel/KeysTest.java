package tercel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.security.KeyPair;
import java.security.SignatureException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is particular to Java. tests/interop/bindings has the known answers and the key files. */
class KeysTest {
    private static final byte[] MESSAGE = {1, 2, 3};
    private final TercelPrivateKey key = TercelPrivateKey.generate(Scheme.named("falcon-512"));

    @Test
    void batchesMixKeysAndReportEachItem() {
        List<TercelPrivateKey> keys = Scheme.all().stream().map(TercelPrivateKey::generate)
                .flatMap(made -> Stream.of(made, made.prepare())).toList();
        var items = IntStream.range(0, 260)
                .mapToObj(i -> new Batch.SignItem(keys.get(i / 3 % keys.size()), new byte[i]))
                .toList();
        List<byte[]> signatures = Batch.sign(items);
        var checks = IntStream.range(0, 260).mapToObj(i -> new Batch.VerifyItem(
                items.get(i).key().publicKey(), signatures.get(i),
                i % 256 == 1 ? MESSAGE : items.get(i).message())).toList();
        assertEquals(IntStream.range(0, 260).mapToObj(i -> i % 256 != 1).toList(),
                Batch.verify(checks));
        assertEquals(List.of(), Batch.sign(List.of()));

        var bad = new Batch.SignItem(key, MESSAGE, Options.DEFAULT.withContext(MESSAGE));
        assertTrue(assertThrows(IllegalArgumentException.class,
                () -> Batch.sign(List.of(items.get(0), bad))).getMessage().contains("item 1"));
    }

    @Test
    void threadsShareKeys() {
        TercelPrivateKey prepared = key.prepare();
        TercelPublicKey known = key.publicKey().prepare();
        assertTrue(IntStream.range(0, 500).parallel()
                .allMatch(i -> known.verify(prepared.sign(new byte[i]), new byte[i])));
    }

    @Test
    void verifyAllNeedsAnItemAndNamesTheFirstFault() throws Exception {
        byte[] signature = key.sign(MESSAGE);
        var good = new Batch.VerifyItem(key.publicKey(), signature, MESSAGE);
        Batch.verifyAll(List.of(good, good));
        Options ct = Options.DEFAULT.withForm(Options.Form.CT);
        Map.<String, List<Batch.VerifyItem>>of("no signature", List.of(),
                "item 1", List.of(good, new Batch.VerifyItem(good.key(), signature, signature)),
                "another form", List.of(new Batch.VerifyItem(good.key(), signature, MESSAGE, ct)))
                .forEach((cause, items) -> assertTrue(
                        assertThrows(SignatureException.class, () -> Batch.verifyAll(items))
                                .getMessage().contains(cause)));
    }

    @Test
    void preparedKeysServeEachEngineUntilClosed() {
        for (Options.Engine engine : Options.Engine.values()) {
            TercelPrivateKey prepared = key.prepare();
            Options options = Options.DEFAULT.withEngine(engine);
            var item = new Batch.SignItem(prepared, MESSAGE, options);
            assertTrue(key.publicKey().verify(Batch.sign(List.of(item)).get(0), MESSAGE));
            assertTrue(key.publicKey().verify(prepared.signer(options).finish(), new byte[0]));
            prepared.close();
            assertTrue(prepared.secretFor(options).isDestroyed());
            assertThrows(IllegalStateException.class, () -> prepared.sign(MESSAGE, options));
        }
    }

    @Test
    void closingWaitsForTheLastCall() {
        TercelPrivateKey prepared = key.prepare();
        Signer open = prepared.signer(Options.DEFAULT);
        long address = prepared.signing.borrow();
        prepared.close();
        assertThrows(IllegalStateException.class, () -> prepared.sign(MESSAGE));
        assertThrows(IllegalStateException.class, open::finish);
        Request request = prepared.request(address, MESSAGE, Options.DEFAULT);
        Native.sign(request, null);
        assertTrue(key.publicKey().verify(request.made(""), MESSAGE));
        prepared.signing.release();
    }

    /** The allocator hands out again what was freed, and the list keeps the collector out of it. */
    @Test
    void closingFreesAtOnce() {
        List<Long> addresses = new ArrayList<>();
        List<TercelPrivateKey> closed = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            try (TercelPrivateKey prepared = key.prepare()) {
                addresses.add(prepared.signing.use(address -> address));
                closed.add(prepared);
            }
        }
        assertTrue(addresses.stream().distinct().count() < closed.size() / 2);
    }

    @Test
    void keysAreSerializable() throws Exception {
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new KeyPair(key.publicKey(), key));
        var stream = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        KeyPair pair = (KeyPair) stream.readObject();
        assertEquals(key.publicKey(), pair.getPublic());
        assertArrayEquals(key.getEncoded(), pair.getPrivate().getEncoded());
    }
}
