import { PrivateKey, schemes, toPem } from "tercel";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const choice = /** @type {HTMLSelectElement} */ (element("scheme"));
const chooser = /** @type {HTMLInputElement} */ (element("file"));

/** @type {PrivateKey} */
let key;

/** Calls a second, over 50 ms after as many to warm up. @param {() => unknown} call */
function rate(call) {
  let perSecond = 0;
  for (let pass = 0; pass < 2; pass++) {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < 50; calls++) call();
    perSecond = (1000 * calls) / (performance.now() - start);
  }
  return Math.round(perSecond).toLocaleString("en");
}

/** @param {string} id @param {string} name @param {BlobPart} content */
function offer(id, name, content) {
  const link = /** @type {HTMLAnchorElement} */ (element(id));
  URL.revokeObjectURL(link.href);
  Object.assign(link, {
    href: URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })),
    download: name,
    hidden: false,
  });
}

function makeKey() {
  const scheme = schemes[choice.selectedIndex];
  key?.destroy();
  key = PrivateKey.generate(scheme);
  offer("public-key", "key.pub", toPem(key.publicKey));
  element("signature").hidden = true;
  element("result").textContent = "";

  const message = new Uint8Array(32);
  const signature = key.sign(message);
  element("speed").textContent =
    `Each second, ${scheme} makes ${rate(() => PrivateKey.generate(scheme).destroy())} keys, ` +
    `${rate(() => key.sign(message))} signatures or ` +
    `${rate(() => key.publicKey.verify(signature, message))} verifications here.`;
}

/** @param {File | undefined} file */
async function signAndVerify(file) {
  if (!file) return;
  element("signature").hidden = true;
  try {
    const message = new Uint8Array(await file.arrayBuffer());
    const start = performance.now();
    const signature = key.sign(message);
    const verdict = key.publicKey.verify(signature, message) ? "valid" : "INVALID";
    element("result").textContent =
      `${file.name}: the signature of ${signature.length} bytes is ${verdict}. ` +
      `Signing and verifying took ${(performance.now() - start).toFixed(1)} ms.`;
    offer("signature", `${file.name}.sig`, signature);
  } catch (error) {
    element("result").textContent = `${file.name}: ${error}`;
  }
}

choice.append(...schemes.map((name) => new Option(name)));
choice.onchange = element("generate").onclick = makeKey;
chooser.onchange = () => signAndVerify(chooser.files?.[0]).then(() => (chooser.value = ""));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  signAndVerify(event.dataTransfer?.files[0]);
};
makeKey();
