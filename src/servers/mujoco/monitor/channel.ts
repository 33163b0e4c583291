import { Worker } from "node:worker_threads";
import { printable } from "../../../core/errors/printable.js";
import { closedByPeer, unreachable } from "../../../core/wire/framed-socket.js";
import { encodeFrame, MAX_MESSAGE_BYTES, messageTooLarge } from "../../../core/wire/framing.js";
import { KEEPER_ARGS } from "../../../core/wire/socket-keeper.js";
import type { Channel, ChannelListener } from "../../../monitor/connection/channel.js";
import { READER_THREAD, type ReaderEvent, type ReaderRequest, type ReaderSetup } from "./reader-thread.js";

/** Several seconds of a match, or minutes of one robot. */
const MOST_UNREAD_BYTES = 8 * 1024 * 1024;
/** The server can take this long to see a close while robots join. */
const CLOSE_PATIENCE_MS = 5000;
/** How long a process that exits without closing waits for the server. */
const EXIT_PATIENCE_MS = 500;

/**
 * The socket to the MuJoCo server's monitor port. That server stands still for everyone while a monitor does not read,
 * so a thread does the reading, and goes on while the main thread is busy or at a breakpoint.
 */
export class ThreadedChannel implements Channel {
  readonly causeOfSilence =
    "rcsssmj 0.2.0 and older, and its master line, accept monitors and send them nothing. Install rcsssmj==0.2.1.";
  readonly #unreadBytes = sharedInteger();
  readonly #hasClosed = sharedInteger();
  readonly #thread: Worker;
  readonly #exited: Promise<unknown>;
  readonly #address: string;
  #isConnected = false;
  #isOpen = true;

  constructor(
    host: string,
    port: number,
    private readonly listener: ChannelListener,
  ) {
    this.#address = printable(`${host}:${port}`);
    const workerData: ReaderSetup = {
      host,
      port,
      mostFrameBytes: MAX_MESSAGE_BYTES,
      mostUnreadBytes: MOST_UNREAD_BYTES,
      unreadBytes: this.#unreadBytes,
      keeperArgs: KEEPER_ARGS,
      hasClosed: this.#hasClosed,
    };
    // Without the process's flags, so that --inspect-brk does not stop it too.
    this.#thread = new Worker(READER_THREAD, { eval: true, workerData, execArgv: [] });
    this.#thread.on("message", (event: ReaderEvent) => this.#isOpen && this.#take(event));
    this.#thread.on("error", (cause) => this.#end(closedByPeer(this.#address, cause)));
    this.#exited = new Promise((resolve) => this.#thread.once("exit", resolve));
    process.on("exit", this.#closeAtExit);
  }

  send(command: string): void {
    this.#request({ type: "write", bytes: Uint8Array.from(encodeFrame(command)) });
  }

  async close(): Promise<void> {
    this.#request({ type: "close" });
    this.#isOpen = false;
    const timer = setTimeout(() => void this.#thread.terminate(), CLOSE_PATIENCE_MS);
    await this.#exited;
    clearTimeout(timer);
    process.off("exit", this.#closeAtExit);
  }

  readonly #closeAtExit = (): void => {
    this.#request({ type: "close" });
    Atomics.wait(this.#hasClosed, 0, 0, EXIT_PATIENCE_MS);
  };

  #request(request: ReaderRequest): void {
    if (this.#isOpen) this.#thread.postMessage(request);
  }

  #take(event: ReaderEvent): void {
    switch (event.type) {
      case "connect":
        this.#isConnected = true;
        return this.listener.onConnect();
      case "frame":
        Atomics.sub(this.#unreadBytes, 0, event.bytes.length);
        return this.listener.onFrame(Buffer.from(event.bytes.buffer));
      case "holding":
        return this.#request({ type: "resume" });
      case "loss":
        return this.listener.onLoss();
      case "oversized":
        return this.#end(messageTooLarge(event.size));
      case "end": {
        const cause = event.code === undefined ? undefined : Object.assign(new Error(event.code), { code: event.code });
        return this.#end(
          cause && !this.#isConnected ? unreachable(this.#address, cause) : closedByPeer(this.#address, cause),
        );
      }
    }
  }

  #end(cause: Error): void {
    if (!this.#isOpen) return;
    void this.close();
    this.listener.onEnd(cause);
  }
}

function sharedInteger(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}
