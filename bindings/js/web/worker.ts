// Posts a measurement for each operation, and then null. Neither side's keys are prepared.
import { falcon512 as noble } from "@noble/post-quantum/falcon.js";
import { PrivateKey } from "tercel";

/** Calls a second: Tercel's, and noble's. */
export interface Measurement {
  name: string;
  rates: [number, number];
}

function rateOf(call: () => unknown): number {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 60; calls++) {
    if (!call()) throw new Error("a timed call failed");
  }
  return (1000 * calls) / (performance.now() - start);
}

/** The median of five interleaved rounds, after two that warm up. */
function compare(name: string, ...calls: (() => unknown)[]): void {
  const rounds = Array.from({ length: 7 }, () => calls.map(rateOf)).slice(2);
  const median = (side: number) => rounds.map((round) => round[side]!).sort((a, b) => a - b)[2]!;
  postMessage({ name, rates: [median(0), median(1)] } satisfies Measurement);
}

const key = PrivateKey.generate("falcon-512");
const [secret, known, message] = [key.toBytes(), key.publicKey.toBytes(), new Uint8Array(32)];
const signature = key.sign(message);

compare(
  "Verifying",
  () => key.publicKey.verify(signature, message),
  () => noble.verify(signature, message, known),
);
compare(
  "Signing",
  () => key.sign(message),
  () => noble.sign(message, secret),
);
compare(
  "Making a key",
  () => PrivateKey.generate("falcon-512"),
  () => noble.keygen(),
);
postMessage(null);
