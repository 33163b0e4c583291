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

/**
 * The thread's program. It is text, so that it runs the same from sources, from the build and from a bundle.
 *
 * The socket is ended and read to its end, because a reset can crash the server. So can an end that the
 * server sees just as it starts to send, so the thread ends right after a frame, or when none comes.
 */
export const READER_THREAD = `
const { spawn } = require("node:child_process");
const { connect } = require("node:net");
const { parentPort: main, workerData } = require("node:worker_threads");
const { host, port, mostFrameBytes, mostUnreadBytes, unreadBytes, hasClosed, keeperArgs } = workerData;
const QUIET_MS = 300;
// Twice the frames from one full frame to the next.
const MOST_HELD = 250;
const socket = connect({ host, port, noDelay: true });
let pending = Buffer.alloc(0);
let held;
let hasLoss = false;
let code;

function pass(frame) {
  Atomics.add(unreadBytes, 0, frame.length);
  main.postMessage({ type: "frame", bytes: new Uint8Array(frame) });
}

function take(frame) {
  if (!held && Atomics.load(unreadBytes, 0) < mostUnreadBytes) return pass(frame);
  if (!held) main.postMessage({ type: "holding" });
  held ??= [];
  if (held.length === MOST_HELD || frame.includes(")full(")) {
    hasLoss ||= held.length > 0;
    held = [];
  }
  held.push(frame);
}

function resume() {
  if (hasLoss) main.postMessage({ type: "loss" });
  held?.forEach(pass);
  held = undefined;
  hasLoss = false;
}

function read(chunk) {
  pending = Buffer.concat([pending, chunk]);
  while (pending.length >= 4) {
    const size = pending.readUInt32BE();
    if (size > mostFrameBytes) {
      socket.off("data", read);
      return main.postMessage({ type: "oversized", size });
    }
    if (pending.length < 4 + size) return;
    take(pending.subarray(4, 4 + size));
    pending = pending.subarray(4 + size);
  }
}

function close() {
  main.close();
  if (socket.connecting) return socket.destroy();
  setTimeout(() => socket.end(), QUIET_MS).unref();
  socket.off("data", read).resume();
  socket.once("data", () => setImmediate(() => socket.once("data", () => socket.end())));
}

function keep() {
  try {
    const keeper = spawn("/bin/sh", keeperArgs, { stdio: ["pipe", "ignore", "ignore", socket], detached: true });
    keeper.on("error", () => {}).unref();
    socket.once("close", () => keeper.stdin?.on("error", () => {}).end("\\n"));
  } catch {}
  socket.resume();
}

if (keeperArgs) socket.on("connect", keep);
socket.on("connect", () => main.postMessage({ type: "connect" }));
socket.on("data", read);
socket.on("error", (error) => (code = error.code ?? error.message));
socket.on("close", () => {
  resume();
  main.postMessage({ type: "end", code });
});
main.on("message", ({ type, bytes }) => (type === "write" ? socket.write(bytes) : type === "resume" ? resume() : close()));
process.on("exit", () => {
  Atomics.store(hasClosed, 0, 1);
  Atomics.notify(hasClosed, 0);
});
`;
