import type { Environment } from "./state/environment.js";
import type { Feed } from "./state/feed.js";
import type { GameState } from "./state/game-state.js";
import type { MonitorIssue } from "./state/issue.js";
import type { Scene } from "./state/scene.js";
import type { WaitOptions } from "../core/wait-limits.js";

/**
 * Called with the state of every frame. If it throws or its promise rejects, the other observers go on and the error
 * shows in the next state's `issues`.
 *
 * @category Monitor
 */
export type SimulationStateObserver = (state: SimulationState) => unknown;

/**
 * The true state of the match after one monitor frame. It is an immutable snapshot: later frames make new ones.
 *
 * @example
 * ```ts
 * for await (const state of readMonitorLog("sparkmonitor.log")) {
 *   console.log(state.gameState.time, state.getScene().ballLocation?.x);
 * }
 * ```
 * @category Monitor
 */
export class SimulationState {
  /** The server's settings. */
  readonly environment: Environment;
  /** Time, play mode, teams, scores and fouls. */
  readonly gameState: GameState;
  /** Seconds on the clock of the percepts' `now`. Only the MuJoCo server sends it. */
  readonly serverTime: number | undefined;
  /** Whether the frame held the whole scene. Its poses are exact; after a diff they can lag by 5 mm and 0.3°. */
  readonly isFull: boolean;
  /**
   * Whether the scene is out of date: before the first full frame, from a frame that was lost or could not be applied to
   * the next full one, and after the connection has ended.
   */
  readonly isStale: boolean;
  /** What went wrong with this frame. Usually empty. */
  readonly issues: readonly MonitorIssue[];

  readonly #scene: Scene;
  readonly #feed: Feed<SimulationState>;

  /** @internal */
  constructor(
    values: Pick<SimulationState, "environment" | "gameState" | "serverTime" | "isFull" | "isStale" | "issues">,
    scene: Scene,
    feed: Feed<SimulationState>,
  ) {
    this.environment = values.environment;
    this.gameState = values.gameState;
    this.serverTime = values.serverTime;
    this.isFull = values.isFull;
    this.isStale = values.isStale;
    this.issues = Object.freeze(values.issues);
    this.#scene = scene;
    this.#feed = feed;
    Object.freeze(this);
  }

  /** The ball and the robots, in the global frame. */
  getScene(): Scene {
    return this.#scene;
  }

  /** Calls `observer` for each new frame of the connection or log that this state came from, until that ends. */
  addObserver(observer: SimulationStateObserver): void {
    this.#feed.add(observer);
  }

  /** Stops calling `observer`. */
  removeObserver(observer: SimulationStateObserver): void {
    this.#feed.remove(observer);
  }

  /** {@link RobocupMonitor.waitFor} on the connection or log that this state came from. */
  waitFor(predicate: (state: SimulationState) => unknown, options?: WaitOptions): Promise<SimulationState> {
    return this.#feed.waitFor(predicate, options);
  }

  /** What `pitchsight parse` prints: time, play mode, scores, the ball as `[x, y, z]` and the players. */
  toJSON(): object {
    const { isFull, isStale, issues } = this;
    const { time, playMode, scoreLeft, scoreRight } = this.gameState;
    const ball = this.#scene.ballLocation?.toArray();
    return { time, playMode, scoreLeft, scoreRight, isFull, isStale, ball, players: this.#scene.getPlayers(), issues };
  }
}
