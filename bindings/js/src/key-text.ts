// The text of a key file: its lines, and the PEM, hex or base64 in them.
import { hexToBytes } from "@noble/hashes/utils.js";
import { TercelError } from "./errors.js";

const BASE64 = /^[A-Za-z0-9+/]*$/;

function trim(text: string, unwanted: string): string {
  let [start, end] = [0, text.length];
  while (start < end && unwanted.includes(text[start]!)) start++;
  while (start < end && unwanted.includes(text[end - 1]!)) end--;
  return text.slice(start, end);
}

/** A TextDecoder has to be told which encoding a byte-order mark stands for. */
export function linesOf(file: Uint8Array): string[] {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[file.subarray(0, 2).join()];
  const lines = new TextDecoder(encoding).decode(file).split(/[\r\n]/);
  return lines.map((line) => trim(line, " \t\u00A0\uFEFF\x1A"));
}

/** Nothing unless it is base64, with or without its padding. */
function fromBase64(padded: string): Uint8Array | undefined {
  const digits = padded.replace(/==?$/, "");
  if (!BASE64.test(digits) || digits.length % 4 === 1) return undefined;
  return Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
}

/** Nothing if the text is neither hex nor base64. */
export function fromDigits(lines: string[]): Uint8Array | undefined {
  const joined = lines.filter((line) => !line.startsWith("#")).join("");
  const text = trim(joined.replace(/[ \t]/g, ""), `"'`);
  const hex = text.replace(/0[xX]|\\x|[:,-]/g, "");
  if (hex.length % 2 === 0 && /^[0-9a-f]*$/i.test(hex)) return hexToBytes(hex);
  return fromBase64(/[+/]/.test(text) ? text : text.replaceAll("-", "+").replaceAll("_", "/"));
}

export interface Block {
  label: string;
  body: string;
}

/** A block that is cut short spoils the file, or the next would be taken in its place. */
export function blocksOf(lines: string[]): [Block, ...Block[]] {
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const label = /^-----BEGIN (.*)-----$/s.exec(lines[at]!)?.[1];
    if (label === undefined) continue;
    let body = "";
    while (++at < lines.length && !lines[at]!.startsWith("-----")) body += lines[at];
    if (lines[at] !== `-----END ${label}-----`) {
      throw new TercelError("a PEM block lacks its END line");
    }
    blocks.push({ label, body });
  }
  if (!blocks[0]) throw new TercelError("a PEM block's BEGIN must stand on its own line");
  return blocks as [Block, ...Block[]];
}

export function derOf({ body }: Block): Uint8Array {
  const der = body.length % 4 === 0 ? fromBase64(body) : undefined;
  if (!der) throw new TercelError("the PEM block is damaged");
  return der;
}

export function pemOf(label: string, der: Uint8Array): string {
  const lines = btoa(String.fromCharCode(...der)).replace(/.{1,64}/g, "$&\n");
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
