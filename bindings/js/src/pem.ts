import { TercelError, checkBytes } from "./errors.js";

const BLOCK = /-----BEGIN ([A-Z0-9 -]{1,64}?)-----([^-]*)-----END /g;

export type Kind = "PRIVATE" | "PUBLIC";

/** A copy of the DER of a file's one key of this kind. */
export function derOf(file: string | Uint8Array, kind: Kind): Uint8Array {
  const isText = typeof file === "string";
  if ((isText ? file : checkBytes(file, "key file")).length > 2 ** 20) {
    throw new TercelError("the file is larger than 1 MiB");
  }
  if (!isText && file[0] === 0x30 && file[1]! > 0x80) return new Uint8Array(file);

  // Without its zeros, UTF-16 is ASCII.
  const text = (isText ? file : new TextDecoder().decode(file)).replaceAll("\0", "");
  const blocks = [...text.matchAll(BLOCK)];
  const [wanted, another] = blocks.filter(([, label]) => label!.endsWith(`${kind} KEY`));
  if (another) throw new TercelError("the file holds several keys");
  if (!wanted) {
    const found = blocks[0]
      ? `a PEM ${blocks[0][1]}`
      : "neither DER nor a whole PEM block; `tercel convert key` reads more";
    throw new TercelError(`expected a ${kind.toLowerCase()} key, but this is ${found}`);
  }
  try {
    return Uint8Array.from(atob(wanted[2]!.replace(/\s|\\[rn]/g, "")), (c) => c.charCodeAt(0));
  } catch {
    throw new TercelError("the PEM block is damaged");
  }
}

export function pemOf(label: string, der: Uint8Array): string {
  const lines = btoa(String.fromCharCode(...der)).replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
