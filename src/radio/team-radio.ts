import type { Plugin } from "../agent/plugin.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import { Fields } from "./fields.js";
import { Station } from "./station.js";
import type { Radio, RadioOptions, RadioTeammate } from "./types.js";

/** The `owner` of the radio's speech. */
const NAME = "radio";

/**
 * The cycle of a reading of the server's clock, which all players share and which runs before kick-off too.
 * A reading may be a hundredth low.
 */
function cycleAt(time: number): number {
  return Math.floor(time / CYCLE_SECONDS + 0.75);
}

/** The `radio` option: its plugin, and what the user sees of it. */
export class TeamRadio implements Radio {
  readonly #fields: Fields;
  readonly #secret: string | undefined;
  readonly #counts = { sent: 0, taken: 0, ignored: 0 };
  #station: Station | undefined;

  /** Throws `INVALID_OPTIONS`. */
  constructor({ secret, fields = {} }: RadioOptions) {
    this.#secret = secret;
    this.#fields = new Fields(fields);
  }

  get teammates(): readonly RadioTeammate[] {
    return this.#station?.teammates ?? [];
  }

  get counts(): Radio["counts"] {
    return { ...this.#counts };
  }

  set(name: string, value: unknown): void {
    this.#fields.set(name, value);
  }

  readonly plugin: Plugin = (agent) => {
    /** `undefined` in a cycle whose percept lacks the time, without which nothing can be dated. */
    let onAir: Station | undefined;
    let hasSpoken = false;
    return {
      name: NAME,
      onPercept: ({ data }) => {
        onAir = undefined;
        if (data.time === undefined) return;
        const [now, side] = [cycleAt(data.time), agent.side];
        if (this.#station?.side !== side || now < this.#station.now) {
          this.#station = new Station(agent, side, this.#secret, this.#fields, now);
        }
        onAir = this.#station;
        const taken = onAir.perceive(data, now);
        this.#counts.taken += taken;
        this.#counts.ignored -= taken;
        for (const { direction } of data.heard) if (direction !== "self") this.#counts.ignored++;
      },
      beforeAnswer: () => (hasSpoken = onAir?.speak() ?? false),
      onAnswer: ({ commands }) => {
        if (!hasSpoken || !commands.some(({ owner }) => owner === NAME)) return;
        this.#counts.sent++;
        onAir!.confirm();
      },
    };
  };
}
