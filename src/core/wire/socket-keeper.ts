// The system resets the connections of a process that dies, which crashes the MuJoCo server now and then. A signal
// handler cannot cover every death, and would keep Ctrl-C from ending a busy loop. So a sleeping shell, the keeper,
// shares the socket. If its standard input ends without a line, its parent has died, and it leaves in order.
import type { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { endInOrder } from "./end-in-order.js";
import { type Load, NODE, programOf } from "./program.js";

function leave(load: Load, end: typeof endInOrder): void {
  const socket = new (load("node:net").Socket)({ fd: 3 }).on("error", () => {});
  // eslint-disable-next-line no-restricted-properties -- This runs as a process of its own.
  setTimeout(() => process.exit(), 5000).unref();
  end(socket, 300);
}

/** The arguments of `/bin/sh`. Only on Linux: elsewhere, handing a socket to a child makes it block or fails. */
export const KEEPER_ARGS =
  process.platform === "linux"
    ? ["-c", 'read _ || NODE_OPTIONS= exec "$0" --input-type=commonjs -e "$1"', NODE, programOf(leave, endInOrder)]
    : undefined;

/**
 * Gives a connected socket a keeper until it closes. Where none can start, the socket works as it would without.
 * It also runs inside programs: see `programOf`.
 */
export function keepSocket(socket: Socket, start: typeof spawn, keeperArgs: readonly string[] | undefined): void {
  if (!keeperArgs) return;
  try {
    // Detached, so that Ctrl-C does not reach it.
    const keeper = start("/bin/sh", keeperArgs, { stdio: ["pipe", "ignore", "ignore", socket], detached: true });
    keeper.on("error", () => {}).unref();
    socket.once("close", () => keeper.stdin?.on("error", () => {}).end("\n"));
  } catch {
    // Node's permission model can forbid child processes.
  }
  // Sharing a socket pauses it.
  socket.resume();
}
