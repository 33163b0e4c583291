import type { Percept } from "../agent/communication.js";
import { closedByUser } from "../agent/driver.js";
import type { Joined } from "../agent/joining/join.js";
import type { JoinSettings } from "../agent/joining/settings.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { Side } from "../core/soccer/side.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Parser } from "../perception/parser.js";
import type { Seat } from "./engine.js";

/** A member's socket to an installed server. It outlasts that server: {@link connect} puts the next one in its place. */
export class SocketSeat implements Seat {
  hasLeft = false;
  /** The newest percept. */
  latest!: ParsedData;
  #joined!: Joined;
  #percepts: Percept[] = [];
  #passing: Promise<void> | undefined;

  constructor(
    public settings: Omit<JoinSettings, "host" | "port">,
    readonly parser: Parser,
  ) {}

  get side(): Side {
    return this.#joined.side;
  }

  get unum(): number {
    return this.#joined.unum;
  }

  /** The server's clock in the newest percept, in seconds. */
  get time(): number {
    return this.latest.time!;
  }

  connect(joined: Joined): void {
    this.#joined = joined;
    this.settings = { ...this.settings, unum: joined.unum };
    this.#percepts = [...joined.percepts];
    this.#passing = undefined;
    this.latest = joined.percepts.at(-1)!.data;
    if (this.hasLeft) void joined.queue.close(closedByUser());
  }

  /** Resolves when it holds a percept later than `time`, or has left. What it still owes is answered with nothing. */
  pass(time: number): Promise<void> {
    return (this.#passing ??= this.#readPast(time).finally(() => (this.#passing = undefined)));
  }

  take(): Percept[] {
    return this.#percepts.splice(0);
  }

  answer(commands: string): void {
    this.#joined.queue.answer(commands);
  }

  leave(reason: Error, others?: Promise<unknown>): Promise<void> {
    this.hasLeft = true;
    return this.#joined.queue.close(reason, others);
  }

  async #readPast(time: number): Promise<void> {
    const { queue } = this.#joined;
    while (this.time <= time) {
      queue.answer("");
      try {
        await queue.arrival();
      } catch (error) {
        if (this.hasLeft) return;
        throw error;
      }
      const [percept] = queue.take(1);
      if (!(percept!.data.time! > this.time)) {
        const message = "The server's clock went back or stood still, as when its physics diverges. Call reset().";
        throw new PitchsightError("PHYSICS_DIVERGED", message);
      }
      this.#percepts.push(percept!);
      this.latest = percept!.data;
    }
  }
}
