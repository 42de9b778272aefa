package tercel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * A message that waits for its signature. Falcon hashes the signature's nonce first, and JCA gives
 * the signature last. A long message goes to a temporary file, under a key that is never stored.
 */
final class HeldMessage {
    private static final int MOST_IN_MEMORY = 4 << 20;
    private static final int PIECE = 1 << 16;

    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private FileChannel rest;
    private Cipher cipher;

    void add(byte[] data, int offset, int length) throws IOException, GeneralSecurityException {
        if (rest == null && length <= MOST_IN_MEMORY - start.size()) {
            start.write(data, offset, length);
            return;
        }
        if (rest == null) {
            byte[] key = new byte[16];
            new SecureRandom().nextBytes(key);
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"),
                    new IvParameterSpec(new byte[16]));
            rest = FileChannel.open(Files.createTempFile("tercel", null), StandardOpenOption.READ,
                    StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        for (int done = 0, size; done < length; done += size) {
            size = Math.min(PIECE, length - done);
            append(cipher.update(data, offset + done, size));
        }
    }

    /** A cipher gives null while it has no whole block. */
    private void append(byte[] encrypted) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(encrypted == null ? new byte[0] : encrypted);
        while (buffer.hasRemaining()) {
            rest.write(buffer);
        }
    }

    boolean verify(TercelPublicKey key, byte[] signature, Options options)
            throws IOException, GeneralSecurityException {
        if (rest == null) {
            return key.verify(signature, start.toByteArray(), options);
        }
        // This also rewinds the counter, and in counter mode encrypting again decrypts.
        append(cipher.doFinal());
        try (Verifier verifier = key.verifier(signature, options)) {
            start.writeTo(verifier);
            rest.position(0);
            for (ByteBuffer piece = ByteBuffer.allocate(PIECE); rest.read(piece) > 0;
                    piece.clear()) {
                byte[] plain = cipher.update(piece.array(), 0, piece.position());
                verifier.write(plain == null ? new byte[0] : plain);
            }
            verifier.write(cipher.doFinal());
            return verifier.finish();
        }
    }

    void clear() {
        start.reset();
        if (rest != null) {
            try {
                rest.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                rest = null;
            }
        }
    }
}
