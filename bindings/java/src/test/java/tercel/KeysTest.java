package tercel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.security.KeyPair;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is particular to Java. tests/bindings has the known answers and the key files. */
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
                () -> Batch.sign(List.of(items.getFirst(), bad))).getMessage().contains("item 1"));
    }

    @Test
    void threadsShareKeys() {
        TercelPrivateKey prepared = key.prepare();
        TercelPublicKey known = key.publicKey().prepare();
        assertTrue(IntStream.range(0, 500).parallel()
                .allMatch(i -> known.verify(prepared.sign(new byte[i]), new byte[i])));
    }

    @Test
    void closingWipesOnceTheLastCallEnds() {
        TercelPrivateKey prepared = key.prepare();
        Secret secret = prepared.secret.borrow();
        prepared.close();
        assertThrows(IllegalStateException.class, () -> prepared.sign(MESSAGE));
        assertArrayEquals(key.toBytes(), secret.encoded.toArray(JAVA_BYTE));
        secret.release();
        for (var part : List.of(secret.encoded, secret.prepared)) {
            assertArrayEquals(new byte[(int) part.byteSize()], part.toArray(JAVA_BYTE));
        }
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
