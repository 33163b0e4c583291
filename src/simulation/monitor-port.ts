import { Client } from "./client.js";
import { LoopbackServer } from "./loopback-server.js";
import type { Simulator } from "./simulator.js";

type Feed = ReturnType<Simulator["createFeed"]>;

/** What a {@link MonitorPort} reports. */
export interface MonitorListener {
  /** A monitor has come, or has sent commands. */
  onChange(): void;
  onKill(): void;
}

/** A simulator's port for monitors and trainers, on loopback. */
export class MonitorPort {
  private constructor(
    private readonly server: LoopbackServer,
    private readonly feeds: Map<Client, Feed>,
  ) {}

  /** Port 0 takes a free one. */
  static async open(simulator: Simulator, port: number, listener?: MonitorListener): Promise<MonitorPort> {
    const feeds = new Map<Client, Feed>();
    const server = await LoopbackServer.listen(port, (socket) => {
      const client: Client = new Client(socket, {
        onFrame: (frame) => (simulator.train(frame) === "kill" ? listener?.onKill() : listener?.onChange()),
        onEnd: () => feeds.delete(client),
      });
      const feed = simulator.createFeed();
      feeds.set(client, feed);
      // A game with a clock of its own sends the first frame in its next cycle.
      if (listener) listener.onChange();
      else client.send(() => feed.nextFrame());
    });
    return new MonitorPort(server, feeds);
  }

  get port(): number {
    return this.server.port;
  }

  get hasClients(): boolean {
    return this.feeds.size > 0;
  }

  /** Call it after every step. */
  sendFrames(): void {
    for (const [client, feed] of this.feeds) client.send(() => feed.nextFrame());
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
