package tercel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.bouncycastle.util.test.FixedSecureRandom;

/** Answers the requests of tests/interop/bindings, whose conftest.py describes them. */
public final class Driver {
    private static final HexFormat HEX = HexFormat.of();

    private Driver() {}

    private static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    private static String constant(byte[] name) {
        return text(name).toUpperCase(Locale.ROOT).replaceAll("[-/]", "_");
    }

    private static Options options(byte[][] a) {
        Options all = Options.DEFAULT.withContext(a[6]);
        all = a[4].length > 0 ? all.withForm(Options.Form.valueOf(constant(a[4]))) : all;
        all = a[5].length > 0 ? all.withInput(Options.Input.valueOf(constant(a[5]))) : all;
        if (text(a[7]).matches("rounding|reference|fixed-point")) {
            all = all.withEngine(Options.Engine.valueOf(constant(a[7])));
        }
        all = text(a[7]).equals("plain") ? all.withPlainSampler() : all;
        return text(a[7]).equals("parallel") ? all.withParallelGenerator() : all;
    }

    private static <T extends MessageStream> T inPieces(T stream, byte[] message) {
        stream.write(message, 0, message.length / 2);
        stream.write(message, message.length / 2, (message.length + 1) / 2);
        return stream;
    }

    private static byte[] sign(byte[][] a) {
        TercelPrivateKey key = TercelPrivateKey.parse(a[1]);
        FixedSecureRandom random = a[3].length > 0 ? new FixedSecureRandom(a[3]) : null;
        var item = new Batch.SignItem(key, a[2], options(a));
        return switch (text(a[0])) {
            case "batch" -> Batch.sign(Collections.nCopies(3, item)).get(2);
            case "stream" -> inPieces(key.signer(options(a), random), a[2]).finish();
            case "prepared" -> key.prepare().sign(a[2], options(a), random);
            default -> key.sign(a[2], options(a), random);
        };
    }

    private static boolean verify(byte[][] a) {
        TercelPublicKey key = TercelPublicKey.parse(a[1]);
        var item = new Batch.VerifyItem(key, a[3], a[2], options(a));
        return switch (text(a[0])) {
            case "batch" -> Batch.verify(Collections.nCopies(3, item)).get(2);
            case "stream" -> inPieces(key.verifier(a[3], options(a)), a[2]).finish();
            case "prepared" -> key.prepare().verify(a[3], a[2], options(a));
            default -> key.verify(a[3], a[2], options(a));
        };
    }

    private static List<byte[]> files(TercelPrivateKey key) {
        return List.of(key.toDer(), key.toPem(), key.publicKey().toDer());
    }

    private static List<byte[]> files(TercelPublicKey key) {
        return List.of(key.toDer(), key.toPem(), key.toBytes(), key.fingerprint().getBytes(UTF_8));
    }

    private static List<byte[]> run(String command, byte[][] a) {
        return switch (command) {
            case "generate" -> files(TercelPrivateKey.generate(Scheme.named(text(a[0]))));
            case "from-seed" -> files(TercelPrivateKey.fromSeed(Scheme.named(text(a[0])), a[1]));
            case "raw-private" -> files(TercelPrivateKey.fromBytes(Scheme.named(text(a[0])), a[1]));
            case "raw-public" -> files(TercelPublicKey.fromBytes(Scheme.named(text(a[0])), a[1]));
            case "read-private" -> files(a.length == 1 ? TercelPrivateKey.parse(a[0])
                    : TercelPrivateKey.parse(a[0], text(a[1]).toCharArray()));
            case "encrypt" -> List.of(TercelPrivateKey.parse(a[0]).toDer(text(a[1]).toCharArray()),
                    TercelPrivateKey.parse(a[0]).toPem(text(a[1]).toCharArray()));
            case "convert" -> List.of(
                    Scheme.named(text(a[0])).convert(a[1], Options.Form.valueOf(constant(a[2]))),
                    Scheme.named(text(a[0])).formOf(a[1]).name().toLowerCase(Locale.ROOT)
                            .getBytes(UTF_8));
            case "read-public" -> files(TercelPublicKey.parse(a[0]));
            case "export-raw" -> List.of(TercelPrivateKey.parse(a[0]).toBytes());
            case "sign" -> List.of(sign(a));
            case "verify" -> List.of((verify(a) ? "valid" : "invalid").getBytes(UTF_8));
            default -> Scheme.all().stream().map(s -> s.toString().getBytes(UTF_8)).toList();
        };
    }

    public static void main(String[] unused) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
            String[] words = line.split(" ", -1);
            byte[][] a = Arrays.stream(words).skip(1).map(HEX::parseHex).toArray(byte[][]::new);
            try {
                System.out.println(run(words[0], a).stream().map(HEX::formatHex)
                        .collect(Collectors.joining(" ", "ok ", "")));
            } catch (IllegalArgumentException | UnsupportedOperationException e) {
                System.out.println("error " + e.getMessage());
            }
        });
    }
}
