package tercel;

import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;

/** What Java's serialization stores for a key. Its name and fields are a storage format. */
record SerializedKey(boolean isPrivate, byte[] der) implements Serializable {
    @Serial
    private Object readResolve() throws InvalidObjectException {
        try {
            return isPrivate ? TercelPrivateKey.parse(der) : TercelPublicKey.parse(der);
        } catch (IllegalArgumentException e) {
            throw (InvalidObjectException) new InvalidObjectException(e.getMessage()).initCause(e);
        }
    }
}
