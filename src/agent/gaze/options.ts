import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";

/**
 * What matters most to {@link Agent.lookAround}. Each weight is 0 or more, and 1 by default.
 *
 * @category Agent
 */
export interface LookAroundOptions {
  /** 0 ignores the ball, and `Infinity` never lets it out of view. */
  readonly ball?: number;
  /** Of every other player, or of each one by a function. 0 just follows the ball. */
  readonly players?: number | ((player: PlayerEstimate) => number);
}

/** Stands in for `Infinity`, so that sums stay finite. */
const HEAVIEST = 1e9;

/** Throws `INVALID_OPTIONS`. It runs in every cycle, so it is written by hand. */
export function checkOptions(options: LookAroundOptions): void {
  if (typeof options !== "object" || options === null) throw refusal("takes an object, such as { ball: 2 }");
  for (const key in options)
    if (key !== "ball" && key !== "players") throw refusal(`has no option ${JSON.stringify(key)}. Use ball or players`);
  if (options.ball !== undefined) checkedWeight(options.ball, "ball");
  if (options.players !== undefined && typeof options.players !== "function") checkedWeight(options.players, "players");
}

/** A finite weight. Throws `INVALID_OPTIONS`. */
export function checkedWeight(weight: number, name: keyof LookAroundOptions): number {
  if (typeof weight === "number" && weight >= 0) return Math.min(weight, HEAVIEST);
  throw refusal(`needs a weight of 0 or more for ${name}, not ${typeof weight === "number" ? weight : typeof weight}`);
}

function refusal(reason: string): PitchsightError {
  return new PitchsightError("INVALID_OPTIONS", `lookAround() ${reason}.`);
}
