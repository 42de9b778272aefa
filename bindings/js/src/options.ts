import { type KeyData, core, put, putWords } from "./core.js";
import { checkFields, copyOf, lookUp } from "./errors.js";

const FORMS = { compressed: 1, padded: 2, ct: 3, any: 4, "compressed-or-padded": 5 };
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

const ENGINES = { rounding: 0x10, reference: 0x8, "fixed-point": 0x4 };

/** A way of sampling a signature. Every verifier accepts the signatures of each. */
export type Engine = keyof typeof ENGINES;

/** An encoding of a signature. */
export type Form = "compressed" | "padded" | "ct";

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
  form?: Form;
  /** By default, rounding for Falcon and the reference's for FN-DSA. Deterministic Falcon has only that. */
  engine?: Engine;
  /** FN-DSA: faster. The signature verifies everywhere, but is not the known answer. */
  parallelGenerator?: boolean;
  /** SamplerZ judges every trial exactly: the same bytes, more slowly. */
  plainSampler?: boolean;
}

/** @internal */
export const forms = new Map(Object.entries(FORMS));
const inputs = new Map(Object.entries(INPUTS));
const NAMES = ["form", "input", "context"];
const NO_CONTEXT = new Uint8Array();

function ownForm({ scheme, padded }: KeyData): number {
  return padded || !core.tercel_signature_size(scheme, FORMS.compressed)
    ? FORMS.padded
    : FORMS.compressed;
}

/** A tercel_options, checked and copied. @internal */
export type OptionData = [form: number, input: number, context: Uint8Array, flags: number];

/** `more` names the options that only signing has. @internal */
export function readOptions(
  key: KeyData,
  options: VerifyOptions = {},
  more: string[] = [],
): OptionData {
  const { form, input, context } = checkFields(options, "the options", [...NAMES, ...more]);
  return [
    form === undefined ? ownForm(key) : lookUp(forms, form, "form"),
    input === undefined ? INPUTS.message : lookUp(inputs, input, "input"),
    context === undefined ? NO_CONTEXT : copyOf(context, "context"),
    0,
  ];
}

/** @internal */
export function readSignOptions(key: KeyData, options: SignOptions = {}): OptionData {
  const data = readOptions(key, options, ["engine", "parallelGenerator", "plainSampler"]);
  if (options.engine !== undefined) {
    data[3] = lookUp(new Map(Object.entries(ENGINES)), options.engine, "engine");
  }
  for (const [bit, flag] of [options.parallelGenerator, options.plainSampler].entries()) {
    if (flag !== undefined && typeof flag !== "boolean") {
      throw new TypeError("a flag must be true or false");
    }
    if (flag) data[3] |= 1 << bit;
  }
  return data;
}

/** The flag of the engine that the options name, or 0. @internal */
export const engineOf = (options: OptionData) => options[3] & 0x1c;

/** @internal */
export const putOptions = ([form, input, context, flags]: OptionData) =>
  putWords([form, input, ...put(context), flags]);
