import { Client } from "./client.js";
import { LoopbackServer } from "./loopback-server.js";
import type { Simulator } from "./simulator.js";

type Feed = ReturnType<Simulator["createFeed"]>;

/** A simulator's port for monitors and trainers, on loopback. */
export class MonitorPort {
  private constructor(
    private readonly server: LoopbackServer,
    private readonly feeds: Map<Client, Feed>,
  ) {}

  /** Port 0 takes a free one. */
  static async open(simulator: Simulator, port: number): Promise<MonitorPort> {
    const feeds = new Map<Client, Feed>();
    const server = await LoopbackServer.listen(port, (socket) => {
      const client: Client = new Client(socket, {
        onFrame: (frame) => simulator.train(frame),
        onEnd: () => feeds.delete(client),
      });
      const feed = simulator.createFeed();
      feeds.set(client, feed);
      client.send(() => feed.nextFrame());
    });
    return new MonitorPort(server, feeds);
  }

  get port(): number {
    return this.server.port;
  }

  /** Call it after every step. */
  sendFrames(): void {
    for (const [client, feed] of this.feeds) client.send(() => feed.nextFrame());
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
