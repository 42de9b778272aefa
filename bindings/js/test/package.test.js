// What is particular to JavaScript. tests/interop/bindings has the known answers and the key files.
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
const tercel = await import("tercel");
const {
  PrivateKey,
  PublicKey,
  TercelError,
  schemes,
  signBatch,
  toDer,
  toPem,
  verifyAll,
  verifyBatch,
} = tercel;

const message = new TextEncoder().encode("message");
const key = PrivateKey.generate("falcon-512");

test("the back end is simd128", () => {
  const name = Buffer.from(core.memory.buffer, core.tercel_backend_current(), 8);
  assert.equal(String(name), "simd128\0");
});

test("batches mix keys and schemes, and report each item", () => {
  const keys = schemes
    .map((scheme) => PrivateKey.generate(scheme))
    .flatMap((key) => [key, key.prepare()]);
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
    () => key.sign(message, new Map([["form", "padded"]])),
    () => key.sign(message, Promise.resolve({})),
    () => key.sign(message, { plainSampler: "false" }),
    () => key.sign(message, {}, { form: "padded" }),
    () => key.publicKey.verify(message, message, {}, message),
    () => key.toBytes({ passphrase: "x" }),
    () => PrivateKey.generate("falcon-512", new Uint8Array(32)),
    () => signBatch([{ key, message }], { form: "padded" }),
    () => toPem(key, "x"),
    () => toPem(key, {}),
    () => toPem(key, { passphrase: undefined }),
    () => toPem(key, { password: "x" }),
    () => toPem(key.publicKey, { passphrase: "x" }),
    () => JSON.stringify({ key }),
  ]) {
    assert.throws(call, TypeError);
  }
  assert.throws(() => key.sign(message, { form: "toString" }), TercelError);
  assert.throws(() => key.sign(new Uint8Array(2 ** 30 + 1)), RangeError);
  assert(key.publicKey.verify(key.sign(runInNewContext("new Uint8Array(3)")), Buffer.alloc(3)));
});

test("no batch passes without valid items", () => {
  const good = { key: key.publicKey, signature: key.sign(message), message };
  const exhausted = [good].values();
  assert.equal(verifyAll(exhausted), true);
  for (const [items, cause] of [
    [[], /no signature/],
    [exhausted, /no signature/],
    [[...Array(64).fill(good), { ...good, message: message.slice(1) }], /^item 64: .*not valid/],
    [[{ ...good, signature: message }], /malformed/],
    [[{ ...good, options: { form: "ct" } }], /another form/],
  ]) {
    assert.throws(() => verifyAll(items), { name: "InvalidSignatureError", message: cause });
  }
  for (const call of [verifyAll, verifyBatch, signBatch]) {
    for (const items of [good, Promise.resolve([good]), (async function* () {})(), "", 0, null]) {
      assert.throws(() => call(items), TypeError);
    }
    assert.throws(() => call([], { context: message }), TypeError);
  }
});

test("a batch takes each item's bytes as it reads them", () => {
  const next = PrivateKey.generate("fn-dsa-pre1-512");
  const [buffer, options] = [new Uint8Array(1), { context: new Uint8Array(1) }];
  function* reusing(changed, rest) {
    for (const value of [1, 0]) {
      changed[0] = value;
      yield { message: buffer, options, ...rest };
    }
  }
  const signature = next.sign(buffer, options);
  for (const changed of [buffer, options.context]) {
    const checks = () => reusing(changed, { key: next.publicKey, signature });
    assert.deepEqual(verifyBatch(checks()), [false, true]);
    const made = signBatch(reusing(changed, { key: next }));
    assert.deepEqual(
      made.map((it) => next.publicKey.verify(it, buffer, options)),
      [false, true],
    );
  }
});

test("an error shows no secret that was given in the wrong place", () => {
  const seed = crypto.getRandomValues(new Uint8Array(32));
  for (const secret of [seed, Buffer.from(seed).toString("hex"), toPem(key)]) {
    for (const call of [
      () => PrivateKey.fromSeed(secret, "falcon-512"),
      () => key.sign(message, { form: secret }),
    ]) {
      assert.throws(call, (error) => !error.message.includes(String(secret).slice(0, 12)));
    }
  }
});

test("a random source that leaves its array alone is refused", (t) => {
  for (const polyfill of [(view) => Buffer.alloc(view.length, 7), (view) => view.fill(7, 0, 4)]) {
    t.mock.restoreAll();
    t.mock.method(crypto, "getRandomValues", polyfill);
    assert.throws(() => PrivateKey.generate("falcon-512"), /random source/);
    assert.throws(() => key.sign(message), /random source/);
    assert.throws(() => toPem(key, { passphrase: "x" }), /random source/);
  }
});

test("a public key survives JSON, with its OID", () => {
  const padded = tercel.parsePublicKey(toDer(key.publicKey).with(12, 16));
  for (const known of [padded, ...schemes.map((scheme) => PrivateKey.generate(scheme).publicKey)]) {
    assert.equal(toPem(PublicKey.fromJSON(JSON.parse(JSON.stringify(known)))), toPem(known));
  }
});

test("streams may be interleaved, and end once", () => {
  const own = key.prepare();
  const [one, other] = [own.signer(), own.signer()];
  one.update(message);
  const verifier = key.publicKey.verifier(other.finish());
  assert(key.publicKey.verify(one.finish(), message) && verifier.finish());
  assert.throws(() => verifier.finish(), /finished/);
  const late = own.signer();
  own.destroy();
  assert.throws(() => late.finish(), /destroyed/);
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
    () => own.signer().update(message),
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
  assert.doesNotMatch(inspect(copy, { depth: 9, showHidden: true }), /89/);
  const prepared = copy.prepare();
  const data = PrivateKey.dataOf(prepared);
  prepared.destroy();
  assert(![...data.encoded, ...data.prepared].some(Boolean));
  assert.throws(() => prepared.sign(message), /destroyed/);
  assert(copy.sign(message));
});

test("a prepared key serves each engine, and wipes what it made for them", () => {
  const prepared = key.prepare();
  const made = ["rounding", "reference", "fixed-point"].map((engine) => {
    const options = { engine };
    const stream = prepared.signer(options);
    stream.update(message);
    for (const signature of [
      stream.finish(),
      ...signBatch([{ key: prepared, message, options }]),
    ]) {
      assert(key.publicKey.verify(signature, message));
    }
    return PrivateKey.forSigning(prepared, options)[0].prepared;
  });
  assert.throws(() => prepared.sign(message, { engine: "fast" }), /engine/);
  const open = prepared.signer({ engine: "reference" });
  assert(made.every((memory) => memory.some(Boolean)));
  prepared.destroy();
  assert(!made.some((memory) => memory.some(Boolean)));
  assert.throws(() => open.finish(), /destroyed/);
});
