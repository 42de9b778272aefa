// From a file to its key, by the rule of docs/guide/key-files.md, and back.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { TercelError, checkBytes, checkFields, checkNoMore, isBytes, shown } from "./errors.js";
import {
  clearDer,
  oidOf,
  privateFromDer,
  privateFromRaw,
  publicFromDer,
  publicFromRaw,
} from "./key-structures.js";
import { type Block, blocksOf, derOf, fromDigits, linesOf, pemOf } from "./key-text.js";
import { encrypt } from "./pbes2.js";
import { PrivateKey } from "./private.js";
import { PublicKey, schemes } from "./public.js";

/** A string stands for its UTF-8. */
export interface Protection {
  passphrase: string | Uint8Array;
}

type Key = PrivateKey | PublicKey;

/** How one half of a key pair is read. The two functions may wipe their argument. */
interface Half<K extends Key> {
  name: "private" | "public";
  labels: RegExp;
  fromDer: (der: Uint8Array) => K;
  fromRaw: (raw: Uint8Array) => K;
}

const bytesOf = (given: string | Uint8Array, name: string) =>
  typeof given === "string" ? new TextEncoder().encode(given) : checkBytes(given, name);

/** A passphrase that is undefined, as from an unset variable, must not mean a clear key. */
function passphraseOf(protection: Protection | undefined): Uint8Array | undefined {
  if (protection === undefined) return undefined;
  const { passphrase } = checkFields(protection, "the options", ["passphrase"]);
  if (typeof passphrase === "string" || isBytes(passphrase))
    return bytesOf(passphrase, "passphrase");
  throw new TypeError("the passphrase must be a string or a Uint8Array");
}

function wiping<T>(bytes: Uint8Array, use: (bytes: Uint8Array) => T): T {
  try {
    return use(bytes);
  } finally {
    bytes.fill(0);
  }
}

const startsAsDer = ([tag, length = 0]: Uint8Array) =>
  tag === 0x30 && length >= 0x80 && length <= 0x84;

function read<K extends Key>(file: Uint8Array, half: Half<K>, mayBeDigits = true): K {
  if (file.length === 0 || file.length > 2 ** 20) {
    throw new TercelError("the file is empty, or larger than 1 MiB");
  }
  if (startsAsDer(file)) return readBinary(file, [half.fromDer, half.fromRaw]);
  const lines = linesOf(file);
  if (lines.some((line) => line.includes("-----BEGIN "))) return readPem(blocksOf(lines), half);
  const spelt = mayBeDigits ? fromDigits(lines) : undefined;
  if (spelt?.length) return wiping(spelt, (bytes) => read(bytes, half, false));
  return readBinary(file, [half.fromRaw]);
}

/** A raw key may start as DER does, and an editor may have added a line break to either. */
function readBinary<K>(file: Uint8Array, readers: ((bytes: Uint8Array) => K)[]): K {
  const spare = file.at(-1) !== 0x0a ? 0 : file.at(-2) === 0x0d ? 2 : 1;
  let refusal: TercelError | undefined;
  for (let length = file.length; length >= file.length - spare; length--) {
    for (const reader of readers) {
      try {
        return wiping(new Uint8Array(file.subarray(0, length)), reader);
      } catch (error) {
        if (!(error instanceof TercelError)) throw error;
        refusal ??= error;
      }
    }
  }
  throw refusal!;
}

function readPem<K extends Key>(blocks: [Block, ...Block[]], half: Half<K>): K {
  // The rest of a chain are its issuers.
  const certificate = half.name === "public" && blocks.find((it) => /CERTIFICATE$/.test(it.label));
  const wanted = blocks.filter((block) => block === certificate || half.labels.test(block.label));
  const [one, ...others] = new Map(wanted.map((it) => [`${it.label}\n${it.body}`, it])).values();
  if (!one) {
    throw new TercelError(
      `expected a ${half.name} key, but this is a PEM${shown(blocks[0].label)}`,
    );
  }
  const several = new TercelError("the file holds several keys");
  if (half.name === "private" && others.length > 0) throw several;
  const key = readBlock(one, half);
  const identity = (it: Key) => `${it.scheme} ${it.toBytes().join()}`;
  if (others.some((other) => identity(readBlock(other, half)) !== identity(key))) throw several;
  return key;
}

function readBlock<K extends Key>(block: Block, half: Half<K>): K {
  const key = wiping(derOf(block), half.fromDer);
  const words = block.label.toLowerCase().split(" ");
  const named = schemes.find((scheme) => scheme !== key.scheme && words.includes(scheme));
  if (!named) return key;
  throw new TercelError(`the PEM label says ${named}, but this is a key of ${key.scheme}`);
}

/** Reads a public key, or that of a certificate, which it does not validate. */
export function parsePublicKey(file: string | Uint8Array, ...extra: []): PublicKey {
  checkNoMore(extra);
  return read(bytesOf(file, "key file"), {
    name: "public",
    labels: /(PUBLIC KEY|CERTIFICATE REQUEST|^PKCS7|^CMS)$/,
    fromDer: publicFromDer,
    fromRaw: publicFromRaw,
  });
}

/** Reads a private key file, which may be encrypted, and checks the key in full. */
export function parsePrivateKey(
  file: string | Uint8Array,
  protection?: Protection,
  ...extra: []
): PrivateKey {
  checkNoMore(extra);
  const passphrase = passphraseOf(protection);
  return read(bytesOf(file, "key file"), {
    name: "private",
    labels: /PRIVATE KEY$/,
    fromDer: (der) => privateFromDer(der, passphrase),
    fromRaw: privateFromRaw,
  });
}

/** The key as the tool writes it. A private key is in the clear unless it is given a passphrase. */
export function toDer(key: Key, protection?: Protection, ...extra: []): Uint8Array<ArrayBuffer> {
  checkNoMore(extra);
  const passphrase = passphraseOf(protection);
  if (!passphrase) return clearDer(key);
  if (!(key instanceof PrivateKey)) throw new TypeError("only a PrivateKey takes a passphrase");
  return wiping(clearDer(key), (plain) => encrypt(plain, passphrase));
}

/** `toDer` as PEM. A string cannot be wiped. */
export function toPem(key: Key, protection?: Protection, ...extra: []): string {
  const words = [
    !oidOf(key) && key.scheme.toUpperCase(),
    protection && "ENCRYPTED",
    key instanceof PrivateKey ? "PRIVATE KEY" : "PUBLIC KEY",
  ];
  const der = toDer(key, protection, ...extra);
  return wiping(der, () => pemOf(words.filter(Boolean).join(" "), der));
}

/** "sha256:" and the raw key's digest in hex, as the tool shows it. */
export function fingerprint(key: PublicKey, ...extra: []): string {
  checkNoMore(extra);
  return `sha256:${bytesToHex(sha256(PublicKey.dataOf(key).encoded))}`;
}
