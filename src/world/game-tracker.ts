import type { GameStateData } from "../perception/parsed-data.js";
import { type Phase, type PlayMode, splitPlayMode } from "../soccer/play-mode.js";
import { oppositeSide, type Side } from "../soccer/side.js";
import type { Call, Rules } from "./rules.js";

/**
 * One goal.
 *
 * @category World model
 */
export interface GoalEvent {
  /** Whose score went up. */
  readonly team: "ours" | "theirs";
  /** Game time in seconds when the agent learned of it. */
  readonly time: number | undefined;
}

/**
 * The match from the agent's side. What the server has not said yet is `undefined`.
 *
 * @category World model
 */
export interface GameEstimate {
  /** The side that our team plays on. It follows a swap at half time. */
  readonly side: Side | undefined;
  /** Game time in seconds. */
  readonly time: number | undefined;
  /** 2 from the half-time pause on. */
  readonly half: 1 | 2 | undefined;
  /** As the server spells it, such as `KickIn_Left`. */
  readonly playMode: PlayMode | undefined;
  /** The play mode without its side and in one spelling: `beforeKickOff`, `playOn`, `kickIn`, `cornerKick`, `goal` ... */
  readonly phase: Phase | undefined;
  /** Who has the kick or has scored. `undefined` for a play mode that names no side. */
  readonly owner: "ours" | "theirs" | undefined;
  /** Our team's goals. */
  readonly ourScore: number | undefined;
  /** The opponent's goals. */
  readonly theirScore: number | undefined;
  /** Every goal since the agent joined, oldest first, but for those that a trainer has taken back. */
  readonly goals: readonly GoalEvent[];
}

/** A score that jumps further at once was set by a trainer. */
const MOST_GOALS_AT_ONCE = 5;
/** A clock that moves on by more seconds at once was set, or its messages were missed. */
const CLOCK_JUMP = 1;
/**
 * Servers do not tell the length of a half. But it is a whole number of seconds and not tiny, and the clock stops within
 * a cycle of it. That tells half time from a pause that a trainer calls.
 */
const HALF_TIME = { leastSeconds: 5, overrun: 0.025 };
/** The first percept of a pause still shows the players where they were. */
const MESSAGES_TO_CLEAR_HALF = 3;

type Team = GoalEvent["team"];

/** Follows the referee's state. Goals come from the score, so one is counted even if its play mode was missed. */
export class GameTracker {
  /** The latest change of play mode. */
  call: Call | undefined;
  /** From a half time at which the score did not tell if the sides were swapped, until {@link settleSide} or play. */
  isSideInDoubt = false;

  #time: number | undefined;
  #playMode: PlayMode | undefined;
  #messagesInMode = 0;
  readonly #scores: Record<Side, number | undefined> = { left: undefined, right: undefined };
  #secondHalfFrom: number | undefined;
  #goals: readonly GoalEvent[] = [];
  /** The score that each goal brought its team to. */
  readonly #scoreAfter = new WeakMap<GoalEvent, number>();

  constructor(
    private readonly rules: Rules,
    public side: Side | undefined,
  ) {}

  estimate(): GameEstimate {
    const { side, call } = this;
    return {
      side,
      time: this.#time,
      half: this.#time === undefined ? undefined : this.#secondHalfFrom === undefined ? 1 : 2,
      playMode: this.#playMode,
      phase: call?.phase,
      owner: call?.side && this.#teamOn(call.side),
      ourScore: side && this.#scores[side],
      theirScore: side && this.#scores[oppositeSide(side)],
      goals: this.#goals,
    };
  }

  /** Takes one `GS`, and returns the goals that it brings. */
  update(state: GameStateData): readonly GoalEvent[] {
    const { playMode, time, scoreLeft, scoreRight } = state;
    this.side = state.side ?? this.side;
    const isNewMode = playMode !== undefined && playMode !== this.#playMode;
    if (isNewMode) this.#hear(playMode, time ?? this.#time);
    this.#messagesInMode++;
    this.#followHalves(state, isNewMode);

    const { left, right } = this.#scores;
    const isUnchanged = scoreLeft === left && scoreRight === right;
    if (isUnchanged && !isNewMode) return [];
    const goals = [...this.#scored("left", scoreLeft), ...this.#scored("right", scoreRight)];
    // A server can be set not to report scores. Then only the play mode tells.
    const hasScores = this.#scores.left !== undefined || this.#scores.right !== undefined;
    const { phase, side, previous } = this.call ?? {};
    const scorer = !hasScores && isNewMode && previous && phase === "goal" && side && this.#teamOn(side);
    if (scorer) goals.push({ team: scorer, time: this.#time });
    if (goals.length > 0) this.#goals = [...this.#goals, ...goals];
    return goals;
  }

  /**
   * Ends the doubt by where a landmark shows the agent to be, in the team frame. Until the kick-off the referee keeps
   * every player in its own half, or after the whistle in the centre circle.
   */
  settleSide(x: number, isInCircle: boolean): void {
    if (this.#messagesInMode < MESSAGES_TO_CLEAR_HALF || (isInCircle && this.call?.phase !== "beforeKickOff")) return;
    this.isSideInDoubt = false;
    if (x > 0) this.#swapSides();
  }

  #teamOn(side: Side): Team | undefined {
    return this.side && (side === this.side ? "ours" : "theirs");
  }

  #hear(playMode: PlayMode, gameTime: number | undefined): void {
    const last = this.call;
    const previous = last && { phase: last.phase, side: last.side, gameTime: last.gameTime };
    this.#playMode = playMode;
    this.#messagesInMode = 0;
    this.call = { ...splitPlayMode(playMode), gameTime, previous };
    this.isSideInDoubt &&= this.call.phase === "kickOff";
  }

  /** The clock is not reset at half time. */
  #followHalves({ time, scoreLeft, scoreRight }: GameStateData, isNewMode: boolean): void {
    if (time === undefined) return;
    const before = this.#time;
    this.#time = time;
    if (this.#secondHalfFrom !== undefined && time < this.#secondHalfFrom) this.#secondHalfFrom = undefined;
    if (this.#secondHalfFrom !== undefined) return;

    const isPause = this.call?.phase === "beforeKickOff";
    const isNewPause = isPause && isNewMode && this.call!.previous !== undefined && time > 0;
    const hasJumpedPastHalf = time >= this.rules.halfSeconds && time - (before ?? 0) > CLOCK_JUMP;
    if (!isNewPause && !hasJumpedPastHalf) return;
    const { left, right } = this.#scores;
    const maySwap = this.rules.maySwapSides && before !== undefined;
    const isExchanged = maySwap && left !== right && scoreLeft === right && scoreRight === left;
    const isOnTime = time >= HALF_TIME.leastSeconds && time % 1 < HALF_TIME.overrun;
    if (!isExchanged && !hasJumpedPastHalf && !isOnTime) return;

    this.#messagesInMode = 1;
    this.#secondHalfFrom = hasJumpedPastHalf ? this.rules.halfSeconds : time;
    if (isExchanged) {
      this.#swapSides();
      this.#scores.left = right;
      this.#scores.right = left;
    } else {
      this.isSideInDoubt = maySwap && isPause && (left === right || scoreLeft !== left || scoreRight !== right);
    }
  }

  #swapSides(): void {
    this.side &&= oppositeSide(this.side);
  }

  /** Takes one side's score, and returns its new goals. */
  #scored(side: Side, score: number | undefined): GoalEvent[] {
    const before = this.#scores[side];
    const team = this.#teamOn(side);
    this.#scores[side] = score ?? before;
    if (score === undefined || before === undefined || !team) return [];
    if (score < before) {
      this.#goals = this.#goals.filter((goal) => goal.team !== team || (this.#scoreAfter.get(goal) ?? 0) <= score);
    }
    const gained = score - before;
    return Array.from({ length: gained <= MOST_GOALS_AT_ONCE ? gained : 0 }, (_, k) => {
      const goal = { team, time: this.#time };
      this.#scoreAfter.set(goal, before + k + 1);
      return goal;
    });
  }
}
