/** The build puts the entry point's module here. */
declare module "core.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
