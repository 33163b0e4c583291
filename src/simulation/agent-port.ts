import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { Client } from "./client.js";
import { LoopbackServer } from "./loopback-server.js";
import type { Connection, Simulator } from "./simulator.js";

/** What an {@link AgentPort} reports. */
export interface AgentListener {
  /** An agent has sent a frame or has left. */
  onChange(): void;
  onRefusal?: ((reason: Error) => void) | undefined;
}

/** A simulator's port for agents, on loopback. */
export class AgentPort extends LoopbackServer {
  readonly #connections = new Map<Client, Connection>();

  /** Port 0 takes a free one. */
  static open(simulator: Simulator, port: number, listener: AgentListener): Promise<AgentPort> {
    const server = new AgentPort();
    return server.listen(port, (socket) => {
      const connection = simulator.connect();
      const client: Client = new Client(socket, {
        onFrame(frame) {
          connection.obey(frame);
          listener.onChange();
        },
        onEnd(reason) {
          if (reason instanceof PitchsightError && reason.code === "INIT_REFUSED") listener.onRefusal?.(reason);
          server.#connections.delete(client);
          connection.close();
          listener.onChange();
        },
      });
      server.#connections.set(client, connection);
    });
  }

  /** Whether any agent is in that state. */
  has(state: Connection["state"]): boolean {
    return [...this.#connections.values()].some((connection) => connection.state === state);
  }

  /** Call it once in every cycle. */
  sendPercepts(): void {
    for (const [client, connection] of this.#connections) {
      const percept = connection.takePercept();
      client.send(() => percept);
    }
  }
}
