const PIECE_BYTES = 1 << 22;

export const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

export const causeOf = (error: unknown) =>
  `${error instanceof Error ? error.message.replace(/\.$/, "") : String(error)}.`;

/** Shows a file's name in the slot of an input. */
export function fillSlot(id: string, file: File): void {
  const slot = element(id).parentElement!;
  slot.classList.add("filled");
  slot.querySelector("span")!.textContent = file.name;
}

/** The input is cleared, so that choosing the same name again reads the file again. */
export function onFile(id: string, take: (file: File) => void): void {
  const input = element<HTMLInputElement>(id);
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  };
}

export async function* piecesOf(file: Blob): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    yield new Uint8Array(await file.slice(at, at + PIECE_BYTES).arrayBuffer());
  }
}
