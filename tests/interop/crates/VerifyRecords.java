import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.bouncycastle.pqc.crypto.falcon.FalconParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconPublicKeyParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconSigner;

/** Has Bouncy Castle verify the files of engines.rs: keys, messages and signatures. */
public final class VerifyRecords {
    private static byte[] field(DataInputStream in) throws Exception {
        return in.readNBytes(in.readUnsignedShort());
    }

    public static void main(String[] files) throws Exception {
        for (String file : files) {
            var in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(Path.of(file))));
            int count = 0;
            for (; in.available() > 0; count++) {
                byte[] key = field(in), message = field(in), signature = field(in);
                var size = key[0] == 9 ? FalconParameters.falcon_512 : FalconParameters.falcon_1024;
                byte[] h = Arrays.copyOfRange(key, 1, key.length);
                var verifier = new FalconSigner();
                verifier.init(false, new FalconPublicKeyParameters(size, h));
                if (!verifier.verifySignature(message, signature)
                        || verifier.verifySignature(key, signature)) {
                    throw new AssertionError(file + ": wrong verdict on signature " + count);
                }
            }
            if (count == 0) {
                throw new AssertionError(file + " is empty");
            }
            System.out.println(file + ": Bouncy Castle accepted " + count);
        }
    }
}
