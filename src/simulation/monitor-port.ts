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
export class MonitorPort extends LoopbackServer {
  readonly #feeds = new Map<Client, Feed>();

  /** Port 0 takes a free one. */
  static open(simulator: Simulator, port: number, listener?: MonitorListener): Promise<MonitorPort> {
    const server = new MonitorPort();
    return server.listen(port, (socket) => {
      const client: Client = new Client(socket, {
        onFrame: (frame) => (simulator.train(frame) === "kill" ? listener?.onKill() : listener?.onChange()),
        onEnd: () => server.#feeds.delete(client),
      });
      const feed = simulator.createFeed();
      server.#feeds.set(client, feed);
      // A game with a clock of its own sends the first frame in its next cycle.
      if (listener) listener.onChange();
      else client.send(() => feed.nextFrame());
    });
  }

  get hasClients(): boolean {
    return this.#feeds.size > 0;
  }

  /** Call it after every step. */
  sendFrames(): void {
    for (const [client, feed] of this.#feeds) client.send(() => feed.nextFrame());
  }
}
