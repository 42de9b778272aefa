import { check, put, scoped, take } from "./core.js";
import { TercelError, checkBytes, checkNoMore } from "./errors.js";

/** The larger of tercel_sign_stream and tercel_verify_stream. The build checks it. */
const STATE_BYTES = 640;

/**
 * A C stream, which waits in JavaScript's memory between calls. It points to its key and signature,
 * so `putHeld` writes those again for each call, and they must land where they did before.
 */
export class Stream {
  #state: Uint8Array | undefined = new Uint8Array(STATE_BYTES);
  #place: number | undefined;

  constructor(private readonly putHeld: () => number[]) {}

  run<T>(call: (state: number, held: number[]) => T): T {
    const state = this.#state;
    if (!state) throw new TercelError("the stream is finished");
    return scoped(() => {
      const [place] = put(state);
      if (place !== (this.#place ??= place)) {
        throw new TercelError("a stream cannot be used from inside another call");
      }
      const result = call(place, this.putHeld());
      const after = take(place, STATE_BYTES);
      state.set(after);
      after.fill(0);
      return result;
    });
  }

  /** What the user is given, once the stream is started. */
  open<T>(update: (...parameters: number[]) => number, end: (state: number) => T) {
    return {
      update: (piece: Uint8Array, ...extra: []): void => {
        checkNoMore(extra);
        check(this.run((state) => update(state, ...put(checkBytes(piece, "message")))));
      },
      finish: (...extra: []): T => {
        checkNoMore(extra);
        try {
          return this.run(end);
        } finally {
          this.#state?.fill(0);
          this.#state = undefined;
        }
      },
    };
  }
}
