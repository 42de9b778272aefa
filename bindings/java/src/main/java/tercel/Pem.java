package tercel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.CharBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.bouncycastle.util.Arrays;

/** PEM, without the strings that could not be wiped. */
final class Pem {
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 -]{1,64}?)-----");
    private static final Pattern BODY = Pattern.compile("(?:[\\sA-Za-z0-9+/=]|\\\\[rn])*+-----END");

    private Pem() {}

    /** Gives a copy of the DER of a file's one key of this kind: "PRIVATE" or "PUBLIC". */
    static byte[] derOf(byte[] file, String kind) {
        if (file.length > 1 << 20) {
            throw new IllegalArgumentException("the file is larger than 1 MiB");
        }
        if (file.length > 1 && file[0] == 0x30 && (file[1] & 0xFF) > 0x80) {
            return file.clone();
        }
        CharBuffer text = CharBuffer.allocate(file.length);
        for (byte b : file) {
            if (b != 0) { // without its zeros, UTF-16 is ASCII
                text.put((char) b);
            }
        }
        try {
            return decode(text.position(find(text.flip(), kind).end()));
        } finally {
            java.util.Arrays.fill(text.array(), '\0');
        }
    }

    private static MatchResult find(CharBuffer text, String kind) {
        List<MatchResult> blocks = BEGIN.matcher(text).results().toList();
        List<MatchResult> wanted =
                blocks.stream().filter(block -> block.group(1).endsWith(kind + " KEY")).toList();
        if (wanted.size() > 1) {
            throw new IllegalArgumentException("the file holds several keys");
        }
        if (wanted.isEmpty()) {
            String found = blocks.isEmpty()
                    ? "neither DER nor a whole PEM block; `tercel convert key` reads more"
                    : "a PEM " + blocks.getFirst().group(1);
            throw new IllegalArgumentException(
                    "expected a " + kind.toLowerCase(Locale.ROOT) + " key, but this is " + found);
        }
        return wanted.getFirst();
    }

    private static byte[] decode(CharBuffer body) {
        byte[] digits = new byte[body.remaining()];
        try {
            if (!BODY.matcher(body).lookingAt()) {
                throw new IllegalArgumentException();
            }
            for (int i = 0; body.charAt(i) != '-'; i++) {
                boolean escaped = i > 0 && body.charAt(i - 1) == '\\';
                digits[i] = (byte) (escaped ? 0 : body.charAt(i));
            }
            return Base64.getMimeDecoder().decode(digits); // which passes over all but digits
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the PEM block is damaged", e);
        } finally {
            Arrays.clear(digits);
        }
    }

    static byte[] write(String label, byte[] der) {
        byte[] digits = Base64.getMimeEncoder(64, new byte[] {'\n'}).encode(der);
        byte[] pem = Arrays.concatenate(("-----BEGIN " + label + "-----\n").getBytes(US_ASCII),
                digits, ("\n-----END " + label + "-----\n").getBytes(US_ASCII));
        Arrays.clear(digits);
        return pem;
    }
}
