// The system resets the connections of a process that dies, which crashes the MuJoCo server now and then. A signal
// handler cannot cover every death, and would keep Ctrl-C from ending a busy loop. So a sleeping shell, the keeper,
// shares the socket. If its standard input ends without a line, its parent has died, and it leaves in order.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/** What `FramedSocket.leave` does, on descriptor 3. */
const LEAVE = `
const socket = new (require("node:net").Socket)({ fd: 3 }).on("error", () => {});
setTimeout(() => process.exit(), 5000).unref();
setTimeout(() => socket.end(), 300).unref();
socket.once("data", () => setImmediate(() => socket.once("data", () => socket.end()))).resume();
`;

/** The arguments of `/bin/sh`. Only on Linux: elsewhere, handing a socket to a child makes it block or fails. */
export const KEEPER_ARGS =
  process.platform === "linux"
    ? ["-c", 'read _ || NODE_OPTIONS= exec "$0" --input-type=commonjs -e "$1"', process.execPath, LEAVE]
    : undefined;

/** Gives a connected socket a keeper until it closes. Where none can start, the socket works as it would without. */
export function keepSocket(socket: Socket): void {
  if (!KEEPER_ARGS) return;
  try {
    // Detached, so that Ctrl-C does not reach it.
    const keeper = spawn("/bin/sh", KEEPER_ARGS, { stdio: ["pipe", "ignore", "ignore", socket], detached: true });
    keeper.on("error", () => {}).unref();
    socket.once("close", () => keeper.stdin?.on("error", () => {}).end("\n"));
  } catch {
    // Node's permission model can forbid child processes.
  }
  // Sharing a socket pauses it.
  socket.resume();
}
