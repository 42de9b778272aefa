import {
  type AsnType,
  BitString,
  Integer,
  Null,
  ObjectIdentifier,
  OctetString,
  Primitive,
  Sequence,
  Utf8String,
  fromBER,
} from "asn1js";
import { Size, core, schemeNumber } from "./core.js";
import { TercelError } from "./errors.js";
import { type Kind, derOf, pemOf } from "./pem.js";
import { PrivateKey } from "./private.js";
import { PublicKey, schemes } from "./public.js";
import type { Scheme } from "./scheme.js";

/** A scheme without an OID has its name in its files instead. */
interface Algorithm {
  scheme: Scheme;
  padded: boolean;
  oid?: string;
}

/** Open Quantum Safe's. The current generation comes first, and is the one written. */
const FALCON: Algorithm[] = [
  { oid: "1.3.9999.3.11", scheme: "falcon-512", padded: false },
  { oid: "1.3.9999.3.14", scheme: "falcon-1024", padded: false },
  { oid: "1.3.9999.3.16", scheme: "falcon-512", padded: true },
  { oid: "1.3.9999.3.19", scheme: "falcon-1024", padded: true },
  { oid: "1.3.9999.3.6", scheme: "falcon-512", padded: false },
  { oid: "1.3.9999.3.9", scheme: "falcon-1024", padded: false },
  { oid: "1.3.9999.3.1", scheme: "falcon-512", padded: false },
  { oid: "1.3.9999.3.4", scheme: "falcon-1024", padded: false },
];
const PBES2 = "1.2.840.113549.1.5.13";
const CONTEXT_SPECIFIC = 3;

type Field = AsnType | undefined;

function damaged(): never {
  throw new TercelError("the DER is damaged, or is not a key of this kind");
}

function decode(der: Uint8Array): AsnType {
  try {
    const { offset, result } = fromBER(der);
    return offset === der.length ? result : damaged();
  } catch {
    return damaged();
  }
}

const fieldsOf = (field: Field) => (field instanceof Sequence ? field.valueBlock.value : damaged());
const octetsOf = (field: Field) =>
  field instanceof OctetString ? field.valueBlock.valueHexView : damaged();
const isInteger = (field: Field, most: bigint) =>
  field instanceof Integer && field.toBigInt() >= 0n && field.toBigInt() <= most;

function join(...parts: ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** Restores the first byte, kind + log2(n), that some layouts leave out. */
const withHeader = (kind: number, scheme: Scheme, fields: Field[]) =>
  join([kind + (scheme === "falcon-512" ? 9 : 10)], ...fields.map(octetsOf));

function identify(field: Field): Algorithm {
  if (field instanceof Utf8String) {
    const name = field.getValue();
    const scheme = schemes.find((known) => known === name);
    if (scheme && !FALCON.some((known) => known.scheme === scheme))
      return { scheme, padded: false };
    throw new TercelError(
      `this is a key of the unknown scheme ${JSON.stringify(name.slice(0, 40))}`,
    );
  }
  const [identifier, parameters] = fieldsOf(field);
  const oid = identifier instanceof ObjectIdentifier ? identifier.getValue() : damaged();
  if (oid === PBES2) {
    throw new TercelError("the key is encrypted; `tercel convert key --no-passphrase` opens it");
  }
  const known = FALCON.find((known) => known.oid === oid);
  if (!known) throw new TercelError(`this is a key of another algorithm, ${oid.slice(0, 60)}`);
  return parameters === undefined || parameters instanceof Null ? known : damaged();
}

function parse<Key>(file: string | Uint8Array, kind: Kind, read: (fields: AsnType[]) => Key): Key {
  const der = derOf(file, kind);
  try {
    return read(fieldsOf(decode(der)));
  } finally {
    der.fill(0);
  }
}

/** Reads a PEM or DER public key file. */
export function parsePublicKey(file: string | Uint8Array): PublicKey {
  return parse(file, "PUBLIC", ([algorithm, bits, more]) => {
    const { scheme, padded, oid } = identify(algorithm);
    if (more || !(bits instanceof BitString) || bits.valueBlock.unusedBits !== 0) damaged();
    const raw = bits.valueBlock.valueHexView;
    const isWrapped = oid && raw[0] === 0x30;
    return PublicKey.checked(
      scheme,
      isWrapped ? withHeader(0, scheme, fieldsOf(decode(raw))) : raw,
      padded,
    );
  });
}

/** A copy of the raw key in any of PKCS#8's four layouts, and the public keys stored with it. */
function unpack(scheme: Scheme, body: Uint8Array): [raw: Uint8Array, ...stored: Uint8Array[]] {
  if (body[0] === 0x04) {
    const pair = octetsOf(decode(body));
    const length = core.tercel_size(schemeNumber(scheme), Size.PrivateKey);
    return [pair.slice(0, length), ...(pair.length > length ? [pair.subarray(length)] : [])];
  }
  if (body[0] === 0x30) {
    const [version, f, g, bigF, ...rest] = fieldsOf(decode(body));
    if (!isInteger(version, 0n)) damaged();
    const stored = rest.map((field) => withHeader(0, scheme, fieldsOf(field)));
    return [withHeader(0x50, scheme, [f, g, bigF]), ...stored];
  }
  return [body.slice()];
}

function readPkcs8([algorithm, body, ...optional]: AsnType[]): PrivateKey {
  const { scheme, padded, oid } = identify(algorithm);
  if (!oid) damaged();
  const [raw, ...stored] = unpack(scheme, octetsOf(body));
  try {
    for (const field of optional) {
      const { tagClass, tagNumber } = field.idBlock;
      if (tagClass !== CONTEXT_SPECIFIC || tagNumber > 1) damaged();
      if (tagNumber === 1) {
        stored.push(
          field instanceof Primitive ? field.valueBlock.valueHexView.subarray(1) : damaged(),
        );
      }
    }
    const key = PrivateKey.checked(scheme, raw, padded);
    if (stored.every((known) => known.join() === key.publicKey.toBytes().join())) return key;
    key.destroy();
    throw new TercelError("the stored public key does not match the private key");
  } finally {
    raw.fill(0);
  }
}

/** Reads an unencrypted PEM or DER private key file, and checks the key in full. */
export function parsePrivateKey(file: string | Uint8Array): PrivateKey {
  return parse(file, "PRIVATE", ([first, ...rest]) => {
    if (isInteger(first, 1n)) return readPkcs8(rest);
    const { scheme, oid } = identify(first);
    return oid || rest.length > 1 ? damaged() : PrivateKey.fromBytes(scheme, octetsOf(rest[0]));
  });
}

function oidOf(key: PrivateKey | PublicKey): string | undefined {
  const { padded } = key instanceof PrivateKey ? PrivateKey.dataOf(key) : PublicKey.dataOf(key);
  return FALCON.find((known) => known.scheme === key.scheme && known.padded === padded)?.oid;
}

/** PKCS#8, a SubjectPublicKeyInfo or a labelled key, as the tool writes it without a passphrase. */
export function toDer(key: PrivateKey | PublicKey): Uint8Array<ArrayBuffer> {
  const encode = (...value: AsnType[]) => new Uint8Array(new Sequence({ value }).toBER());
  const oid = oidOf(key);
  const algorithm = oid
    ? new Sequence({ value: [new ObjectIdentifier({ value: oid })] })
    : new Utf8String({ value: key.scheme });
  if (key instanceof PublicKey)
    return encode(algorithm, new BitString({ valueHex: key.toBytes() }));

  const { encoded } = PrivateKey.dataOf(key);
  if (!oid) return encode(algorithm, new OctetString({ valueHex: encoded }));
  const pair = join(encoded, key.publicKey.toBytes());
  const body = new Uint8Array(new OctetString({ valueHex: pair }).toBER());
  const der = encode(new Integer({ value: 0 }), algorithm, new OctetString({ valueHex: body }));
  pair.fill(0);
  body.fill(0);
  return der;
}

/** `toDer` as PEM. A string cannot be wiped. */
export function toPem(key: PrivateKey | PublicKey): string {
  const scheme = oidOf(key) ? "" : `${key.scheme.toUpperCase()} `;
  const der = toDer(key);
  const pem = pemOf(`${scheme}${key instanceof PrivateKey ? "PRIVATE" : "PUBLIC"} KEY`, der);
  der.fill(0);
  return pem;
}
