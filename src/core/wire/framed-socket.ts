import { spawn } from "node:child_process";
import { connect, type Socket } from "node:net";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable } from "../errors/printable.js";
import { endInOrder } from "./end-in-order.js";
import { encodeFrame, FrameDecoder } from "./framing.js";
import { KEEPER_ARGS, keepSocket } from "./socket-keeper.js";

/** Two messages of a running server take less than this. */
const QUIET_MS = 100;

/** What a {@link FramedSocket} reports. */
export interface FrameListener {
  /** One payload. Throwing ends the connection with that error. */
  onFrame(payload: Uint8Array): void;
  /** Called once when the connection ends by any cause but {@link FramedSocket.close} or {@link FramedSocket.leave}. */
  onEnd(error: Error): void;
}

/** A TCP connection that carries length-prefixed frames, for clients and servers alike. */
export class FramedSocket {
  readonly #socket: Socket;
  #closed = false;

  /** `peer` names the other end in error messages. */
  constructor(socket: Socket, peer: string, listener: FrameListener) {
    this.#socket = socket.setNoDelay(true);
    const decoder = new FrameDecoder();
    let connected = !socket.connecting;
    const end = (error: Error): void => {
      if (this.#closed) return;
      this.close();
      listener.onEnd(error);
    };
    socket.on("connect", () => (connected = true));
    socket.on("data", (chunk: Buffer) => {
      if (this.#closed) return;
      try {
        decoder.append(chunk);
        for (let payload; !this.#closed && (payload = decoder.next());) listener.onFrame(payload);
      } catch (error) {
        end(error as Error);
      }
    });
    socket.on("error", (cause) => end(connected ? closedByPeer(peer, cause) : unreachable(peer, cause)));
    socket.on("close", () => end(closedByPeer(peer)));
  }

  /** Starts to connect. Frames sent meanwhile go out first; a failure arrives at `onEnd`. */
  static connect(host: string, port: number, listener: FrameListener): FramedSocket {
    return new FramedSocket(connect({ host, port }), printable(`${host}:${port}`), listener);
  }

  /** Whether the TCP connection is still being made. */
  get isConnecting(): boolean {
    return this.#socket.connecting;
  }

  /** Bytes that were sent but that the system has not yet taken, because the peer reads too slowly. */
  get unsentBytes(): number {
    return this.#socket.writableLength;
  }

  /** Sends one frame for each payload, in one write. Does nothing once the connection has ended. */
  send(payloads: string | Uint8Array | readonly string[]): void {
    if (!this.#socket.writable) return;
    const single = typeof payloads === "string" || payloads instanceof Uint8Array;
    this.#socket.write(single ? encodeFrame(payloads) : Buffer.concat(payloads.map(encodeFrame)));
  }

  /** Ends the connection once all that was sent has gone out and the peer has closed too. */
  finish(): void {
    this.#socket.end();
  }

  /** Stops reporting, ends its own side and reads on until the peer has closed too, for at most `patienceMs`. */
  async leave(patienceMs: number): Promise<void> {
    const socket = this.#socket;
    if (socket.connecting) this.close();
    this.#closed = true;
    if (socket.destroyed) return;
    const timer = setTimeout(() => socket.destroy(), patienceMs);
    const end = (): void => endInOrder(socket, QUIET_MS);
    // The MuJoCo server misses an end that comes while it builds the robot, which then keeps its number for good.
    if (socket.bytesRead === 0) socket.once("data", end).resume();
    else end();
    await new Promise((resolve) => socket.once("close", resolve));
    clearTimeout(timer);
  }

  /** Has the connection ended as by {@link leave} if this process dies. Call it while the socket is connecting. */
  leaveOnDeath(): void {
    this.#socket.once("connect", () => keepSocket(this.#socket, spawn, KEEPER_ARGS));
  }

  /** Ends the connection now. */
  close(): void {
    this.#closed = true;
    this.#socket.destroy();
  }
}

/** The error of a connection that could not be made. */
export function unreachable(peer: string, cause: NodeJS.ErrnoException): PitchsightError {
  return new PitchsightError("CONNECTION_FAILED", `Cannot connect to ${peer} (${cause.code ?? cause.message}).`, {
    cause,
  });
}

/** The error of a connection that the other end has closed. */
export function closedByPeer(peer: string, cause?: Error): PitchsightError {
  return new PitchsightError(
    "CONNECTION_CLOSED",
    `${peer} closed the connection. The server was stopped or has crashed, or a replay has reached its end.`,
    { cause },
  );
}
