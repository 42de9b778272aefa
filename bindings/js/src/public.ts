import {
  FAULT,
  type KeyData,
  Size,
  check,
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
import { checkBytes, checkNoMore } from "./errors.js";
import { type VerifyOptions, putOptions } from "./options.js";
import type { Scheme } from "./scheme.js";

/** The names of all schemes. The FN-DSA ones are provisional, and not FIPS 206. */
export const schemes: readonly Scheme[] = Object.freeze([...schemeNumbers.keys()]);

const SIGNATURE_INVALID = 1;
const SIGNATURE_MALFORMED = 2;

function isValid(result: number, item?: number): boolean {
  if (result === SIGNATURE_INVALID || result === SIGNATURE_MALFORMED) return false;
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

export class PublicKey {
  readonly #key: KeyData;

  private constructor(
    readonly scheme: Scheme,
    key: KeyData,
  ) {
    this.#key = key;
  }

  /** Checks and copies a raw key. */
  static fromBytes(scheme: Scheme, raw: Uint8Array): PublicKey {
    return PublicKey.checked(scheme, raw, false);
  }

  /** @internal */
  static checked(scheme: Scheme, raw: Uint8Array, padded: boolean): PublicKey {
    const encoded = new Uint8Array(checkBytes(raw, "key"));
    const key = { scheme: schemeNumber(scheme), encoded, padded };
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
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#key.encoded.slice();
  }

  /** The same key in a larger shape that verifies faster. */
  prepare(): PublicKey {
    return new PublicKey(this.scheme, prepare(this.#key));
  }

  /** False for a signature that is malformed, or is not for this key and message. */
  verify(signature: Uint8Array, message: Uint8Array, options?: VerifyOptions): boolean {
    const key = this.#key;
    const call = () =>
      core.tercel_verify(
        ...put(checkBytes(signature, "signature")),
        putKey(key),
        ...put(checkBytes(message, "message")),
        putOptions(key, false, options),
        ...room(key.scheme, Size.VerifyWork),
      );
    return isValid(scoped(call, false));
  }
}

export interface VerifyItem {
  key: PublicKey;
  signature: Uint8Array;
  message: Uint8Array;
  options?: VerifyOptions;
}

/** What `verify` would give for each item. Keys, schemes and options may differ. */
export function verifyBatch(items: Iterable<VerifyItem>): boolean[] {
  const checked = Array.from(items, ({ key, signature, message, options, ...rest }) => {
    checkNoMore(rest);
    return {
      key: PublicKey.dataOf(key),
      signature: checkBytes(signature, "signature"),
      message: checkBytes(message, "message"),
      options,
    };
  });
  return inParts(checked, (part, keyAt, first) => {
    const batch = putWords(
      part.flatMap(({ key, signature, message, options }) => [
        ...put(signature),
        keyAt(key),
        ...put(message),
        putOptions(key, false, options),
        FAULT,
      ]),
    );
    core.tercel_verify_batch(batch, part.length, ...largestRoom(Size.VerifyBatchWork));
    return part.map((_, i) => isValid(wordAt(batch, 7 * i + 6), first + i));
  });
}
