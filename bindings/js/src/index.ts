// The entry point "tercel".
export { convertSignature, signatureForm } from "./forms.js";
export {
  type Protection,
  fingerprint,
  parsePrivateKey,
  parsePublicKey,
  toDer,
  toPem,
} from "./key-files.js";
export type { Engine, Form, SignOptions } from "./options.js";
export { PrivateKey, type SignItem, type Signer, signBatch } from "./private.js";
export * from "./verify.js";
