import type { ParsedData } from "../../perception/parsed-data.js";
import type { SimulationState } from "../simulation-state.js";
import { showsServerTime } from "./percept-clock.js";
import { TruthMatcher } from "./truth-matcher.js";

/** How many percepts or states wait for the other. */
const MOST_WAITING = 250;

/**
 * Pairs each monitor state with the `now` of the percept of the same cycle, whichever comes first. It goes by the
 * server's clock where frames carry it, and else by the game time.
 */
export class CycleMatcher {
  readonly #byGameTime: TruthMatcher<SimulationState>;
  #nows: number[] = [];
  #states: SimulationState[] = [];

  constructor(private readonly onMatch: (now: number, state: SimulationState) => void) {
    this.#byGameTime = new TruthMatcher(onMatch);
  }

  addPercept({ time, gameState }: Pick<ParsedData, "time" | "gameState">): void {
    if (time === undefined) return;
    this.#byGameTime.addPercept(time, gameState?.time ?? NaN);
    if (time < this.#nows.at(-1)!) this.#nows = [];
    if (this.#nows.push(time) > MOST_WAITING) this.#nows.shift();
    this.#matchByServerTime();
  }

  addState(state: SimulationState): void {
    if (state.serverTime === undefined) return this.#byGameTime.addFrame(state.gameState.time ?? NaN, state);
    if (state.serverTime < (this.#states.at(-1)?.serverTime ?? 0)) this.#states = [];
    if (this.#states.push(state) > MOST_WAITING) this.#states.shift();
    this.#matchByServerTime();
  }

  /** Decides the waiting states with the percepts that there are. */
  finish(): void {
    this.#byGameTime.finish();
  }

  #matchByServerTime(): void {
    for (let state; this.#nows.length > 0 && (state = this.#states[0]);) {
      const now = this.#nows[0]!;
      if (showsServerTime(now, state.serverTime!)) {
        this.#states.shift();
        this.onMatch(now, state);
      } else if (now < state.serverTime!) this.#nows.shift();
      else this.#states.shift();
    }
  }
}
