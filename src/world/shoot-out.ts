import type { Phase } from "../core/soccer/play-mode.js";
import type { Side } from "../core/soccer/side.js";
import type { Surroundings } from "./play-rules.js";

/** SimSpark's referee moves a player out of the wrong half before this many views have shown it there. */
const VIEWS_TO_PROVE = 4;
/** Seconds. An older sighting is not of this view. */
const THIS_VIEW = 0.03;

/** Tells a shoot-out from a match. Its kicker plays left, alone, and waits for the whistle in the keeper's half. */
export class ShootOutWatch {
  /** What the agent was told, which wins. */
  told: boolean | undefined;
  /** Whether the server has obeyed a beam into the opponent's half. */
  beamsAnywhere = false;
  /** Whether more players than a shot has, or the clock, have shown a match. */
  isRuledOut = false;
  #views = 0;

  get isOn(): boolean {
    return this.told ?? (this.beamsAnywhere || this.#isKickerFound);
  }

  get #isKickerFound(): boolean {
    return !this.isRuledOut && this.#views >= VIEWS_TO_PROVE;
  }

  /** The agent's part in it. */
  roleOn(side: Side | undefined): "kicker" | "keeper" | undefined {
    if (!this.isOn) return undefined;
    return side === "right" && (this.told ?? this.#isKickerFound) ? "keeper" : "kicker";
  }

  /** Takes the estimates after a view. */
  see(world: Surroundings, side: Side | undefined, phase: Phase | undefined, ringRadius: number): void {
    if (this.told !== undefined || this.isRuledOut) return;
    const [other, third] = world.players;
    this.isRuledOut = third !== undefined || other?.teammate === true;
    if (this.#isKickerFound || (phase !== "beforeKickOff" && phase !== "kickOff")) return;
    const isInKeepersHalf =
      side === "left"
        ? world.self && world.self.age < THIS_VIEW && world.self.torso.position.x > ringRadius
        : other && other.age < THIS_VIEW && other.position.x < -ringRadius;
    this.#views = isInKeepersHalf ? this.#views + 1 : 0;
  }

  /** For a new run of the server. */
  forget(): void {
    this.isRuledOut = false;
    this.#views = 0;
  }
}
