// What is particular to JavaScript. tests/bindings has the known answers and the key files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";

let core;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parameters) {
    super(...parameters);
    core = this.exports;
  }
};
const { PrivateKey, TercelError, schemes, signBatch, toDer, verifyBatch } = await import("tercel");

const message = new TextEncoder().encode("message");
const key = PrivateKey.generate("falcon-512");

test("the back end is simd128", () => {
  const name = Buffer.from(core.memory.buffer, core.tercel_backend_current(), 8);
  assert.equal(String(name), "simd128\0");
});

test("batches mix keys and schemes, and report each item", () => {
  const keys = schemes.map(PrivateKey.generate).flatMap((key) => [key, key.prepare()]);
  const items = Array.from({ length: 131 }, (_, i) => ({
    key: keys[Math.floor(i / 3) % keys.length],
    message: new Uint8Array(i === 70 ? 17 << 20 : i),
  }));
  const checks = signBatch(items).map((signature, i) => ({
    key: items[i].key.publicKey,
    message: i % 65 === 1 ? message : items[i].message,
    signature,
  }));
  assert.deepEqual(
    verifyBatch(checks),
    items.map((_, i) => i % 65 !== 1),
  );
  assert.deepEqual([signBatch([]), verifyBatch([])], [[], []]);
  assert.throws(
    () => signBatch([...items.slice(0, 66), { key, message, options: { context: message } }]),
    /item 66/,
  );
});

test("wrong types and misspelt options are TypeErrors", () => {
  for (const call of [
    () => key.sign("text"),
    () => key.sign(new Uint16Array(4)),
    () => key.sign(message, { contxt: message }),
    () => key.sign(message, message),
    () => key.sign(message, "padded"),
    () => key.publicKey.verify([1], message),
    () => PrivateKey.fromSeed("falcon-512"),
    () => signBatch([{ key: key.publicKey, message }]),
    () => signBatch([{ key, message, form: "padded" }]),
    () => toDer({}),
  ]) {
    assert.throws(call, TypeError);
  }
  assert.throws(() => key.sign(message, { form: "toString" }), TercelError);
  assert.throws(() => key.sign(new Uint8Array(2 ** 30 + 1)), RangeError);
  assert(key.publicKey.verify(key.sign(runInNewContext("new Uint8Array(3)")), Buffer.alloc(3)));
});

test("a failing random source is an error, and the next call works", (t) => {
  const failing = t.mock.method(crypto, "getRandomValues", () => assert.fail());
  assert.throws(() => key.sign(message), /random source/);
  assert.throws(() => PrivateKey.generate("falcon-512"), /random source/);
  failing.mock.restore();
  assert(key.publicKey.verify(key.sign(message), message));
});

test("the module's memory keeps no key or seed after a call", () => {
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const own = PrivateKey.fromSeed("falcon-512", seed);
  for (const call of [
    () => PrivateKey.fromSeed("falcon-512", seed),
    () => own.sign(message),
    () => own.prepare(),
    () => signBatch([{ key: own, message }]),
    () => assert.throws(() => own.sign("text")),
  ]) {
    call();
    const memory = Buffer.from(core.memory.buffer);
    assert(!memory.includes(seed) && !memory.includes(own.toBytes().subarray(1, 17)));
  }
});

test("a key owns its bytes, shows none, and can be destroyed", () => {
  const raw = Buffer.from(key.toBytes());
  const copy = PrivateKey.fromBytes("falcon-512", raw);
  raw.fill(0);
  assert(key.publicKey.verify(copy.sign(message), message));
  assert.doesNotMatch(inspect(copy, { depth: 9, showHidden: true }) + JSON.stringify(copy), /89/);
  const prepared = copy.prepare();
  const data = PrivateKey.dataOf(prepared);
  prepared.destroy();
  assert(![...data.encoded, ...data.prepared].some(Boolean));
  assert.throws(() => prepared.sign(message), /destroyed/);
  assert(copy.sign(message));
});
