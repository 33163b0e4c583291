// The server builds every robot on the same spot and moves it away only at `init`. Four or more built in one cycle can
// hang it for good, so the agents of a machine enter each server one at a time, by a lock. They wait unconnected,
// because a socket that has sent no `scene` stalls a sync-mode server.
import { setTimeout as sleep } from "node:timers/promises";
import { EntranceLock, lockAddress, serverKey } from "./entrance-lock.js";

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
      this.server = await serverKey(this.host, this.port);
    } catch {
      // An unknown host is the socket's news.
    }
    while (tickets.has(this) && this.#queue[0] !== this) await sleep(POLL_MS);
    if (!tickets.has(this)) return;
    this.#lock = new EntranceLock(lockAddress(this.server), () => this.#tellProgress());
    // In a sandbox that forbids local sockets, the agents of this process still keep their order.
    await Promise.allSettled([this.#lock.take()]);
  }

  /** Lets the next agent in. A second call has no effect. */
  leave(gotIn: boolean): void {
    if (!tickets.delete(this)) return;
    this.#lock?.close(gotIn);
    if (gotIn) this.#tellProgress();
  }

  get #queue(): EntranceTicket[] {
    return [...tickets].filter((ticket) => ticket.#address === this.#address);
  }

  #tellProgress(): void {
    for (const ticket of this.#queue) ticket.onProgress();
  }
}
