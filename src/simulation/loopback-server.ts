import { createServer, type Server, type Socket } from "node:net";
import { listenOnLoopback } from "../core/wire/listen.js";

/** Clients past this many are turned away, which bounds a server's memory. A match has 22. */
const MOST_CLIENTS = 64;

/** A TCP server on loopback that can be closed with its clients. */
export class LoopbackServer {
  private constructor(
    readonly port: number,
    private readonly server: Server,
    private readonly sockets: ReadonlySet<Socket>,
  ) {}

  /** Port 0 takes a free one. */
  static async listen(port: number, onClient: (socket: Socket) => void): Promise<LoopbackServer> {
    const sockets = new Set<Socket>();
    const server = createServer((socket) => {
      sockets.add(socket.on("close", () => sockets.delete(socket)));
      onClient(socket);
    });
    server.maxConnections = MOST_CLIENTS;
    return new LoopbackServer(await listenOnLoopback(server, port), server, sockets);
  }

  /** Drops every client and frees the port. */
  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }
}
