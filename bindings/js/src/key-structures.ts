// PKCS#8, SubjectPublicKeyInfo, the labelled keys of the schemes without an OID, and raw keys.
import { concatBytes } from "@noble/hashes/utils.js";
import { type AsnType, BitString, Null, Primitive, Sequence, Utf8String } from "asn1js";
import {
  type Field,
  bitsOf,
  countOf,
  damaged,
  decode,
  encode,
  fieldsOf,
  first,
  identifier,
  identifierOf,
  integer,
  isTagged,
  octets,
  octetsOf,
  sequence,
} from "./asn1.js";
import { keyOfCertificate } from "./certificates.js";
import { Size, core, schemeNumber } from "./core.js";
import { TercelError, shown } from "./errors.js";
import { OIDS } from "./oids.js";
import { decrypt, wrongPassphrase } from "./pbes2.js";
import { PrivateKey } from "./private.js";
import { PublicKey, schemes } from "./public.js";
import type { Scheme } from "./scheme.js";

/** A scheme without an OID has its name in its files instead. */
interface Algorithm {
  scheme: Scheme;
  padded: boolean;
  oid?: string;
}

const PRIVATE_HEADER = 0x50;

const sizeOf = (scheme: Scheme, size: Size) => core.tercel_size(schemeNumber(scheme), size);
const logDegree = (scheme: Scheme) => (scheme === "falcon-512" ? 9 : 10);

/** Restores the first byte, kind + log2(n), that some layouts leave out. */
const withHeader = (kind: number, scheme: Scheme, ...parts: Uint8Array[]) =>
  concatBytes(Uint8Array.of(kind + logDegree(scheme)), ...parts);

/** A copy of a raw key that may lack its header. */
const whole = (raw: Uint8Array, scheme: Scheme, size: Size) =>
  raw.length === sizeOf(scheme, size) - 1
    ? withHeader(size === Size.PrivateKey ? PRIVATE_HEADER : 0, scheme, raw)
    : new Uint8Array(raw);

/** SEQUENCE { OCTET STRING h } as a raw public key. */
const unwrapped = (field: Field, scheme: Scheme) =>
  withHeader(0, scheme, octetsOf(fieldsOf(field, 1)[0]));

function identify(field: Field): Algorithm {
  if (field instanceof Utf8String) {
    const name = field.getValue();
    const scheme = schemes.find((known) => known === name);
    if (scheme && !OIDS.some((known) => known.scheme === scheme)) return { scheme, padded: false };
    throw new TercelError(`this is a key of the unknown scheme${shown(name)}`);
  }
  const [oid, parameters] = identifierOf(field);
  const known = OIDS.find((known) => known.oid === oid);
  if (!known) throw new TercelError(`this is a key of another algorithm, ${oid.slice(0, 60)}`);
  const isNull = parameters instanceof Null && parameters.blockLength === 2;
  return parameters === undefined || isNull ? known : damaged();
}

export function publicFromDer(der: Uint8Array): PublicKey {
  const [algorithm, bits] = fieldsOf(keyOfCertificate(first(der)) ?? decode(der), 2);
  const raw = bitsOf(bits);
  const { scheme, padded, oid } = identify(algorithm);
  const isWrapped = oid && raw[0] === 0x30;
  return PublicKey.checked(scheme, isWrapped ? unwrapped(decode(raw), scheme) : raw, padded);
}

/** Checks a private key, which it then wipes, and every public key that was stored with it. */
function matching({ scheme, padded }: Algorithm, raw: Uint8Array, stored: Uint8Array[]) {
  try {
    const key = PrivateKey.checked(scheme, raw, padded);
    if (stored.every((known) => known.join() === key.publicKey.toBytes().join())) return key;
    key.destroy();
    throw new TercelError("the stored public key does not match the private key");
  } finally {
    raw.fill(0);
  }
}

/** A private key, which the public one may follow. */
function fromPair(algorithm: Algorithm, pair: Uint8Array, stored: Uint8Array[]): PrivateKey {
  const length = sizeOf(algorithm.scheme, Size.PrivateKey);
  const known = pair.length > length ? [pair.subarray(length)] : [];
  return matching(algorithm, pair.subarray(0, length), [...stored, ...known]);
}

/** Reads the four layouts of the body. */
function fromPkcs8([field, content, ...optional]: AsnType[]): PrivateKey {
  const algorithm = identify(field);
  const { scheme } = algorithm.oid ? algorithm : damaged();
  const stored = optional
    .filter((field) => !isTagged(field, 0)) // attributes
    .map((field) => {
      const isKey = isTagged(field, 1) && field instanceof Primitive;
      const bits = isKey ? field.valueBlock.valueHexView : damaged();
      return bits[0] === 0 ? whole(bits.subarray(1), scheme, Size.PublicKey) : damaged();
    });
  const body = octetsOf(content);
  if (body[0] === 0x04) return fromPair(algorithm, octetsOf(decode(body)), stored);
  if (body[0] !== 0x30) return matching(algorithm, body, stored);
  const [version, ...parts] = fieldsOf(decode(body), 5);
  const [f, g, bigF] = [octetsOf(parts[0]), octetsOf(parts[1]), octetsOf(parts[2])];
  if (countOf(version) !== 0 || f.length !== g.length || bigF.length !== 1 << logDegree(scheme)) {
    damaged();
  }
  if (parts[3]) stored.push(unwrapped(parts[3], scheme));
  return matching(algorithm, withHeader(PRIVATE_HEADER, scheme, f, g, bigF), stored);
}

function fromClear([start, ...rest]: AsnType[]): PrivateKey {
  if (countOf(start) <= 1) return fromPkcs8(rest);
  const { scheme, oid } = identify(start);
  return oid || rest.length > 1 ? damaged() : PrivateKey.fromBytes(scheme, octetsOf(rest[0]));
}

/** It may wipe the DER. */
export function privateFromDer(der: Uint8Array, passphrase?: Uint8Array): PrivateKey {
  const outer = fieldsOf(decode(der));
  if (outer.length !== 2 || !(outer[0] instanceof Sequence)) return fromClear(outer);
  const plain = decrypt(outer[0], octetsOf(outer[1]), passphrase);
  let inner;
  try {
    inner = fieldsOf(decode(plain));
  } catch {
    wrongPassphrase(); // one in 256 gives valid padding, but not DER
  }
  try {
    return fromClear(inner);
  } finally {
    plain.fill(0);
  }
}

/** A raw key is Falcon's, of the size that has a key of its length. */
function falconOf(raw: Uint8Array, size: Size): Scheme {
  const found = OIDS.find(({ scheme }) => {
    const spare = raw.length - sizeOf(scheme, size);
    const isPair = size === Size.PrivateKey && spare === sizeOf(scheme, Size.PublicKey);
    return spare === 0 || spare === -1 || isPair;
  });
  if (found) return found.scheme;
  const hint = raw.includes(0) ? "; if it is text, it has zero bytes: save it as UTF-8" : "";
  throw new TercelError(`this is neither PEM, DER, hex, base64 nor a raw key of this kind${hint}`);
}

export function publicFromRaw(raw: Uint8Array): PublicKey {
  const scheme = falconOf(raw, Size.PublicKey);
  return PublicKey.fromBytes(scheme, whole(raw, scheme, Size.PublicKey));
}

export function privateFromRaw(raw: Uint8Array): PrivateKey {
  const scheme = falconOf(raw, Size.PrivateKey);
  return fromPair({ scheme, padded: false }, whole(raw, scheme, Size.PrivateKey), []);
}

export function oidOf(key: PrivateKey | PublicKey): string | undefined {
  const { padded } = key instanceof PrivateKey ? PrivateKey.dataOf(key) : PublicKey.dataOf(key);
  return OIDS.find((known) => known.scheme === key.scheme && known.padded === padded)?.oid;
}

export function clearDer(key: PrivateKey | PublicKey): Uint8Array<ArrayBuffer> {
  const oid = oidOf(key);
  const algorithm = oid ? identifier(oid) : new Utf8String({ value: key.scheme });
  if (key instanceof PublicKey) {
    return encode(sequence(algorithm, new BitString({ valueHex: key.toBytes() })));
  }
  const { encoded } = PrivateKey.dataOf(key);
  if (!oid) return encode(sequence(algorithm, octets(encoded)));
  const pair = concatBytes(encoded, key.publicKey.toBytes());
  const body = encode(octets(pair));
  const der = encode(sequence(integer(0), algorithm, octets(body)));
  pair.fill(0);
  body.fill(0);
  return der;
}
