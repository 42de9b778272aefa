// Prints how many times as fast as @noble/post-quantum the package is, with keys not prepared.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { falcon512 as noble } from "@noble/post-quantum/falcon.js";
import { PrivateKey, PublicKey } from "tercel";
import * as small from "tercel/verify";

const median = (/** @type {number[]} */ values) =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** Microseconds for a call, over 20 ms or more. @param {() => unknown} call */
function time(call) {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 20; calls++) assert(call());
  return ((performance.now() - start) * 1000) / calls;
}

/** @param {string} name @param {() => unknown} ours @param {() => unknown} theirs */
function compare(name, ours, theirs) {
  const rounds = Array.from({ length: 31 }, () => [time(ours), time(theirs)]).slice(10);
  const [own, peer] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  console.log(`js.${name}\t${(peer / own).toFixed(1)}`);
  console.log(`js.${name}.us\t${own.toFixed(1)}\njs.${name}.noble-us\t${peer.toFixed(0)}`);
}

const key = PrivateKey.generate("falcon-512");
const [secret, known, message] = [key.toBytes(), key.publicKey.toBytes(), new Uint8Array(32)];
const signature = key.sign(message);
const nobleVerifies = () => noble.verify(signature, message, known);

for (const [name, Key] of Object.entries({
  "falcon-512": PublicKey,
  "verify-only": small.PublicKey,
})) {
  const publicKey = Key.fromBytes("falcon-512", known);
  compare(`${name}.verify`, () => publicKey.verify(signature, message), nobleVerifies);
}
compare(
  "falcon-512.sign",
  () => key.sign(message),
  () => noble.sign(message, secret),
);
compare(
  "falcon-512.keygen",
  () => PrivateKey.generate("falcon-512"),
  () => noble.keygen(),
);

for (const [name, file] of [
  ["verify-only", "verify.js"],
  ["whole", "index.js"],
]) {
  const packed = gzipSync(readFileSync(new URL(`dist/${file}`, import.meta.url)));
  console.log(`js.${name}.gzip-bytes\t${packed.length}`);
}
