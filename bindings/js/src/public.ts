import {
  FAULT,
  type KeyData,
  Size,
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
  schemeNumbers,
  scoped,
  take,
  wordAt,
} from "./core.js";
import { InvalidSignatureError, checkBytes, checkFields, checkNoMore, copyOf } from "./errors.js";
import { type VerifyOptions, putOptions, readOptions } from "./options.js";
import type { Scheme } from "./scheme.js";
import { Stream } from "./stream.js";

/** The names of all schemes. The FN-DSA ones are provisional, and not FIPS 206. */
export const schemes: readonly Scheme[] = Object.freeze([...schemeNumbers.keys()]);

/** The results for a signature that is invalid, malformed, or in another form. */
const BAD_SIGNATURE = [1, 2, 23];

function isValid(result: number, item?: number): boolean {
  if (BAD_SIGNATURE.includes(result)) return false;
  check(result, item);
  return true;
}

function prepare({ scheme, encoded, padded }: KeyData): KeyData {
  return scoped(() => {
    const key = { scheme, encoded, padded };
    const memory = room(scheme, Size.PreparedPublicKey);
    check(core.tercel_prepare_public_key(reserve(16), ...memory, putKey(key)));
    return { ...key, prepared: take(...memory) };
  });
}

/** What `JSON.stringify` makes of a public key. `key` is the raw key in base64. */
export interface PublicKeyJson {
  scheme: Scheme;
  key: string;
  padded: boolean;
}

/** Verifies a message that comes in pieces. */
export interface Verifier {
  update(piece: Uint8Array): void;
  /** What `verify` would give for all the pieces. It ends the stream. */
  finish(): boolean;
}

export class PublicKey {
  readonly #key: KeyData;

  private constructor(
    readonly scheme: Scheme,
    key: KeyData,
  ) {
    this.#key = key;
  }

  /** Checks and copies a raw key. */
  static fromBytes(scheme: Scheme, raw: Uint8Array, ...extra: []): PublicKey {
    checkNoMore(extra);
    return PublicKey.checked(scheme, raw, false);
  }

  /** The key that `toJSON` describes. */
  static fromJSON(json: PublicKeyJson, ...extra: []): PublicKey {
    checkNoMore(extra);
    const { scheme, key, padded } = checkFields(json, "the key", ["scheme", "key", "padded"]);
    if (!/^([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{3}[A-Za-z0-9+/=]$/.test(key)) {
      throw new TypeError("the key must be in base64");
    }
    const raw = Uint8Array.from(atob(key), (digit) => digit.charCodeAt(0));
    return PublicKey.checked(scheme, raw, padded === true);
  }

  /** @internal */
  static checked(scheme: Scheme, raw: Uint8Array, padded: boolean): PublicKey {
    const number = schemeNumber(scheme);
    const encoded = new Uint8Array(checkRaw(raw, number, Size.PublicKey));
    const key = { scheme: number, encoded, padded };
    prepare(key);
    return new PublicKey(scheme, key);
  }

  /** @internal */
  static dataOf(key: PublicKey): KeyData {
    if (!(key instanceof PublicKey)) {
      throw new TypeError("the key must be a PublicKey of this entry point");
    }
    return key.#key;
  }

  /** The raw key, which does not name its scheme. */
  toBytes(...extra: []): Uint8Array<ArrayBuffer> {
    checkNoMore(extra);
    return this.#key.encoded.slice();
  }

  toJSON(): PublicKeyJson {
    const { encoded, padded } = this.#key;
    return { scheme: this.scheme, key: btoa(String.fromCharCode(...encoded)), padded };
  }

  /** The same key in a larger shape that verifies faster. */
  prepare(...extra: []): PublicKey {
    checkNoMore(extra);
    return new PublicKey(this.scheme, prepare(this.#key));
  }

  /** False for a signature that is malformed, in another form, or not for this key and message. */
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    options?: VerifyOptions,
    ...extra: []
  ): boolean {
    checkNoMore(extra);
    const key = this.#key;
    const settings = readOptions(key, options);
    const call = () =>
      core.tercel_verify(
        ...put(checkBytes(signature, "signature")),
        putKey(key),
        ...put(checkBytes(message, "message")),
        putOptions(settings),
        ...room(key.scheme, Size.VerifyWork),
      );
    return isValid(scoped(call, false));
  }

  /** Starts to verify a message that comes in pieces. */
  verifier(signature: Uint8Array, options?: VerifyOptions, ...extra: []): Verifier {
    checkNoMore(extra);
    const key = this.#key;
    const [own, settings] = [copyOf(signature, "signature"), readOptions(key, options)];
    const stream = new Stream(() => [...put(own), putKey(key)]);
    const started = isValid(
      stream.run((state, held) => core.tercel_verify_start(state, ...held, putOptions(settings))),
    );
    const end = (state: number) =>
      started && isValid(core.tercel_verify_finish(state, ...room(key.scheme, Size.VerifyWork)));
    return stream.open(started ? core.tercel_verify_update : () => 0, end);
  }
}

export interface VerifyItem {
  key: PublicKey;
  signature: Uint8Array;
  message: Uint8Array;
  options?: VerifyOptions;
}

function readItem(item: VerifyItem) {
  checkFields(item, "a batch item", ["key", "signature", "message", "options"]);
  const key = PublicKey.dataOf(item.key);
  return {
    key,
    signature: copyOf(item.signature, "signature"),
    message: copyOf(item.message, "message"),
    options: readOptions(key, item.options),
  };
}

function judge(items: Iterable<VerifyItem>, verdictOf: typeof isValid): boolean[] {
  return inParts(items, readItem, (part, keyAt, first) => {
    const batch = putWords(
      part.flatMap(({ key, signature, message, options }) => [
        ...put(signature),
        keyAt(key),
        ...put(message),
        putOptions(options),
        FAULT,
      ]),
    );
    core.tercel_verify_batch(batch, part.length, ...largestRoom(Size.VerifyBatchWork));
    return part.map((_, i) => verdictOf(wordAt(batch, 7 * i + 6), first + i));
  });
}

/**
 * Returns only if there is an item and all are valid. Otherwise it throws an
 * `InvalidSignatureError` that names the first bad item and what is wrong with it.
 */
export function verifyAll(items: Iterable<VerifyItem>, ...extra: []): true {
  checkNoMore(extra);
  const verdicts = judge(items, (result, item) => {
    if (!isValid(result, item)) check(result, item, InvalidSignatureError);
    return true;
  });
  if (verdicts.length === 0) throw new InvalidSignatureError("there is no signature to verify");
  return true;
}

/** What `verify` would give for each item. For one verdict, call `verifyAll`. */
export function verifyBatch(items: Iterable<VerifyItem>, ...extra: []): boolean[] {
  checkNoMore(extra);
  return judge(items, isValid);
}
