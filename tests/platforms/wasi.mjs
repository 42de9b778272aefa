// Runs a WASI program, with the TERCEL_* environment and the folder $TERCEL_VECTORS.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const env = Object.fromEntries(Object.entries(process.env).filter(([k]) => k.startsWith("TERCEL_")));
const preopens = env.TERCEL_VECTORS ? { [env.TERCEL_VECTORS]: env.TERCEL_VECTORS } : {};
const wasi = new WASI({ version: "preview1", args, env, preopens, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);
