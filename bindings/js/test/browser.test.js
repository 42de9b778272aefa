// The example page in headless Chromium: `chromium` on the path, or $CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { PrivateKey, parsePublicKey, schemes } from "tercel";

const served = ["/example/index.html", "/example/page.js", "/dist/index.js", "/dist/verify.js"];

test("the example page signs a dropped file in every scheme", async (t) => {
  const server = createServer(({ url }, response) => {
    if (!served.includes(url)) return response.writeHead(404).end();
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(new URL(`..${url}`, import.meta.url)));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/example/index.html`);

  const saved = async (id) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
    return readFileSync(await download.path());
  };
  for (const scheme of schemes) {
    await page.selectOption("#scheme", scheme);
    assert.match(
      await page.textContent("#speed"),
      new RegExp(`${scheme} makes [1-9].* [1-9][\\d,]* verifications`),
    );
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["dropped"], "<b>a.txt"));
      return transfer;
    });
    await page.dispatchEvent("#drop", "drop", { dataTransfer });
    await page.getByText(/^<b>a\.txt: .* is valid/).waitFor();
    const publicKey = parsePublicKey(await saved("#public-key"));
    assert.equal(publicKey.scheme, scheme);
    assert(publicKey.verify(await saved("#signature"), Buffer.from("dropped")));
  }
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  const key = PrivateKey.generate("falcon-512");
  const verdicts = await page.evaluate(
    async ([raw, signature]) => {
      const publicKey = (await import("/dist/verify.js")).PublicKey.fromBytes("falcon-512", raw);
      return [0, 1].map((length) => publicKey.verify(signature, new Uint8Array(length)));
    },
    [key.publicKey.toBytes(), key.sign(new Uint8Array(0))],
  );
  assert.deepEqual([verdicts, errors], [[true, false], []]);
});
