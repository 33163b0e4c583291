import type { ParsedData } from "../../perception/parsed-data.js";
import type { SimulationState } from "../simulation-state.js";
import { SAME_TIME } from "./truth-matcher.js";

const MOST_PERCEPTS_KEPT = 100;
/** The play modes in which the game time stands still. */
const STOPPED = ["BeforeKickOff", "GameOver"];

/** Whether a percept is of the cycle with this server time. Its `now` is truncated, and so can read 0.01 s low. */
export function showsServerTime(now: number, serverTime: number): boolean {
  return Math.abs(serverTime - 0.005 - now) < SAME_TIME;
}

/** The clocks of an agent's latest percepts, which tell at once to which of them a monitor state belongs. */
export class PerceptClock {
  readonly #percepts: { readonly now: number; readonly gameTime: number }[] = [];

  /** Whether the last two percepts show the same time, as they do once the server has removed the robot. */
  get isStopped(): boolean {
    return this.#percepts.length > 1 && this.#percepts.at(-1)!.now === this.#percepts.at(-2)!.now;
  }

  add({ time, gameState }: Pick<ParsedData, "time" | "gameState">): void {
    if (time === undefined) return;
    if (this.#percepts.push({ now: time, gameTime: gameState?.time ?? NaN }) > MOST_PERCEPTS_KEPT)
      this.#percepts.shift();
  }

  /** The `now` of the percept of this state's cycle, if that has arrived and is certain. */
  nowOf({ serverTime, gameState }: SimulationState): number | undefined {
    const percepts = this.#percepts;
    if (serverTime !== undefined) return percepts.findLast(({ now }) => showsServerTime(now, serverTime))?.now;
    if (STOPPED.includes(gameState.playMode!)) return undefined;
    // Back to where the game time last stood still or was set back, since it can show a time twice.
    for (let k = percepts.length - 1; k > 0 && percepts[k - 1]!.gameTime < percepts[k]!.gameTime; k--) {
      if (Math.abs(percepts[k]!.gameTime - gameState.time!) < SAME_TIME) return percepts[k]!.now;
    }
    return undefined;
  }
}
