// The entry point "tercel/verify": raw public keys and verification alone.
export { TercelError } from "./errors.js";
export type { VerifyOptions } from "./options.js";
export { PublicKey, type VerifyItem, schemes, verifyBatch } from "./public.js";
export type { Scheme } from "./scheme.js";
