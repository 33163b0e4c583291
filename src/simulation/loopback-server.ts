import { createServer, type Socket } from "node:net";
import { listenOnLoopback } from "../core/wire/listen.js";

/** Clients past this many are turned away, which bounds a server's memory. A match has 22. */
const MOST_CLIENTS = 64;

/** A TCP server on loopback that can be closed with its clients. */
export class LoopbackServer {
  port = 0;
  readonly #server = createServer();
  readonly #sockets = new Set<Socket>();

  /** Port 0 takes a free one. */
  static listen(port: number, onClient: (socket: Socket) => void): Promise<LoopbackServer> {
    return new LoopbackServer().listen(port, onClient);
  }

  protected async listen(port: number, onClient: (socket: Socket) => void): Promise<this> {
    this.#server.maxConnections = MOST_CLIENTS;
    this.#server.on("connection", (socket) => {
      this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
      onClient(socket);
    });
    this.port = await listenOnLoopback(this.#server, port);
    return this;
  }

  /** Drops every client and frees the port. */
  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }
}
