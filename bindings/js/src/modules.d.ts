/** The build puts the entry point's module here. */
declare module "core.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The part of des.js that opens old keys. It has no types of its own. */
declare module "des.js" {
  interface Mode {
    create(options: { type: "decrypt"; key: Uint8Array; iv: Uint8Array; padding: false }): {
      update(data: Uint8Array): number[];
      final(): number[];
    };
  }
  const des: { EDE: object; CBC: { instantiate(cipher: object): Mode } };
  export default des;
}
