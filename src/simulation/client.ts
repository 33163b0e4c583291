import type { Socket } from "node:net";
import { FramedSocket, type FrameListener } from "../core/wire/framed-socket.js";
import { SArray } from "../core/wire/s-array.js";
import { TokenIndex } from "../core/wire/token-index.js";

/** A client that sends this much without ending a frame is dropped. A command for every joint takes under 1 kB. */
const LARGEST_FRAME_BYTES = 64 * 1024;

const index = new TokenIndex();

/** The whole commands in a frame's text. They last until the next call. Junk has none, which is no error. */
export function commandsIn(frame: string | Uint8Array): SArray[] {
  try {
    return SArray.from(frame, index)
      .lists()
      .filter(({ isClosed }) => isClosed);
  } catch {
    return [];
  }
}

/** One connection to either port. Whatever the client does, it costs at most one frame's memory in each direction. */
export class Client {
  readonly #socket: FramedSocket;

  constructor(socket: Socket, listener: FrameListener) {
    let unframedBytes = 0;
    socket.on("data", (chunk: Buffer) => (unframedBytes += chunk.length));
    this.#socket = new FramedSocket(socket, "The client", {
      onFrame: (frame) => {
        unframedBytes -= frame.length + Uint32Array.BYTES_PER_ELEMENT;
        if (frame.length > LARGEST_FRAME_BYTES) socket.destroy();
        else listener.onFrame(frame);
      },
      onEnd: (reason) => listener.onEnd(reason),
    });
    socket.on("data", () => unframedBytes > LARGEST_FRAME_BYTES + Uint32Array.BYTES_PER_ELEMENT && socket.destroy());
  }

  /** Sends a frame, unless the last one is still unsent: like the server, it drops what a slow reader cannot take. */
  send(build: () => string | Uint8Array | undefined): void {
    const frame = this.#socket.unsentBytes === 0 ? build() : undefined;
    if (frame !== undefined) this.#socket.send(frame);
  }

  close(): void {
    this.#socket.close();
  }
}
