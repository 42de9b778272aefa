package tercel;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bouncycastle.util.Arrays;

/** From a file to the key of one half, by the rule of docs/guide/key-files.md. */
record KeyFiles<K>(boolean isPrivate, Function<byte[], K> fromDer, Function<byte[], K> fromRaw,
        Function<K, Scheme> schemeOf) {
    private static final String SPACING = " \t\u00A0\uFEFF\u001A";

    static TercelPublicKey readPublic(byte[] file) {
        return new KeyFiles<>(false, KeyStructures::readPublic, KeyStructures::rawPublic,
                TercelPublicKey::scheme).read(file, true);
    }

    static TercelPrivateKey readPrivate(byte[] file, char[] passphrase) {
        return new KeyFiles<>(true, der -> KeyStructures.readPrivate(der, passphrase),
                KeyStructures::rawPrivate, TercelPrivateKey::scheme).read(file, true);
    }

    private K read(byte[] file, boolean mayBeDigits) {
        if (file.length == 0 || file.length > 1 << 20) {
            throw new IllegalArgumentException("the file is empty, or larger than 1 MiB");
        }
        if (!startsAsDer(file)) {
            List<String> lines = lines(file);
            if (lines.stream().anyMatch(line -> line.contains("-----BEGIN "))) {
                return readPem(Pem.blocks(lines));
            }
            byte[] spelt = mayBeDigits ? fromDigits(lines) : new byte[0];
            if (spelt.length > 0) {
                return cleared(spelt, bytes -> read(bytes, false));
            }
        }
        return readBinary(file);
    }

    private static boolean startsAsDer(byte[] file) {
        return file.length > 1 && file[0] == 0x30 && file[1] <= (byte) 0x84;
    }

    private K cleared(byte[] bytes, Function<byte[], K> reader) {
        try {
            return reader.apply(bytes);
        } finally {
            Arrays.clear(bytes);
        }
    }

    /** Java's UTF-16 takes the byte order from the mark. UTF-8's mark is trimmed as spacing. */
    private static List<String> lines(byte[] file) {
        int mark = file.length < 2 ? 0 : ByteBuffer.wrap(file).getChar();
        return new String(file, mark == 0xFEFF || mark == 0xFFFE ? UTF_16 : UTF_8).lines()
                .map(line -> trim(line, SPACING)).toList();
    }

    private static String trim(String text, String unwanted) {
        int start = 0;
        int end = text.length();
        while (start < end && unwanted.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && unwanted.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Empty if the text is neither hex nor base64. */
    private static byte[] fromDigits(List<String> lines) {
        String text = trim(lines.stream().filter(line -> !line.startsWith("#"))
                .collect(Collectors.joining()).replaceAll("[ \t]", ""), "\"'");
        String hex = text.replaceAll("0[xX]|\\\\x|[:,-]", "");
        if (hex.length() % 2 == 0 && hex.chars().allMatch(HexFormat::isHexDigit)) {
            return HexFormat.of().parseHex(hex);
        }
        try {
            boolean isUrl = text.contains("-") || text.contains("_");
            return (isUrl ? Base64.getUrlDecoder() : Base64.getDecoder()).decode(text);
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }

    /** A raw key may start as DER does, and an editor may have added a line break to either. */
    private K readBinary(byte[] file) {
        int last = file.length - 1;
        int spare = file[last] != '\n' ? 0 : last > 0 && file[last - 1] == '\r' ? 2 : 1;
        IllegalArgumentException refusal = null;
        for (int length = file.length; length >= file.length - spare; length--) {
            for (var reader : startsAsDer(file) ? List.of(fromDer, fromRaw) : List.of(fromRaw)) {
                try {
                    return cleared(Arrays.copyOf(file, length), reader);
                } catch (IllegalArgumentException e) {
                    refusal = refusal == null ? e : refusal;
                }
            }
        }
        throw refusal;
    }

    private K readPem(List<Pem> blocks) {
        List<Pem> wanted = new ArrayList<>();
        boolean pastCertificate = false; // the rest of a chain are its issuers
        for (Pem block : blocks.stream().distinct().toList()) {
            String label = block.label();
            boolean isCertificate = label.endsWith("CERTIFICATE");
            if (isPrivate ? label.endsWith("PRIVATE KEY") : isCertificate ? !pastCertificate
                    : label.matches(".*PUBLIC KEY|.*CERTIFICATE REQUEST|PKCS7|CMS")) {
                wanted.add(block);
            }
            pastCertificate |= isCertificate;
        }
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("expected a %s key, but this is a PEM %.40s"
                    .formatted(isPrivate ? "private" : "public",
                            blocks.get(0).label().replaceAll("\\P{Print}", "?")));
        }
        if (isPrivate && wanted.size() > 1) {
            throw new IllegalArgumentException("the file holds several keys");
        }
        List<K> keys = wanted.stream().map(this::readBlock).distinct().toList();
        if (keys.size() > 1) {
            throw new IllegalArgumentException("the file holds several keys");
        }
        return keys.get(0);
    }

    private K readBlock(Pem block) {
        K key = cleared(block.decode(), fromDer);
        List<String> words = List.of(block.label().toLowerCase(Locale.ROOT).split(" "));
        for (Scheme named : Scheme.all()) {
            if (words.contains(named.toString()) && named != schemeOf.apply(key)) {
                throw new IllegalArgumentException("the PEM label says " + named
                        + ", but this is a key of " + schemeOf.apply(key));
            }
        }
        return key;
    }
}
