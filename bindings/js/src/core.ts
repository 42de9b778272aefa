// The WebAssembly module and its memory, which holds nothing between calls.
import wasm from "core.wasm";
import { TercelError, checkBytes, lookUp } from "./errors.js";
import { randomBytes } from "./random.js";
import type { Scheme } from "./scheme.js";

type Exports = Record<
  | `tercel_${"result_text" | "scheme_name" | "size" | "signature_size" | "backend_current"}`
  | `tercel_${"prepare_public_key" | "verify" | "verify_batch" | "keygen" | "keygen_from_seed"}`
  | `tercel_${"derive_public_key" | "prepare_private_key_for" | "sign" | "sign_batch"}`
  | `tercel_${"sign" | "verify"}_${"start" | "update" | "finish"}`
  | `tercel_${"signature_form" | "convert_signature"}`
  | "host_random",
  (...parameters: number[]) => number
> & { memory: WebAssembly.Memory; __heap_base: { value: number } };

/** tercel_size_kind */
export const enum Size {
  PublicKey = 1,
  PrivateKey = 2,
  Signature = 3,
  PreparedPublicKey = 4,
  PreparedPrivateKey = 5,
  KeygenWork = 6,
  KeyWork = 7,
  SignWork = 8,
  SignPreparedWork = 10,
  SignBatchWork = 11,
  VerifyWork = 12,
  VerifyBatchWork = 13,
}

/** The result of a batch item until the library has set it. */
export const FAULT = 19;

const ALIGNMENT = 64;
const PAGE_BYTES = 65536;

/** An exception must not pass through the library, which has to return to wipe its secrets. */
function fill(_state: number, start: number, length: number): number {
  try {
    const drawn = randomBytes(length);
    bytes.set(drawn, start);
    drawn.fill(0);
    return 0;
  } catch {
    return 1;
  }
}

export const core = new WebAssembly.Instance(new WebAssembly.Module(wasm), { host: { fill } })
  .exports as Exports;

const base = core.__heap_base.value;
let top = base;
let bytes = new Uint8Array(core.memory.buffer);
let words = new Uint32Array(core.memory.buffer);

/** Runs a call that reserves memory, then wipes and frees all of it. */
export function scoped<T>(call: () => T, secret = true): T {
  const start = top;
  try {
    return call();
  } finally {
    if (secret) bytes.fill(0, start, top);
    top = start;
  }
}

export function reserve(length: number): number {
  const start = Math.ceil(top / ALIGNMENT) * ALIGNMENT;
  if (start + length > bytes.length) {
    core.memory.grow(Math.ceil((start + length - bytes.length) / PAGE_BYTES));
    bytes = new Uint8Array(core.memory.buffer);
    words = new Uint32Array(core.memory.buffer);
  }
  top = start + length;
  return start;
}

/** A pointer and a length, as the library takes every buffer. */
export type Span = [start: number, length: number];

export function room(scheme: number, size: Size): Span {
  const length = core.tercel_size(scheme, size);
  return [reserve(length), length];
}

export function put(data: Uint8Array): Span {
  const start = reserve(data.length);
  bytes.set(data, start);
  return [start, data.length];
}

/** Writes C structures: in wasm32, each of their fields takes a 32-bit word. */
export function putWords(fields: number[]): number {
  const start = reserve(4 * fields.length);
  words.set(fields, start / 4);
  return start;
}

export const take = (start: number, length: number) => bytes.slice(start, start + length);
export const wordAt = (start: number, index = 0) => words[start / 4 + index]!;
export const textAt = (start: number) =>
  String.fromCharCode(...bytes.subarray(start, bytes.indexOf(0, start)));

export function check(result: number, item?: number, Kind = TercelError): void {
  if (result !== 0) {
    const text = textAt(core.tercel_result_text(result));
    throw new Kind(item === undefined ? text : `item ${item}: ${text}`);
  }
}

/** The library's schemes, whose numbers fit in a byte. */
export const schemeNumbers = new Map<Scheme, number>();
for (let scheme = 0; scheme < 256; scheme++) {
  const name = core.tercel_scheme_name(scheme);
  if (name !== 0) schemeNumbers.set(textAt(name) as Scheme, scheme);
}

export const schemeNumber = (scheme: Scheme) => lookUp(schemeNumbers, scheme, "scheme");

/** Checks the type of a raw key, and refuses one that is a byte short, as Bouncy Castle's are. */
export function checkRaw(raw: Uint8Array, scheme: number, size: Size): Uint8Array {
  if (checkBytes(raw, "key").length === core.tercel_size(scheme, size) - 1) {
    throw new TercelError("the key lacks its header byte");
  }
  return raw;
}

/** A key of either kind. It lives in JavaScript's memory, and is copied in for each call. */
export interface KeyData {
  readonly scheme: number;
  readonly encoded: Uint8Array;
  readonly prepared?: Uint8Array;
  /** It came under a padded OID. */
  readonly padded: boolean;
}

export function putKey(key: KeyData): number {
  return putWords([key.scheme, ...put(key.prepared ?? key.encoded), key.prepared ? 1 : 0]);
}

/**
 * Gives a batch to the library in parts of at most 64 items and about 16 MiB. `read` copies an
 * item's bytes, since the source may reuse its buffer for the next item.
 */
export function inParts<I, T extends { key: KeyData; message: Uint8Array }, R>(
  items: Iterable<I>,
  read: (item: I) => T,
  call: (part: T[], keyAt: (key: KeyData) => number, first: number) => R[],
): R[] {
  if (typeof items !== "object" || !items?.[Symbol.iterator]) {
    throw new TypeError("the items must be an array, or another iterable that is not async");
  }
  const results: R[] = [];
  let part: T[] = [];
  let held = 0;
  const run = () => {
    const places = new Map<KeyData, number>();
    const keyAt = (key: KeyData) => places.get(key) ?? places.set(key, putKey(key)).get(key)!;
    results.push(...scoped(() => call(part, keyAt, results.length)));
    [part, held] = [[], 0];
  };
  for (const item of items) {
    const copy = read(item);
    held += copy.message.length;
    if (part.push(copy) === 64 || held >= 2 ** 24) run();
  }
  if (part.length > 0) run();
  return results;
}

export const largestRoom = (size: Size): Span => {
  const length = Math.max(...[...schemeNumbers.values()].map((s) => core.tercel_size(s, size)));
  return [reserve(length), length];
};
