import { endInOrder } from "../../../core/wire/end-in-order.js";
import { type Load, programOf } from "../../../core/wire/program.js";
import { keepSocket } from "../../../core/wire/socket-keeper.js";

/** What the reader thread starts with. The two arrays are one shared integer each. */
export interface ReaderSetup {
  readonly host: string;
  readonly port: number;
  readonly mostFrameBytes: number;
  /** Past this, the thread holds frames back and keeps only those from the latest full frame on. */
  readonly mostUnreadBytes: number;
  /** Bytes that the thread has passed on and the main thread has not yet taken. */
  readonly unreadBytes: Int32Array;
  /** The shell that leaves in order if the process dies, where there is one. See `keepSocket`. */
  readonly keeperArgs: readonly string[] | undefined;
  /** Set to 1 when the thread's socket has closed. */
  readonly hasClosed: Int32Array;
}

/** From the reader thread. After `holding` it waits for `resume`. An `end` has the error's code, if there was one. */
export type ReaderEvent =
  | { readonly type: "connect" | "holding" | "loss" }
  | { readonly type: "frame"; readonly bytes: Uint8Array }
  | { readonly type: "oversized"; readonly size: number }
  | { readonly type: "end"; readonly code: string | undefined };

/** To the reader thread. */
export type ReaderRequest =
  { readonly type: "resume" | "close" } | { readonly type: "write"; readonly bytes: Uint8Array };

function readFrames(load: Load, end: typeof endInOrder, keep: typeof keepSocket): void {
  const threads = load("node:worker_threads");
  const main = threads.parentPort!;
  const setup = threads.workerData as ReaderSetup;
  const QUIET_MS = 300;
  // Twice the frames from one full frame to the next.
  const MOST_HELD = 250;
  const socket = load("node:net").connect({ host: setup.host, port: setup.port, noDelay: true });
  let pending = Buffer.alloc(0);
  let held: Buffer[] | undefined;
  let hasLoss = false;
  let code: string | undefined;

  const reader = {
    tell(event: ReaderEvent): void {
      main.postMessage(event);
    },
    pass(frame: Buffer): void {
      Atomics.add(setup.unreadBytes, 0, frame.length);
      reader.tell({ type: "frame", bytes: new Uint8Array(frame) });
    },
    take(frame: Buffer): void {
      if (!held && Atomics.load(setup.unreadBytes, 0) < setup.mostUnreadBytes) return reader.pass(frame);
      if (!held) reader.tell({ type: "holding" });
      held ??= [];
      if (held.length === MOST_HELD || frame.includes(")full(")) {
        hasLoss ||= held.length > 0;
        held = [];
      }
      held.push(frame);
    },
    resume(): void {
      if (hasLoss) reader.tell({ type: "loss" });
      held?.forEach((frame) => reader.pass(frame));
      held = undefined;
      hasLoss = false;
    },
    read(chunk: Buffer): void {
      pending = Buffer.concat([pending, chunk]);
      while (pending.length >= 4) {
        const size = pending.readUInt32BE();
        if (size > setup.mostFrameBytes) {
          socket.removeAllListeners("data");
          return reader.tell({ type: "oversized", size });
        }
        if (pending.length < 4 + size) return;
        reader.take(pending.subarray(4, 4 + size));
        pending = pending.subarray(4 + size);
      }
    },
    close(): void {
      main.close();
      if (socket.connecting) socket.destroy();
      else end(socket.removeAllListeners("data"), QUIET_MS);
    },
  };

  socket.on("connect", () => {
    keep(socket, load("node:child_process").spawn, setup.keeperArgs);
    reader.tell({ type: "connect" });
  });
  socket.on("data", (chunk) => reader.read(chunk));
  socket.on("error", (error: NodeJS.ErrnoException) => (code = error.code ?? error.message));
  socket.on("close", () => {
    reader.resume();
    reader.tell({ type: "end", code });
  });
  main.on("message", (request: ReaderRequest) => {
    if (request.type === "write") socket.write(request.bytes);
    else reader[request.type]();
  });
  process.on("exit", () => {
    Atomics.store(setup.hasClosed, 0, 1);
    Atomics.notify(setup.hasClosed, 0);
  });
}

/** The thread's program. */
export const READER_THREAD = programOf(readFrames, endInOrder, keepSocket);
