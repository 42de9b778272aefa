// Encrypted keys: EncryptedPrivateKeyInfo under PBES2 (RFC 8018). Web Crypto has no scrypt.
import { cbc } from "@noble/ciphers/aes.js";
import { sha1 } from "@noble/hashes/legacy.js";
import { pbkdf2 } from "@noble/hashes/pbkdf2.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from "@noble/hashes/sha2.js";
import { Sequence } from "asn1js";
import des from "des.js";
import {
  type Field,
  countOf,
  encode,
  fieldsOf,
  identifier,
  identifierOf,
  integer,
  octets,
  octetsOf,
  sequence,
} from "./asn1.js";
import { TercelError } from "./errors.js";
import { randomBytes } from "./random.js";

const PBES2 = "1.2.840.113549.1.5.13";
const PBKDF2 = "1.2.840.113549.1.5.12";
const SCRYPT = "1.3.6.1.4.1.11591.4.11";
const AES_256 = "2.16.840.1.101.3.4.1.42";
const TRIPLE_DES = "1.2.840.113549.3.7";

const KEY_LENGTHS = new Map([
  ["2.16.840.1.101.3.4.1.2", 16],
  ["2.16.840.1.101.3.4.1.22", 24],
  [AES_256, 32],
  [TRIPLE_DES, 24],
]);
const HMACS = new Map(
  [sha1, sha224, sha256, sha384, sha512, sha512_224, sha512_256].map((hash, i) => [
    `1.2.840.113549.2.${7 + i}`,
    hash,
  ]),
);

function unsupported(): never {
  throw new TercelError("the key is encrypted in an unsupported way");
}

export function wrongPassphrase(): never {
  throw new TercelError("the passphrase is wrong, or the key is damaged");
}

function checkCost(cost: number, most: number): void {
  if (!(cost >= 1)) unsupported();
  if (cost > most) throw new TercelError("the key's encryption costs more than the limit");
}

/** Checks the costs, and gives the function that derives the key. */
function kdfOf(field: Field, dkLen: number): (passphrase: Uint8Array) => Uint8Array {
  const [oid, parameters] = identifierOf(field);
  const [first, ...rest] = fieldsOf(parameters);
  const salt = octetsOf(first);
  const prf = oid === PBKDF2 && rest.at(-1) instanceof Sequence ? rest.pop() : undefined;
  const counts = rest.map(countOf);
  const [length = dkLen, more] = counts.slice(oid === SCRYPT ? 3 : 1);
  if (length !== dkLen || more !== undefined) unsupported();
  if (oid === PBKDF2) {
    const [c = 0] = counts;
    const hash = prf ? (HMACS.get(identifierOf(prf)[0]) ?? unsupported()) : sha1;
    checkCost(c, 10_000_000);
    return (passphrase) => pbkdf2(hash, passphrase, salt, { c, dkLen });
  }
  const [N = 0, r = 0, p = 0] = oid === SCRYPT ? counts : [];
  checkCost(N * r * p, 2 ** 23);
  if (N < 2 || (N & (N - 1)) !== 0) unsupported();
  return (passphrase) => {
    try {
      return scrypt(passphrase, salt, { N, r, p, dkLen, maxmem: 2 ** 32 });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new TercelError(`the key's encryption needs ${(N * r) / 8192} MiB of memory`);
    }
  };
}

function decryptTripleDes(key: Uint8Array, iv: Uint8Array, text: Uint8Array): Uint8Array {
  const mode = des.CBC.instantiate(des.EDE).create({ type: "decrypt", key, iv, padding: false });
  const plain = Uint8Array.from(mode.update(text).concat(mode.final()));
  const spare = plain.at(-1) ?? 0;
  const isPadded = spare >= 1 && spare <= 8 && plain.slice(-spare).every((byte) => byte === spare);
  return isPadded ? plain.subarray(0, -spare) : wrongPassphrase();
}

/** Refuses what it would not open before it asks for a passphrase. */
export function decrypt(algorithm: Field, text: Uint8Array, passphrase?: Uint8Array): Uint8Array {
  const [oid, parameters] = identifierOf(algorithm);
  const [kdf, encryption] = oid === PBES2 ? fieldsOf(parameters, 2) : unsupported();
  const [cipher, nonce] = identifierOf(encryption);
  const derive = kdfOf(kdf, KEY_LENGTHS.get(cipher) ?? unsupported());
  const iv = octetsOf(nonce);
  if (iv.length !== (cipher === TRIPLE_DES ? 8 : 16)) unsupported();
  if (!passphrase) throw new TercelError("the key is encrypted, and needs a passphrase");
  const key = derive(passphrase);
  try {
    return cipher === TRIPLE_DES ? decryptTripleDes(key, iv, text) : cbc(key, iv).decrypt(text);
  } catch {
    return wrongPassphrase();
  } finally {
    key.fill(0);
  }
}

export function encrypt(plain: Uint8Array, passphrase: Uint8Array): Uint8Array<ArrayBuffer> {
  if (passphrase.length === 0) throw new TercelError("an empty passphrase protects nothing");
  const [salt, iv] = [randomBytes(16), randomBytes(16)];
  const kdf = identifier(SCRYPT, sequence(octets(salt), ...[2 ** 14, 8, 5].map(integer)));
  const key = kdfOf(kdf, 32)(passphrase);
  const text = cbc(key, iv).encrypt(plain);
  key.fill(0);
  const algorithm = identifier(PBES2, sequence(kdf, identifier(AES_256, octets(iv))));
  return encode(sequence(algorithm, octets(text)));
}
