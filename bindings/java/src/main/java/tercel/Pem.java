package tercel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.io.pem.PemReader;

/** A block of a PEM file. */
record Pem(String label, String body) {
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN (.*)-----");
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]*+={0,2}");

    /** A block that is cut short spoils the file, or the next would be taken in its place. */
    static List<Pem> blocks(List<String> lines) {
        List<Pem> blocks = new ArrayList<>();
        for (int at = 0; at < lines.size(); at++) {
            Matcher begin = BEGIN.matcher(lines.get(at));
            if (begin.matches()) {
                StringBuilder body = new StringBuilder();
                while (++at < lines.size() && !lines.get(at).startsWith("-----")) {
                    body.append(lines.get(at));
                }
                String end = "-----END " + begin.group(1) + "-----";
                if (at == lines.size() || !lines.get(at).equals(end)) {
                    throw new IllegalArgumentException("a PEM block lacks its END line");
                }
                blocks.add(new Pem(begin.group(1), body.toString()));
            }
        }
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException("a PEM block's BEGIN must stand on its own line");
        }
        return blocks;
    }

    byte[] decode() {
        String block = "-----BEGIN KEY-----\n" + body + "\n-----END KEY-----\n";
        try (var reader = new PemReader(new StringReader(block))) {
            if (body.length() % 4 != 0 || !BASE64.matcher(body).matches()) {
                throw new IOException("it holds more than base64, or less");
            }
            return reader.readPemObject().getContent();
        } catch (IOException | IllegalStateException e) {
            throw new IllegalArgumentException("the PEM block is damaged", e);
        }
    }

    /** Bouncy Castle's writer would end lines as the platform does, and leave strings behind. */
    static byte[] write(String label, byte[] der) {
        byte[] digits = Base64.getMimeEncoder(64, new byte[] {'\n'}).encode(der);
        byte[] pem = Arrays.concatenate(("-----BEGIN " + label + "-----\n").getBytes(US_ASCII),
                digits, ("\n-----END " + label + "-----\n").getBytes(US_ASCII));
        Arrays.clear(digits);
        return pem;
    }
}
