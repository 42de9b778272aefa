import { hexToBytes } from "@noble/hashes/utils.js";
import {
  PrivateKey,
  type PublicKey,
  fingerprint,
  parsePublicKey,
  signatureForm,
  toPem,
} from "tercel";
import { causeOf, element, fillSlot, onFile, piecesOf } from "./elements.js";

type Part = "key" | "signature" | "file";
type Verdict = [kind: "" | "valid" | "invalid", headline: string, detail: string];

const given: Partial<Record<Part, File>> = {};
const alter = element<HTMLInputElement>("alter");

/** A check that is no longer the latest shows nothing. */
let latest = 0;

/** The reader refuses more than 1 MiB, so one more byte is all that it needs to see. */
const startOf = async (file: File) =>
  new Uint8Array(await file.slice(0, 2 ** 20 + 1).arrayBuffer());

/** The tool writes a signature raw, or as hex or base64. */
function signatureOf(file: Uint8Array): Uint8Array {
  const digits = new TextDecoder().decode(file).replace(/\s/g, "");
  if (/^[0-9a-f]+$/i.test(digits)) return hexToBytes(digits);
  if (!/^[A-Za-z0-9+/]+=*$/.test(digits)) return file;
  return Uint8Array.from(atob(digits), (digit) => digit.charCodeAt(0));
}

function showSigner(key: PublicKey): void {
  element("signer").hidden = false;
  element("signer-scheme").textContent = key.scheme;
  element("fingerprint").textContent = fingerprint(key);
}

async function judge(isLatest: () => boolean): Promise<Verdict> {
  const { key: keyFile, signature: signatureFile, file } = given;
  const altered = alter.checked;
  let key: PublicKey | undefined;
  let failure = "The public key cannot be read";
  try {
    key = keyFile && parsePublicKey(await startOf(keyFile));
    if (key && isLatest()) showSigner(key);
    if (!key || !signatureFile || !file) {
      const missing = [!key && "a public key", !signatureFile && "a signature", !file && "a file"];
      return [
        "",
        "No verdict yet",
        `It needs ${new Intl.ListFormat("en").format(missing.filter((it) => it !== false))}.`,
      ];
    }
    failure = `That is no ${key.scheme} signature`;
    const signature = signatureOf(await startOf(signatureFile));
    signatureForm(key.scheme, signature);

    // As in the tool, any form will do unless the key's OID names the padded one.
    failure = "The file cannot be read";
    const verifier = key.verifier(signature, key.toJSON().padded ? {} : { form: "any" });
    if (altered) {
      const [first = 0] = await startOf(file);
      verifier.update(Uint8Array.of(first ^ 1));
    }
    for await (const piece of piecesOf(file.slice(altered ? 1 : 0))) {
      if (!isLatest()) break;
      verifier.update(piece);
    }
    const name = altered ? `${file.name} with one byte altered` : file.name;
    return verifier.finish()
      ? ["valid", "✓ Valid", `This key signed ${name}.`]
      : ["invalid", "✗ Not valid", `This is not the key's signature of ${name}.`];
  } catch (error) {
    return ["invalid", `✗ ${failure}`, `The cause: ${causeOf(error)}`];
  }
}

function show([kind, headline, detail]: Verdict): void {
  const box = element("verdict");
  box.className = `verdict ${kind}`;
  box.querySelector("b")!.textContent = headline;
  box.querySelector("span")!.textContent = detail;
}

/** Takes the files, and gives a verdict on all that have been given. */
export function verify(files: typeof given = {}): void {
  Object.assign(given, files);
  for (const [part, file] of Object.entries(files)) fillSlot(`given-${part}`, file);
  const turn = ++latest;
  element("signer").hidden = true;
  show(["", "Checking…", "Large files take a moment."]);
  void judge(() => turn === latest).then((verdict) => turn === latest && show(verdict));
}

/** Starts again with three new files. */
export function verifyAfresh(key: PublicKey, signature: Uint8Array<ArrayBuffer>, file: File): void {
  alter.checked = false;
  verify({
    key: new File([toPem(key)], "key.pub"),
    signature: new File([signature], `${file.name}.sig`),
    file,
  });
}

export function setUpVerifying(): void {
  for (const part of ["key", "signature", "file"]) {
    onFile(`given-${part}`, (file) => verify({ [part]: file }));
  }
  alter.onchange = () => verify();
  element("example").onclick = () => {
    const key = PrivateKey.generate("falcon-512");
    const text = new TextEncoder().encode("Version 1.0 is out.\n");
    verifyAfresh(key.publicKey, key.sign(text), new File([text], "example.txt"));
    key.destroy();
  };
  verify();
}
