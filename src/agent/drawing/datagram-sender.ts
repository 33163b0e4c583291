import { createSocket, type Socket } from "node:dgram";
import { isIPv6 } from "node:net";

/** Drawings are dropped while this many datagrams wait, as during a slow name look-up. */
const MOST_WAITING = 4096;

/** Sends datagrams to one address, in order. It never throws and never keeps the process alive. */
export class DatagramSender {
  /** The latest failure, such as `ECONNREFUSED` when nothing listens. */
  lastError: Error | undefined;
  readonly #socket: Socket;
  readonly #isConnected: Promise<boolean>;
  #waiting = 0;
  #lastSend: Promise<void> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(host: string, port: number) {
    this.#socket = createSocket(isIPv6(host) ? "udp6" : "udp4").unref();
    this.#isConnected = new Promise((resolve) => {
      this.#socket.on("connect", () => resolve(true));
      this.#socket.on("error", (error) => {
        this.lastError = error;
        resolve(false);
      });
    });
    this.#socket.connect(port, host);
  }

  /** Sends all of them or none. */
  send(datagrams: readonly Buffer[]): void {
    if (this.#closing || this.#waiting > MOST_WAITING) return;
    this.#waiting += datagrams.length;
    this.#lastSend = this.#isConnected.then(async (isConnected) => {
      if (isConnected) await Promise.all(datagrams.map((datagram) => this.#sendOne(datagram)));
      this.#waiting -= datagrams.length;
    });
  }

  /** Resolves when everything has been sent and the socket is closed. */
  close(): Promise<void> {
    return (this.#closing ??= this.#isConnected
      .then(() => this.#lastSend)
      .then(() => new Promise((resolve) => this.#socket.close(resolve))));
  }

  #sendOne(datagram: Buffer): Promise<void> {
    return new Promise((resolve) =>
      this.#socket.send(datagram, (error) => {
        this.lastError = error ?? this.lastError;
        resolve();
      }),
    );
  }
}
