import type { ParsedData } from "../perception/parsed-data.js";
import { Parser } from "../perception/parser.js";
import { FramedSocket } from "../core/wire/framed-socket.js";

/**
 * One message from the server, as bytes and parsed.
 *
 * @category Agent
 */
export interface Percept {
  /** The payload, without its length prefix. */
  readonly message: Uint8Array;
  /** What the parser made of it. */
  readonly data: ParsedData;
}

/**
 * What a {@link Communication} reports.
 *
 * @category Agent
 */
export interface PerceptListener {
  /** Every message, in order, as soon as it is complete. */
  onPercept(percept: Percept): void;
  /** Called once if the connection cannot be made, drops or carries broken framing. */
  onEnd(error: Error): void;
}

/**
 * The agent's socket. It owns a {@link Parser} and calls it for every message. It does no handshake and sends nothing
 * by itself; {@link Agent} does both.
 *
 * @example
 * ```ts
 * const link = new Communication("127.0.0.1", 3100, { onPercept: ({ data }) => console.log(data.time), onEnd: console.error });
 * link.send("(scene rsg/agent/nao/nao.rsg)");
 * ```
 * @category Agent
 */
export class Communication {
  readonly #socket: FramedSocket;

  /** Starts to connect. */
  constructor(
    host: string,
    port: number,
    listener: PerceptListener,
    /** The parser that every message goes through. Default: one for SimSpark. */
    readonly parser: Parser = new Parser(),
  ) {
    this.#socket = FramedSocket.connect(host, port, {
      onFrame: (message) => listener.onPercept({ message, data: this.parser.parse(message) }),
      onEnd: (error) => listener.onEnd(error),
    });
  }

  /** Whether the TCP connection is still being made. */
  get isConnecting(): boolean {
    return this.#socket.isConnecting;
  }

  /** Sends one frame for each text, unchecked. */
  send(frames: string | readonly string[]): void {
    this.#socket.send(frames);
  }

  /** Ends the connection at once. */
  close(): void {
    this.#socket.close();
  }

  /**
   * Ends the connection in order: reads on until the server has closed its side too, for at most `patienceMs`.
   * The MuJoCo server can crash if a socket is closed with percepts unread.
   */
  leave(patienceMs: number): Promise<void> {
    return this.#socket.leave(patienceMs);
  }

  /** On Linux: has the connection ended as by {@link leave} if this process dies. Call it right after the constructor. */
  leaveOnDeath(): void {
    this.#socket.leaveOnDeath();
  }
}
