/** A key, seed or option that cannot be used. An argument of the wrong type is a `TypeError`. */
export class TercelError extends Error {
  override name = "TercelError";
}

/** What `verifyAll` throws unless there is an item and all are valid. */
export class InvalidSignatureError extends TercelError {
  override name = "InvalidSignatureError";
}

/** By its tag, so that an array from another realm passes too. @internal */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";
}

/** @internal */
export function checkBytes(value: unknown, name: string): Uint8Array {
  if (!isBytes(value)) throw new TypeError(`the ${name} must be a Uint8Array`);
  if (value.length > 2 ** 30) throw new RangeError(`the ${name} is larger than 1 GiB`);
  return value;
}

/** @internal */
export const copyOf = (value: unknown, name: string) => new Uint8Array(checkBytes(value, name));

/** Refuses arguments past those that a call uses. @internal */
export function checkNoMore(extra: unknown[]): void {
  if (extra.some((value) => value !== undefined)) throw new TypeError("too many arguments");
}

/** Refuses a promise or a Map too, whose content would go unseen. @internal */
export function checkFields<T>(value: T, what: string, known: string[]): T {
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new TypeError(`${what} must be an object`);
  }
  for (const name in value) {
    if (!known.includes(name)) throw new TypeError(`unknown field${shown(name)} in ${what}`);
  }
  return value;
}

/** A long name may be a seed or a key, given in the wrong place. @internal */
export const shown = (name: string) => (name.length < 32 ? ` ${JSON.stringify(name)}` : "");

/** @internal */
export function lookUp<T>(table: Map<string, T>, name: string, kind: string): T {
  if (typeof name !== "string") throw new TypeError(`the ${kind} must be a string`);
  const found = table.get(name);
  if (found === undefined) {
    throw new TercelError(`unknown ${kind}${shown(name)}: use ${[...table.keys()].join(", ")}`);
  }
  return found;
}
