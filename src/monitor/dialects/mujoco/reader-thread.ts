/** What the reader thread starts with. The two arrays are one shared integer each. */
export interface ReaderSetup {
  readonly host: string;
  readonly port: number;
  /** Past this, the thread leaves the server until the main thread is back, so that memory stays bounded. */
  readonly mostUnreadBytes: number;
  /** Bytes that the thread has passed on and the main thread has not yet taken. */
  readonly unreadBytes: Int32Array;
  /** Set to 1 when the thread's last socket has closed. */
  readonly hasClosed: Int32Array;
}

/** From the reader thread. An `end` has the system's error code, if there was an error. */
export type ReaderEvent =
  | { readonly type: "connect" | "overflow" }
  | { readonly type: "data"; readonly bytes: Uint8Array }
  | { readonly type: "end"; readonly code: string | undefined };

/** To the reader thread. After an overflow, a `write` connects again too. */
export type ReaderRequest =
  { readonly type: "reconnect" | "close" } | { readonly type: "write"; readonly bytes: Uint8Array };

/**
 * The thread's program. It is text, so that it runs the same from sources, from the build and from a bundle.
 * A socket that it leaves is ended and read to its end, because a reset can crash the server.
 */
export const READER_THREAD = `
const { connect } = require("node:net");
const { parentPort: main, workerData } = require("node:worker_threads");
const { host, port, mostUnreadBytes, unreadBytes, hasClosed } = workerData;
let current;

function open() {
  const socket = connect({ host, port, noDelay: true });
  const report = (event) => socket === current && main.postMessage(event);
  let code;
  socket.on("connect", () => report({ type: "connect" }));
  socket.on("error", (error) => (code = error.code ?? error.message));
  socket.on("close", () => report({ type: "end", code }));
  socket.on("data", (bytes) => {
    if (socket !== current) return;
    const unread = Atomics.add(unreadBytes, 0, bytes.length);
    report({ type: "data", bytes });
    if (unread < mostUnreadBytes) return;
    report({ type: "overflow" });
    leave();
  });
  return socket;
}

function leave() {
  if (current?.connecting && current.bytesWritten === 0) current.destroy();
  else current?.end();
  current = undefined;
}

current = open();
main.on("message", ({ type, bytes }) => {
  if (type === "close") {
    leave();
    return main.close();
  }
  current ??= open();
  if (type === "write") current.write(bytes);
});
process.on("exit", () => {
  Atomics.store(hasClosed, 0, 1);
  Atomics.notify(hasClosed, 0);
});
`;
