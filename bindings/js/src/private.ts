import {
  FAULT,
  type KeyData,
  Size,
  type Span,
  check,
  checkRaw,
  core,
  inParts,
  largestRoom,
  put,
  putKey,
  putWords,
  reserve,
  room,
  schemeNumber,
  scoped,
  take,
  wordAt,
} from "./core.js";
import { TercelError, checkBytes, checkFields, checkNoMore, copyOf } from "./errors.js";
import {
  type OptionData,
  type SignOptions,
  engineOf,
  putOptions,
  readSignOptions,
} from "./options.js";
import { PublicKey } from "./public.js";
import type { Scheme } from "./scheme.js";
import { Stream } from "./stream.js";

/** Signs a message that comes in pieces. */
export interface Signer {
  update(piece: Uint8Array): void;
  /** The signature of all the pieces. It ends the stream, and wipes it. */
  finish(): Uint8Array<ArrayBuffer>;
}

/** Makes a call that writes a signature and its length, with this key's work memory. */
function signed(key: KeyData, call: (outputs: number[], work: Span) => number) {
  const [signature, length] = [room(key.scheme, Size.Signature), reserve(4)];
  const work = room(key.scheme, key.prepared ? Size.SignPreparedWork : Size.SignWork);
  check(call([...signature, length], work));
  return take(signature[0], wordAt(length));
}

/** `engine` is its flag, or 0 for the default. The result shares the encoded key. */
function preparedFor({ scheme, encoded, padded }: KeyData, engine: number): KeyData {
  return scoped(() => {
    const [memory, work] = [room(scheme, Size.PreparedPrivateKey), room(scheme, Size.KeyWork)];
    const key = putKey({ scheme, encoded, padded });
    check(core.tercel_prepare_private_key_for(reserve(16), ...memory, key, engine, ...work));
    return { scheme, encoded, padded, prepared: take(...memory) };
  });
}

export class PrivateKey {
  readonly scheme: Scheme;
  #key: KeyData | undefined;
  /** A prepared key serves one engine, so each gets its own when it is first named. */
  readonly #forEngines = new Map<number, KeyData>();

  private constructor(
    readonly publicKey: PublicKey,
    key: KeyData,
  ) {
    this.scheme = publicKey.scheme;
    this.#key = key;
  }

  static #generate(name: Scheme, call: (outputs: number[], work: Span) => number): PrivateKey {
    const scheme = schemeNumber(name);
    return scoped(() => {
      const [secret, known] = [room(scheme, Size.PrivateKey), room(scheme, Size.PublicKey)];
      check(call([...secret, ...known, scheme], room(scheme, Size.KeygenWork)));
      const key = { scheme, encoded: take(...secret), padded: false };
      return new PrivateKey(PublicKey.fromBytes(name, take(...known)), key);
    });
  }

  /** Makes a key from Web Crypto's randomness. */
  static generate(scheme: Scheme, ...extra: []): PrivateKey {
    checkNoMore(extra);
    return PrivateKey.#generate(scheme, (outputs, work) =>
      core.tercel_keygen(...outputs, core.host_random(), ...work),
    );
  }

  /**
   * The key that the Falcon reference derives from a seed of 32 bytes or more. Use each seed for
   * one scheme only. FN-DSA has no seeded keys.
   */
  static fromSeed(scheme: Scheme, seed: Uint8Array, ...extra: []): PrivateKey {
    checkNoMore(extra);
    return PrivateKey.#generate(scheme, (outputs, work) =>
      core.tercel_keygen_from_seed(...outputs, ...put(checkBytes(seed, "seed")), ...work),
    );
  }

  /** Checks a raw key in full, and copies it. */
  static fromBytes(scheme: Scheme, raw: Uint8Array, ...extra: []): PrivateKey {
    checkNoMore(extra);
    return PrivateKey.checked(scheme, raw, false);
  }

  /** @internal */
  static checked(name: Scheme, raw: Uint8Array, padded: boolean): PrivateKey {
    const scheme = schemeNumber(name);
    const key = { scheme, encoded: checkRaw(raw, scheme, Size.PrivateKey), padded };
    return scoped(() => {
      const known = room(key.scheme, Size.PublicKey);
      check(
        core.tercel_derive_public_key(...known, putKey(key), ...room(key.scheme, Size.KeyWork)),
      );
      const publicKey = PublicKey.checked(name, take(...known), padded);
      return new PrivateKey(publicKey, { ...key, encoded: new Uint8Array(raw) });
    });
  }

  /** @internal */
  static dataOf(key: PrivateKey): KeyData {
    if (!(key instanceof PrivateKey)) throw new TypeError("the key must be a PrivateKey");
    if (key.#key === undefined) throw new TercelError("the key was destroyed");
    return key.#key;
  }

  /** The key in the shape that serves these options, and the options checked. @internal */
  static forSigning(key: PrivateKey, options?: SignOptions): [KeyData, OptionData] {
    const data = PrivateKey.dataOf(key);
    const settings = readSignOptions(data, options);
    const engine = engineOf(settings);
    if (!data.prepared || engine === 0) return [data, settings];
    if (!key.#forEngines.has(engine)) key.#forEngines.set(engine, preparedFor(data, engine));
    return [key.#forEngines.get(engine)!, settings];
  }

  /** The raw key. Not for deterministic Falcon, whose raw key would pass for a Falcon key. */
  toBytes(...extra: []): Uint8Array<ArrayBuffer> {
    checkNoMore(extra);
    if (this.scheme.startsWith("falcon-det-")) {
      throw new TercelError(`a ${this.scheme} private key is never written raw: use DER or PEM`);
    }
    return PrivateKey.dataOf(this).encoded.slice();
  }

  /** Refuses, so that JSON neither holds the key nor silently drops it. */
  toJSON(): never {
    throw new TypeError("a private key is not written as JSON: use toPem with a passphrase");
  }

  /** A copy of the key in a larger shape that signs faster. It is destroyed on its own. */
  prepare(...extra: []): PrivateKey {
    checkNoMore(extra);
    const key = preparedFor(PrivateKey.dataOf(this), 0);
    return new PrivateKey(this.publicKey, { ...key, encoded: key.encoded.slice() });
  }

  sign(message: Uint8Array, options?: SignOptions, ...extra: []): Uint8Array<ArrayBuffer> {
    checkNoMore(extra);
    const [key, settings] = PrivateKey.forSigning(this, options);
    return scoped(() =>
      signed(key, (outputs, work) =>
        core.tercel_sign(
          ...outputs,
          putKey(key),
          ...put(checkBytes(message, "message")),
          putOptions(settings),
          core.host_random(),
          ...work,
        ),
      ),
    );
  }

  /** Starts to sign a message that comes in pieces. The key must not be destroyed meanwhile. */
  signer(options?: SignOptions, ...extra: []): Signer {
    checkNoMore(extra);
    const [key, settings] = PrivateKey.forSigning(this, options);
    const stream = new Stream(() => {
      PrivateKey.dataOf(this); // throws if the key was destroyed
      return [putKey(key)];
    });
    check(
      stream.run((state, held) =>
        core.tercel_sign_start(state, ...held, putOptions(settings), core.host_random()),
      ),
    );
    return stream.open(core.tercel_sign_update, (state) =>
      signed(key, (outputs, work) => core.tercel_sign_finish(...outputs, state, ...work)),
    );
  }

  /** Wipes the key. Nothing else does: JavaScript frees memory without clearing it. */
  destroy(): void {
    this.#key?.encoded.fill(0);
    this.#key?.prepared?.fill(0);
    this.#key = undefined;
    for (const key of this.#forEngines.values()) key.prepared?.fill(0);
    this.#forEngines.clear();
  }
}

export interface SignItem {
  key: PrivateKey;
  message: Uint8Array;
  options?: SignOptions;
}

function readItem(item: SignItem) {
  checkFields(item, "a batch item", ["key", "message", "options"]);
  const [key, options] = PrivateKey.forSigning(item.key, item.options);
  return { key, message: copyOf(item.message, "message"), options };
}

/** What `sign` would give for each item. Keys, schemes and options may differ. */
export function signBatch(items: Iterable<SignItem>, ...extra: []): Uint8Array<ArrayBuffer>[] {
  checkNoMore(extra);
  return inParts(items, readItem, (part, keyAt, first) => {
    const batch = putWords(
      part.flatMap(({ key, message, options }) => [
        ...room(key.scheme, Size.Signature),
        keyAt(key),
        ...put(message),
        putOptions(options),
        0,
        FAULT,
      ]),
    );
    const work = largestRoom(Size.SignBatchWork);
    core.tercel_sign_batch(batch, part.length, core.host_random(), ...work);
    return part.map((_, i) => {
      check(wordAt(batch, 8 * i + 7), first + i);
      return take(wordAt(batch, 8 * i), wordAt(batch, 8 * i + 6));
    });
  });
}
