// The entry point "tercel".
export { parsePrivateKey, parsePublicKey, toDer, toPem } from "./key-files.js";
export type { SignOptions } from "./options.js";
export { PrivateKey, type SignItem, signBatch } from "./private.js";
export * from "./verify.js";
