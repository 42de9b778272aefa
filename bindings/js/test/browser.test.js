// The web page in headless Chromium: `chromium` on the path, or $CHROMIUM.
// With $SCREENSHOTS, it saves pictures in that folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { PrivateKey, fingerprint, parsePrivateKey, parsePublicKey, schemes, toPem } from "tercel";

const site = new URL("../../../build/web/", import.meta.url);
const files = new Map(readdirSync(site).map((name) => [`/${name}`, new URL(name, site)]));
files.set("/verify.js", new URL("../dist/verify.js", import.meta.url));
const types = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const server = createServer(({ url }, response) => {
  if (!files.has(url)) return response.writeHead(404).end();
  response.setHeader("content-type", types[extname(url)] ?? "text/html");
  response.end(readFileSync(files.get(url)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
after(() => browser.close().then(() => server.close()));

function onPage(name, settings, run) {
  test(name, async () => {
    const page = await browser.newPage(settings);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    await run(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const stored = (name) =>
  readFileSync(new URL(`../../../tests/fixtures/0.2.0/${name}`, import.meta.url));
const choose = (page, id, buffer, name = id) =>
  page.setInputFiles(`#${id}`, {
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(buffer),
  });
const verdict = (page, text) => page.locator("#verdict", { hasText: text }).waitFor();

async function photograph(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
}

onPage("it verifies the tool's files, and refuses altered ones", {}, async (page) => {
  await choose(page, "given-key", stored("falcon-512.pub"));
  await verdict(page, "needs a signature and a file");
  assert(stored("index.tsv").includes(await page.textContent("#fingerprint")));
  await choose(page, "given-file", stored("message"), "<b>release.tar");
  const signature = stored("falcon-512.ct.sig");
  for (const encoding of ["", "hex", "base64"]) {
    await choose(page, "given-signature", stored("falcon-1024.ct.sig"));
    await verdict(page, "no falcon-512 signature");
    await choose(
      page,
      "given-signature",
      encoding ? `${signature.toString(encoding)}\n` : signature,
    );
    await verdict(page, "✓ ValidThis key signed <b>release.tar.");
  }
  await page.check("#alter");
  await verdict(page, "✗ Not valid");
  await page.uncheck("#alter");
  await verdict(page, "✓ Valid");
  await choose(page, "given-file", stored("message").subarray(1));
  await verdict(page, "✗ Not valid");
  await choose(page, "given-key", stored("falcon-512.key"));
  await verdict(page, "expected a public key");
  assert(await page.isHidden("#fingerprint"));

  const [key, large] = [PrivateKey.generate("falcon-512"), Buffer.alloc(5 << 20, "abc")];
  await choose(page, "given-key", toPem(key.publicKey));
  await choose(page, "given-signature", key.sign(large));
  await choose(page, "given-file", large);
  await verdict(page, "✓ Valid");
});

onPage("it makes a key and signs in every scheme", {}, async (page) => {
  const saved = async (text) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText(text).click(),
    ]);
    return readFileSync(await download.path());
  };
  for (const scheme of schemes) {
    await page.selectOption("#scheme", scheme);
    await page.click("#generate");
    await choose(page, "own-file", "text", scheme);
    const publicKey = parsePublicKey(await saved("Save the public key"));
    assert.equal(publicKey.scheme, scheme);
    assert(publicKey.verify(await saved("Save the signature"), Buffer.from("text")));
    await page.click("#check-own");
    await verdict(page, `This key signed ${scheme}.`);
  }
  await page.fill("#passphrase", "sesame");
  const file = await saved("Save the private key");
  assert.throws(() => parsePrivateKey(file), /encrypted/);
  const { publicKey } = parsePrivateKey(file, { passphrase: "sesame" });
  assert.equal(fingerprint(publicKey), await page.textContent("#own-fingerprint"));
  await photograph(page, "desktop");
});

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, colorScheme: "dark" };

onPage("it charts the speed, and fits a phone", phone, async (page) => {
  await page.click("#example");
  await page.check("#alter");
  await verdict(page, "✗ Not valid");
  await page.click("#generate");
  await page.click("#measure");
  await page.getByText("Measure again").waitFor({ timeout: 120_000 });
  const rates = await page.locator("#chart data").allTextContents();
  assert.equal(rates.filter((rate) => /^[\d,.]*[1-9][\d,.]*\/s$/.test(rate)).length, 6);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await photograph(page, "phone");
});

onPage("the small entry point runs in a browser", {}, async (page) => {
  const key = PrivateKey.generate("falcon-512");
  const verdicts = await page.evaluate(
    async ([raw, signature]) => {
      const publicKey = (await import("/verify.js")).PublicKey.fromBytes("falcon-512", raw);
      return [0, 1].map((length) => publicKey.verify(signature, new Uint8Array(length)));
    },
    [key.publicKey.toBytes(), key.sign(new Uint8Array(0))],
  );
  assert.deepEqual(verdicts, [true, false]);
});
