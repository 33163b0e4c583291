import type { ParsedData } from "../../perception/parsed-data.js";
import type { SimulationState } from "../simulation-state.js";

// A monitor frame and a percept with the same game time show the same instant, in real-time and in sync mode. But
// either can arrive first, by dozens of cycles on a fast server, and a frozen or rewound clock shows a time twice.

/** A percept's game time is rounded to 0.01 s, and a frame's to six digits. */
const SAME_TIME = 0.008;
/** Cycles from one frame to the next. */
const FRAME_PERIOD = 2;
/** How many cycles from its expected place a frame's percept may be. */
const NEAR = 10;
/** How many cycles a frame may arrive before its percept, when there is no earlier match to count from. */
const LONGEST_LEAD = 50;
const MOST_PERCEPTS_KEPT = 1000;
const MOST_FRAMES_KEPT = 250;

/** The play modes in which the game time stands still. */
const STOPPED = ["BeforeKickOff", "GameOver"];

type Clocks = Pick<ParsedData, "time" | "gameState">;

/** Whether a state is of a percept's cycle, as far as their clocks tell. */
export function showsCycle({ serverTime, gameState }: SimulationState, percept: Clocks): boolean {
  // A percept's `now` is truncated, and so can read 0.01 s low.
  if (serverTime !== undefined) return Math.abs(serverTime - 0.005 - percept.time!) < SAME_TIME;
  return (
    !STOPPED.includes(gameState.playMode!) && Math.abs(gameState.time! - (percept.gameState?.time ?? NaN)) < SAME_TIME
  );
}

interface WaitingFrame {
  readonly state: SimulationState;
  /** The number of percepts that came before it. */
  readonly arrival: number;
  /** Whether it came at the usual pace and not in a burst, so that its arrival tells its place. */
  readonly isPunctual: boolean;
}

/**
 * Pairs monitor states with the percepts of the same cycle, in order. It goes by the server's clock where frames carry
 * it, and else by the game time. A state whose cycle is in doubt is dropped.
 */
export class CycleMatcher {
  readonly #percepts: Clocks[] = [];
  readonly #frames: WaitingFrame[] = [];
  /** Percepts are numbered from 0. This is the number of the oldest one kept. */
  #first = 0;
  #lastMatch = -1;
  #lastArrival = 0;
  /** The number of the last frame's percept, if known. It gives the next one's place, however late that comes. */
  #place: number | undefined;

  constructor(private readonly onMatch?: (now: number, state: SimulationState) => void) {}

  /** Whether the last two percepts show the same time, as they do once the server has removed the robot. */
  get isClockStopped(): boolean {
    return this.#percepts.length > 1 && this.#percepts.at(-1)!.time === this.#percepts.at(-2)!.time;
  }

  /** The `now` of the percept of this state's cycle, if that has arrived and is certain. It does not wait. */
  nowOf(state: SimulationState): number | undefined {
    for (let n = this.#count - 1; n >= this.#first; n--) {
      const percept = this.#percepts[n - this.#first]!;
      // Back to where the game time last stood still or was set back, since it can show a time twice.
      if (state.serverTime === undefined && !(this.#gameTimeAt(n - 1) < this.#gameTimeAt(n))) break;
      if (showsCycle(state, percept)) return percept.time;
    }
    return undefined;
  }

  addPercept({ time, gameState }: Clocks): void {
    if (time === undefined) return;
    if (time < (this.#percepts.at(-1)?.time ?? 0)) this.#first += this.#percepts.splice(0).length;
    this.#percepts.push({ time, gameState });
    if (this.#percepts.length > MOST_PERCEPTS_KEPT) {
      this.#percepts.shift();
      this.#first++;
    }
    this.#settle(false);
  }

  addState(state: SimulationState): void {
    if (this.#count === 0 && state.serverTime === undefined) return;
    if (state.serverTime! < (this.#frames.at(-1)?.state.serverTime ?? 0)) this.#frames.length = 0;
    const pause = this.#count - this.#lastArrival;
    this.#lastArrival = this.#count;
    this.#frames.push({ state, arrival: this.#count, isPunctual: pause > 0 && pause <= 2 * FRAME_PERIOD });
    if (this.#frames.length > MOST_FRAMES_KEPT) {
      this.#frames.shift();
      this.#place = undefined;
    }
    this.#settle(false);
  }

  /** Decides the waiting frames with the percepts that there are. */
  finish(): void {
    this.#settle(true);
  }

  get #count(): number {
    return this.#first + this.#percepts.length;
  }

  #settle(isFinal: boolean): void {
    for (let next; (next = this.#frames[0]);) {
      if (next.state.serverTime !== undefined) {
        const now = this.nowOf(next.state);
        if (now === undefined && (this.#percepts.at(-1)?.time ?? 0) < next.state.serverTime) return;
        this.#frames.shift();
        if (now !== undefined) this.onMatch?.(now, next.state);
        continue;
      }
      const gameTime = next.state.gameState.time ?? NaN;
      const expected = this.#place === undefined ? undefined : this.#place + FRAME_PERIOD;
      const latest = expected === undefined ? next.arrival + LONGEST_LEAD : expected + NEAR;
      if (!isFinal && this.#count <= latest + 1) return;
      const found = expected === undefined ? this.#search(next, gameTime) : this.#near(expected, gameTime);
      // A frame in a frozen stretch is not scored, but it keeps the count.
      this.#place = found.length > 1 ? expected : found[0];
      if (found.length === 0 && expected !== undefined) continue;
      this.#frames.shift();
      if (found.length === 1) this.#match(found[0]!, next.state);
    }
  }

  /** The percepts that a frame may belong to, when there is no count to go by. */
  #search({ arrival, isPunctual }: WaitingFrame, gameTime: number): number[] {
    const found = this.#between(this.#lastMatch + 1, arrival + LONGEST_LEAD, gameTime);
    return found.length > 1 && isPunctual ? this.#near(arrival, gameTime) : found;
  }

  #near(place: number, gameTime: number): number[] {
    return this.#between(place - NEAR, place + NEAR, gameTime);
  }

  /** The numbers of the percepts with this game time. Two are enough to show doubt. */
  #between(from: number, to: number, gameTime: number): number[] {
    const found: number[] = [];
    for (let n = Math.min(to, this.#count - 1); n >= Math.max(from, this.#first) && found.length < 2; n--) {
      if (Math.abs(this.#gameTimeAt(n) - gameTime) < SAME_TIME) found.push(n);
    }
    return found;
  }

  /** Only a cycle that the clock ran into and on from is certain. */
  #match(n: number, state: SimulationState): void {
    const time = this.#gameTimeAt(n);
    if (n <= this.#lastMatch || !(this.#gameTimeAt(n - 1) < time && time < this.#gameTimeAt(n + 1))) return;
    this.#lastMatch = n;
    this.onMatch?.(this.#percepts[n - this.#first]!.time!, state);
  }

  #gameTimeAt(n: number): number {
    return this.#percepts[n - this.#first]?.gameState?.time ?? NaN;
  }
}
