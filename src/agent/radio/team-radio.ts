import type { BasePlugin } from "../base-agent.js";
import type { RadioNote } from "../../recording/answer-line.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { Fields } from "./fields.js";
import { type Keyring, liveKeyring } from "./keyring.js";
import { Station } from "./station.js";
import type { Radio, RadioOptions, RadioTeammate } from "./types.js";

/** The `owner` of the radio's speech. */
export const RADIO_OWNER = "radio";

/**
 * The cycle of a reading of the server's clock, which all players share and which runs before kick-off too.
 * A reading may be a hundredth low.
 */
export function cycleAt(time: number): number {
  return Math.floor(time / CYCLE_SECONDS + 0.75);
}

/** The `radio` option: its plugin, and what the user sees of it. */
export class TeamRadio implements Radio {
  onNote: ((note: RadioNote) => void) | undefined;
  readonly hasGivenSecret: boolean;
  readonly #fields: Fields;
  readonly #keyring: Keyring;
  #mayWarn: boolean;
  readonly #counts = { sent: 0, taken: 0, ignored: 0 };
  #station: Station | undefined;

  /** Throws `INVALID_OPTIONS` or `FILE_UNWRITABLE`. A replay brings the `recorded` keyring. */
  constructor(options: RadioOptions, recorded?: Keyring) {
    this.#fields = new Fields(options.fields ?? {});
    this.#keyring = this.#withNotes(recorded ?? liveKeyring(options));
    this.hasGivenSecret = options.secret !== undefined;
    this.#mayWarn = !recorded;
  }

  get teammates(): readonly RadioTeammate[] {
    return this.#station?.teammates ?? [];
  }

  get sentFields(): Radio["sentFields"] {
    return this.#station?.sentFields ?? {};
  }

  get counts(): Radio["counts"] {
    return { ...this.#counts };
  }

  get hasSetFields(): boolean {
    return this.#fields.encoded !== undefined;
  }

  set(name: string, value: unknown): void {
    this.#fields.set(name, value);
  }

  readonly plugin: BasePlugin = (agent) => {
    /** `undefined` in a cycle whose percept lacks the time, without which nothing can be dated. */
    let onAir: Station | undefined;
    let hasSpoken = false;
    const { runner } = agent.driver;
    let { episode } = runner;
    return {
      name: RADIO_OWNER,
      onPercept: ({ data }) => {
        onAir = undefined;
        if (episode !== runner.episode) [this.#station, episode] = [undefined, runner.episode];
        if (data.time === undefined) return;
        const [now, side] = [cycleAt(data.time), agent.side];
        if (this.#station?.side !== side || this.#station.field !== agent.field || now < this.#station.now) {
          this.#station = new Station(agent, side, this.#keyring, this.#fields, now);
        }
        onAir = this.#station;
        const taken = onAir.perceive(data, now);
        this.#counts.taken += taken;
        this.#counts.ignored -= taken;
        for (const { direction } of data.heard) if (direction !== "self") this.#counts.ignored++;
        const unread = this.#mayWarn ? onAir.unread.find(data, now) : undefined;
        if (unread !== undefined) this.#warn(agent.unum, unread);
      },
      beforeAnswer: () => (hasSpoken = onAir?.speak() ?? false),
      onAnswer: ({ commands }) => {
        if (!hasSpoken || !commands.some(({ owner }) => owner === RADIO_OWNER)) return;
        this.#counts.sent++;
        onAir!.confirm();
      },
    };
  };

  #warn(unum: number, teammate: number): void {
    this.#mayWarn = false;
    const message =
      `Player ${unum} sees its teammate ${teammate} and can read no radio message from it. ` +
      "Every player needs the radio on, and the same release of pitchsight. " +
      "A team that runs on several machines or as several users also needs the same radio.secret.";
    process.emitWarning(message, { code: "PITCHSIGHT_RADIO_UNREAD" });
  }

  #withNotes(keyring: Keyring): Keyring {
    const note = (cycle: number, sealed: bigint, content: bigint): void =>
      this.onNote?.([cycle, sealed.toString(16), content.toString(16)]);
    return {
      format: keyring.format,
      seal(capacity, context) {
        const seal = keyring.seal(capacity, context);
        return {
          room: seal.room,
          close(content, cycle) {
            const sealed = seal.close(content, cycle);
            note(cycle, sealed, content);
            return sealed;
          },
          open(sealed, now) {
            const content = seal.open(sealed, now);
            if (content !== undefined) note(now, sealed, content);
            return content;
          },
        };
      },
    };
  }
}
