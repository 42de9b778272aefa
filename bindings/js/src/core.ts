// The WebAssembly module and its memory, which holds nothing between calls.
import wasm from "core.wasm";
import { TercelError } from "./errors.js";
import type { Scheme } from "./scheme.js";

type Exports = Record<
  | `tercel_${"result_text" | "scheme_name" | "size" | "signature_size" | "backend_current"}`
  | `tercel_${"prepare_public_key" | "verify" | "verify_batch" | "keygen" | "keygen_from_seed"}`
  | `tercel_${"derive_public_key" | "prepare_private_key" | "sign" | "sign_batch"}`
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
    crypto.getRandomValues(bytes.subarray(start, start + length));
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

export function check(result: number, item?: number): void {
  if (result !== 0) {
    const text = textAt(core.tercel_result_text(result));
    throw new TercelError(item === undefined ? text : `item ${item}: ${text}`);
  }
}

/** The library's schemes, whose numbers fit in a byte. */
export const schemeNumbers = new Map<Scheme, number>();
for (let scheme = 0; scheme < 256; scheme++) {
  const name = core.tercel_scheme_name(scheme);
  if (name !== 0) schemeNumbers.set(textAt(name) as Scheme, scheme);
}

export function lookUp<K>(table: Map<K, number>, name: K, kind: string): number {
  const found = table.get(name);
  if (found === undefined) {
    throw new TercelError(`unknown ${kind} "${String(name)}": use ${[...table.keys()].join(", ")}`);
  }
  return found;
}

export const schemeNumber = (scheme: Scheme) => lookUp(schemeNumbers, scheme, "scheme");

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

/** Gives a batch to the library in parts of at most 64 items and about 16 MiB. */
export function inParts<T extends { key: KeyData; message: Uint8Array }, R>(
  items: T[],
  call: (part: T[], keyAt: (key: KeyData) => number, first: number) => R[],
): R[] {
  const results: R[] = [];
  while (results.length < items.length) {
    const first = results.length;
    let held = 0;
    const part = items.slice(first, first + 64).filter(({ message }) => {
      const fits = held < 2 ** 24;
      held += message.length;
      return fits;
    });
    const places = new Map<KeyData, number>();
    const keyAt = (key: KeyData) => places.get(key) ?? places.set(key, putKey(key)).get(key)!;
    results.push(...scoped(() => call(part, keyAt, first)));
  }
  return results;
}

export const largestRoom = (size: Size): Span => {
  const length = Math.max(...[...schemeNumbers.values()].map((s) => core.tercel_size(s, size)));
  return [reserve(length), length];
};
