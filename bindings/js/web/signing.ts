import { PrivateKey, fingerprint, schemes, toPem } from "tercel";
import { causeOf, element, fillSlot, onFile, piecesOf } from "./elements.js";
import { verifyAfresh } from "./verifying.js";

const choice = element<HTMLSelectElement>("scheme");

let key: PrivateKey | undefined;

/** A signature that is no longer the latest shows nothing. */
let latest = 0;

function offer(link: HTMLAnchorElement, name: string, content: BlobPart): HTMLAnchorElement {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  return link;
}

function begin(status: string): number {
  element("results").hidden = true;
  element("signed").textContent = status;
  return ++latest;
}

function makeKey(): void {
  key?.destroy();
  key = PrivateKey.generate(schemes[choice.selectedIndex]!);
  begin("");
  offer(element("save-public"), "key.pub", toPem(key.publicKey));
  element("own-fingerprint").textContent = fingerprint(key.publicKey);
  element("provisional").hidden = !key.scheme.startsWith("fn-dsa");
  element("own").hidden = false;
}

async function sign(own: PrivateKey, file: File): Promise<void> {
  const turn = begin("Signing…");
  fillSlot("own-file", file);
  try {
    const signer = own.signer();
    for await (const piece of piecesOf(file)) signer.update(piece);
    const signature = signer.finish();
    if (turn !== latest) return;
    begin(`The signature of ${file.name} has ${signature.length} bytes.`);
    offer(element("save-signature"), `${file.name}.sig`, signature);
    element("check-own").onclick = () => {
      verifyAfresh(own.publicKey, signature, file);
      element("verify").scrollIntoView();
    };
    element("results").hidden = false;
  } catch (error) {
    if (turn === latest) begin(`${file.name} was not signed: ${causeOf(error)}`);
  }
}

export function setUpSigning(): void {
  choice.append(...schemes.map((name) => new Option(name)));
  element("generate").onclick = makeKey;
  onFile("own-file", (file) => void sign(key!, file));
  element("keep").onsubmit = (event) => {
    event.preventDefault();
    const passphrase = element<HTMLInputElement>("passphrase").value;
    offer(document.createElement("a"), "key.key", toPem(key!, { passphrase })).click();
  };
}
