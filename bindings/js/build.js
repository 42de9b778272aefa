// Builds dist/: two entry points with their WebAssembly inside, and their types, as ES modules
// and, in dist/cjs/, as CommonJS.
import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";

const run = promisify(execFile);
const here = import.meta.dirname;
const root = join(here, "../..");
const [lib, generated, dist] = [join(root, "lib"), join(here, "generated"), join(here, "dist")];

const clang =
  process.env.CLANG ?? ["clang-22", "clang"].find((name) => !spawnSync(name, ["-v"]).error);
if (clang === undefined) {
  throw new Error("building Tercel needs Clang and wasm-ld; set CLANG if it has another name");
}

const verifying = `result_text scheme_name size signature_size prepare_public_key verify
  verify_batch verify_start verify_update verify_finish`;
const signing = `keygen keygen_from_seed derive_public_key prepare_private_key_for sign
  sign_batch sign_start sign_update sign_finish signature_form convert_signature`;
const exportsOf = (/** @type {string} */ names) =>
  names.split(/\s+/).map((name) => `-Wl,--export=tercel_${name}`);

const entries = {
  index: [
    "-O2",
    join(here, "wasm/random.c"),
    join(here, "wasm/multiply.c"),
    "-Wl,--export=host_random",
    ...exportsOf(`${verifying} ${signing} backend_current`),
  ],
  verify: ["-Oz", "-flto", "-DTERCEL_NO_KEYGEN", "-DTERCEL_NO_SIGN", ...exportsOf(verifying)],
};

const common = [
  ..."--target=wasm32 -msimd128 -mbulk-memory -mnontrapping-fptoint".split(" "),
  ..."-ffreestanding -nostdlib -Wall -Wextra".split(" "),
  ...readFileSync(join(lib, "flags.txt"), "utf8").trim().split(/\s+/),
  "-DTERCEL_ONLY_SIMD128",
  // The stack comes first, so that an overflow traps.
  "-Wl,--no-entry,--strip-all,--compress-relocations,--stack-first,-z,stack-size=262144",
  "-Wl,--export=__heap_base",
  ...[lib, join(lib, "include"), join(here, "wasm")].map((folder) => `-I${folder}`),
  ...readdirSync(lib, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".c"))
    .sort()
    .map((name) => join(lib, name)),
];

/** The type of a scheme's name, from the module's own list. @param {string} path */
function writeSchemeType(path) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)));
  const memory = Buffer.from(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  const nameOf = /** @type {(scheme: number) => number} */ (exports.tercel_scheme_name);
  const names = Array.from({ length: 256 }, (_, scheme) => nameOf(scheme))
    .filter(Boolean)
    .map((start) => `"${memory.toString("ascii", start, memory.indexOf(0, start))}"`);
  writeFileSync(join(generated, "scheme.d.ts"), `export type Scheme = ${names.join(" | ")};\n`);
}

/**
 * A character for each byte compresses 12% better than base64. The offset takes the commonest
 * bytes past those that a string must escape.
 * @param {string} path
 */
function writeAsModule(path) {
  const text = Array.from(readFileSync(path), (byte) => String.fromCharCode(byte + 35)).join("");
  writeFileSync(
    `${path}.js`,
    `const text = ${JSON.stringify(text)}, bytes = new Uint8Array(text.length);
     for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i) - 35;
     export default bytes;`,
  );
  return `${path}.js`;
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(generated, { recursive: true });
await Promise.all(
  Object.entries(entries).map(async ([entry, flags]) => {
    const wasm = join(generated, `${entry}.wasm`);
    process.stderr.write((await run(clang, [...common, ...flags, "-o", wasm])).stderr);
    /** @type {import("esbuild").BuildOptions} */
    const settings = {
      entryPoints: [join(here, `src/${entry}.ts`)],
      bundle: true,
      minify: entry === "verify",
      target: "es2022",
      charset: "utf8",
      alias: { "core.wasm": writeAsModule(wasm) },
      legalComments: "none",
      banner: { js: "/*! Tercel, MIT licence. See LICENSES.txt for what it includes. */" },
    };
    await build({ ...settings, format: "esm", outdir: dist });
    await build({ ...settings, format: "cjs", outdir: join(dist, "cjs") });
  }),
);
writeSchemeType(join(generated, "verify.wasm"));

const tsc = join(root, "node_modules/typescript/bin/tsc");
if (spawnSync(process.execPath, [tsc, "-p", here], { stdio: "inherit" }).status !== 0) {
  throw new Error("the type check failed");
}
writeFileSync(join(dist, "scheme.d.ts"), readFileSync(join(generated, "scheme.d.ts")));
for (const name of readdirSync(dist).filter((name) => name.endsWith(".d.ts"))) {
  cpSync(join(dist, name), join(dist, "cjs", name));
}
writeFileSync(join(dist, "cjs/package.json"), '{ "type": "commonjs" }\n');

/** des.js has its licence at the end of its README. @param {string} name */
const licenceOf = (name) =>
  name === "des.js"
    ? readFileSync(join(root, "node_modules/des.js/README.md"), "utf8").split("## LICENSE")[1]
    : readFileSync(join(root, "node_modules", name, "LICENSE"), "utf8");
writeFileSync(
  join(dist, "LICENSES.txt"),
  "asn1js @peculiar/utils @noble/ciphers @noble/hashes des.js inherits minimalistic-assert"
    .split(" ")
    .map((name) => `${name}\n\n${licenceOf(name)}`)
    .join("\n\n"),
);
