// Answers the requests of tests/interop/bindings, whose conftest.py describes them.
import assert from "node:assert";
import { createInterface } from "node:readline";
import * as tercel from "tercel";
import * as small from "tercel/verify";

const { PrivateKey, PublicKey, parsePrivateKey, parsePublicKey, toDer, toPem } = tercel;
const files = (key) => [toDer(key), toPem(key), toDer(key.publicKey)];
const publicFiles = (key) => [toDer(key), toPem(key), key.toBytes(), tercel.fingerprint(key)];
const optionsOf = (form, input, context, flag) => ({
  form: String(form) || undefined,
  input: String(input) || undefined,
  context,
  ...{ parallel: { parallelGenerator: true }, plain: { plainSampler: true } }[flag],
  ...(/^(rounding|reference|fixed-point)$/.test(flag) && { engine: String(flag) }),
});

function streamed(stream, message) {
  for (const piece of [message.subarray(0, 5), message.subarray(5)]) stream.update(piece);
  return stream.finish();
}

const systemRandom = crypto.getRandomValues;

function verifyWith({ verifyBatch }, mode, key, message, signature, options) {
  if (mode === "stream") return streamed(key.verifier(signature, options), message);
  if (mode === "batch") return verifyBatch(Array(3).fill({ key, signature, message, options }))[2];
  return (mode === "prepared" ? key.prepare() : key).verify(signature, message, options);
}

const commands = {
  schemes: () => tercel.schemes,
  generate: (scheme) => files(PrivateKey.generate(String(scheme))),
  "from-seed": (scheme, seed) => files(PrivateKey.fromSeed(String(scheme), seed)),
  "raw-private": (scheme, raw) => files(PrivateKey.fromBytes(String(scheme), raw)),
  "raw-public": (scheme, raw) => publicFiles(PublicKey.fromBytes(String(scheme), raw)),
  "read-private": (file, passphrase) => files(parsePrivateKey(file, passphrase && { passphrase })),
  encrypt: (file, passphrase) =>
    [toDer, toPem].map((write) => write(parsePrivateKey(file), { passphrase: String(passphrase) })),
  convert: (scheme, signature, form) => [
    tercel.convertSignature(String(scheme), signature, String(form)),
    tercel.signatureForm(String(scheme), signature),
  ],
  "read-public": (file) => publicFiles(parsePublicKey(file)),
  "export-raw": (file) => [parsePrivateKey(file).toBytes()],

  sign(mode, file, message, random, ...rest) {
    const [key, options] = [parsePrivateKey(file), optionsOf(...rest)];
    crypto.getRandomValues = random.length > 0 ? (out) => out.set(random) : systemRandom;
    try {
      if (String(mode) === "stream") return [streamed(key.signer(options), message)];
      if (String(mode) === "batch")
        return tercel.signBatch(Array(3).fill({ key, message, options })).slice(2);
      return [(String(mode) === "prepared" ? key.prepare() : key).sign(message, options)];
    } finally {
      crypto.getRandomValues = systemRandom;
    }
  },

  // Both entry points must agree. A raw key has no OID, so the small one is told the form.
  verify(mode, file, message, signature, ...rest) {
    const [key, options] = [parsePublicKey(file), optionsOf(...rest)];
    const valid = verifyWith(tercel, String(mode), key, message, signature, options);
    if (options.form) {
      const raw = small.PublicKey.fromBytes(key.scheme, key.toBytes());
      assert.equal(verifyWith(small, String(mode), raw, message, signature, options), valid);
    }
    return [valid ? "valid" : "invalid"];
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  try {
    const results = commands[command](...words.map((word) => Buffer.from(word, "hex")));
    console.log(["ok", ...results.map((result) => Buffer.from(result).toString("hex"))].join(" "));
  } catch (error) {
    if (!(error instanceof tercel.TercelError || /in the options$/.test(error.message)))
      throw error;
    console.log(`error ${error.message}`);
  }
}
