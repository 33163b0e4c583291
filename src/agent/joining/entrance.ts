// The server builds every robot on the same spot and moves it away only at `init`. Four or more built in one cycle can
// hang it for good, so the agents of a machine enter each server one at a time, by a file lock. They wait unconnected,
// because a socket that has sent no `scene` stalls a sync-mode server.
import { setTimeout as sleep } from "node:timers/promises";
import type { EntranceLock } from "./entrance-lock.js";

const POLL_MS = 10;

/** This process's tickets, oldest first. A lock knows no order, and free shirt numbers should go in that of the calls. */
const tickets = new Set<EntranceTicket>();

/** One agent's place in the queue for a server. */
export class EntranceTicket {
  /** The same for every agent of this server, however each wrote its address. Final once {@link turn} has resolved. */
  server: string;
  readonly #address: string;
  #lock: EntranceLock | undefined;

  /** `onProgress` is called when an agent ahead, of any process, has got in. */
  constructor(
    private readonly host: string,
    private readonly port: number,
    private readonly onProgress: () => void,
  ) {
    this.server = this.#address = `${host}:${port}`;
    tickets.add(this);
  }

  /** Resolves when the agent may enter, or has left the queue. Never rejects. */
  async turn(): Promise<void> {
    try {
      const { EntranceLock, serverKey } = await import("./entrance-lock.js");
      this.server = await serverKey(this.host, this.port);
      const lock = (this.#lock = new EntranceLock(this.server, this.onProgress));
      await this.#waitUntil(() => lock.poll(this.#isFirst));
    } catch {
      // A machine with no lock to take, as with a read-only /tmp, can still play. An unknown host is the socket's news.
      await this.#waitUntil(() => this.#isFirst);
    }
  }

  /** Lets the next agent in. A second call has no effect. */
  leave(gotIn: boolean): void {
    if (!tickets.delete(this)) return;
    this.#lock?.close(gotIn);
    if (gotIn) for (const ticket of this.#queue) ticket.onProgress();
  }

  get #queue(): EntranceTicket[] {
    return [...tickets].filter((ticket) => ticket.#address === this.#address);
  }

  get #isFirst(): boolean {
    return this.#queue[0] === this;
  }

  async #waitUntil(condition: () => boolean): Promise<void> {
    while (tickets.has(this) && !condition()) await sleep(POLL_MS);
  }
}
