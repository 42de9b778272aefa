/** A key, seed or option that cannot be used. An argument of the wrong type is a `TypeError`. */
export class TercelError extends Error {
  override name = "TercelError";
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

/** Refuses what is left of a batch item, such as an option outside `options`. @internal */
export function checkNoMore(rest: object): void {
  for (const name in rest) throw new TypeError(`a batch item has no field "${name}"`);
}
