import { type KeyData, core, lookUp, put, putWords } from "./core.js";
import { checkBytes, isBytes } from "./errors.js";

const FORMS = { compressed: 1, padded: 2, ct: 3, any: 4 };
const INPUTS = {
  message: 0,
  "sha-256": 1,
  "sha-384": 2,
  "sha-512": 3,
  "sha-512/256": 6,
  "sha3-256": 8,
  "sha3-384": 9,
  "sha3-512": 10,
  shake128: 11,
  shake256: 12,
  mu: 0x100,
};
const FLAGS = { parallelGenerator: 1, plainSampler: 2 };

/** An option that is misspelt, or that the key's scheme lacks, is an error. */
export interface VerifyOptions {
  /** By default, padded for FN-DSA and for a key under a padded OID, and otherwise compressed. */
  form?: keyof typeof FORMS;
  /** FN-DSA: the bytes given as the message are its digest under this hash, or μ. */
  input?: keyof typeof INPUTS;
  /** FN-DSA: up to 255 bytes. */
  context?: Uint8Array;
}

export interface SignOptions extends VerifyOptions {
  form?: Exclude<VerifyOptions["form"], "any">;
  /** FN-DSA: faster. The signature verifies everywhere, but is not the known answer. */
  parallelGenerator?: boolean;
  /** Signs without the sampler's speculation: the same bytes, more slowly. */
  plainSampler?: boolean;
}

const forms = new Map(Object.entries(FORMS));
const inputs = new Map(Object.entries(INPUTS));
const flagBits = new Map(Object.entries(FLAGS));

function ownForm({ scheme, padded }: KeyData): number {
  return padded || !core.tercel_signature_size(scheme, FORMS.compressed)
    ? FORMS.padded
    : FORMS.compressed;
}

/** Writes a tercel_options. The flags only say how a signature is made. @internal */
export function putOptions(key: KeyData, signing: boolean, options: VerifyOptions = {}): number {
  if (typeof options !== "object" || options === null || isBytes(options)) {
    throw new TypeError("the options must be an object");
  }
  const { form, input, context, ...rest } = options;
  let flags = 0;
  for (const [name, value] of Object.entries(rest)) {
    const bit = flagBits.get(name);
    if (bit === undefined) throw new TypeError(`unknown option "${name}"`);
    if (value && signing) flags |= bit;
  }
  return putWords([
    form === undefined ? ownForm(key) : lookUp(forms, form, "form"),
    input === undefined ? INPUTS.message : lookUp(inputs, input, "input"),
    ...(context === undefined ? [0, 0] : put(checkBytes(context, "context"))),
    flags,
  ]);
}
