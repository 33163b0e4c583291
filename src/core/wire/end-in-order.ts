import type { Socket } from "node:net";

/**
 * Ends the own side and reads on. A socket that is closed with bytes unread resets the connection, which can crash the
 * MuJoCo server. So can an end that it sees just as it starts to send, so this ends right after a fresh message, or
 * when none comes. It also runs inside programs: see `programOf`.
 */
export function endInOrder(socket: Socket, quietMs: number): void {
  setTimeout(() => socket.end(), quietMs).unref();
  // The first read may bring what has been waiting.
  socket.once("data", () => setImmediate(() => socket.once("data", () => socket.end()))).resume();
}
