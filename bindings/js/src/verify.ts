// The entry point "tercel/verify": raw public keys and verification alone.
export { InvalidSignatureError, TercelError } from "./errors.js";
export type { VerifyOptions } from "./options.js";
export {
  PublicKey,
  type PublicKeyJson,
  type Verifier,
  type VerifyItem,
  schemes,
  verifyAll,
  verifyBatch,
} from "./public.js";
export type { Scheme } from "./scheme.js";
