import { TercelError } from "./errors.js";

/**
 * At least 16 bytes from Web Crypto. Some polyfills fill a new array, the start of the buffer, or
 * nothing until later. So the array is a whole buffer, and zeros left at either end are refused.
 */
export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const drawn = new Uint8Array(length);
  crypto.getRandomValues(drawn);
  if (!drawn.subarray(0, 12).some(Boolean) || !drawn.subarray(-12).some(Boolean)) {
    throw new TercelError("the random source did not fill its array");
  }
  return drawn;
}
