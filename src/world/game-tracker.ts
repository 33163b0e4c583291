import type { GameStateData } from "../perception/parsed-data.js";
import { type Phase, type PlayMode, splitPlayMode } from "../core/soccer/play-mode.js";
import { oppositeSide, type Side } from "../core/soccer/side.js";
import { DoubleTouchWatch } from "./double-touch.js";
import { Halves } from "./halves.js";
import type { KeepOutArea } from "./keep-out-area.js";
import type { MatchSettings } from "./match-settings.js";
import type { Place } from "./place.js";
import type { Mode, Situation, Surroundings } from "./play-rules.js";
import type { Referee } from "./referee.js";
import type { Call, Rules } from "./rules.js";
import { ShootOutWatch } from "./shoot-out.js";
import { SideDoubt } from "./side-doubt.js";
import type { TrackingModel } from "./tracking-model.js";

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
 * The match from the agent's side, and what the rules allow in it. What the server has not said yet, and what cannot be
 * known, is `undefined`.
 *
 * @category World model
 */
export interface GameEstimate {
  /** The side that our team plays on. It follows a swap at half time. */
  readonly side: Side | undefined;
  /** Game time in seconds. */
  readonly time: number | undefined;
  /** 2 from the half-time pause on. `undefined` while the length of a half is in doubt. */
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
  /** Seconds since this play mode began, also while the game clock stands. `undefined` if the agent missed that. */
  readonly timeInMode: number | undefined;
  /** Seconds until the referee ends this mode or the half, if no player does. `undefined` while the game clock stands. */
  readonly timeLeftInMode: number | undefined;
  /** Seconds of game time until the half or a shoot-out's shot ends. `undefined` while its length is in doubt. */
  readonly timeLeftInHalf: number | undefined;
  /** Whether the server would obey a beam in the answer to this cycle. */
  readonly canBeam: boolean | undefined;
  /** Whether the ball is this agent's to play: it is in play or our restart is ready, and it would be no double touch. */
  readonly mayTouchBall: boolean | undefined;
  /** Where the referee does not let our players be in this mode. `undefined` if that depends on an unknown ball. */
  readonly keepOut: KeepOutArea | undefined;
  /** Whether `agent.pass()` would be granted, going by the ball and the opponents that are known. SimSpark only. */
  readonly canPass: boolean | undefined;
  /** Seconds until our goals count again after our pass mode, or 0. A second teammate's touch can end it sooner. */
  readonly passScoreWait: number | undefined;
  /** Whether this is a shot of a shoot-out: as the option `shootOut` says, or from when the kicker's place shows one. */
  readonly isShootOut: boolean;
}

/** A score that jumps further at once was set by a trainer. */
const MOST_GOALS_AT_ONCE = 5;
/** A mode that is first seen after a longer gap in the messages began at an unknown time. Seconds. */
const LONGEST_GAP = 0.11;
/** A restart that ends within this many seconds of its limit was not taken. */
const LIMIT_ROUNDING = 0.03;

const hundredths = (seconds: number): number => Math.round(seconds * 100) / 100;

type Team = GoalEvent["team"];

/** Follows the referee's state. Goals come from the score, so one is counted even if its play mode was missed. */
export class GameTracker {
  /** The latest change of play mode. */
  call: Call | undefined;
  /** From a pause at which the score did not tell if the sides were swapped, until {@link settleSide} or play. */
  sideDoubt: SideDoubt | undefined;
  readonly shootOut = new ShootOutWatch();

  #time: number | undefined;
  #playMode: PlayMode | undefined;
  readonly #scores: Record<Side, number | undefined> = { left: undefined, right: undefined };
  readonly #halves: Halves;
  #goals: readonly GoalEvent[] = [];
  /** The score that each goal brought its team to. */
  readonly #scoreAfter = new WeakMap<GoalEvent, number>();
  /** Simulation times: of the latest `GS`, and of the first in this mode. */
  #now: number | undefined;
  #modeSeenAt: number | undefined;
  #sawModeBegin = false;
  #rules: Rules;
  readonly #touches: DoubleTouchWatch;
  #watchedCall: Call | undefined;

  constructor(
    model: TrackingModel,
    public side: Side | undefined,
  ) {
    this.#rules = model.rules;
    this.#touches = new DoubleTouchWatch(model);
    this.#halves = new Halves(model.rules);
  }

  /** For another pitch. */
  setRules(rules: Rules): void {
    this.#rules = this.#halves.rules = rules;
  }

  setSettings({ halfSeconds, shootOut }: MatchSettings): void {
    if (halfSeconds !== undefined) this.#halves.setLength(halfSeconds);
    this.shootOut.told = shootOut ?? this.shootOut.told;
  }

  /** `isPitchWrong` says that the views contradict the pitch, from which the areas are worked out. */
  estimate(world: Surroundings, referee: Referee, isPitchWrong: boolean): GameEstimate {
    const { side, call } = this;
    const { play } = this.#rules;
    const situation = call && this.#situation(call, world, referee);
    const timeInMode = situation?.previous && situation.seconds;
    const timeLeftInHalf = this.#timeLeftInHalf();
    const { isBarred } = this.#touches;
    const passScoreWait = situation && play.passScoreWait(situation);
    return {
      side,
      time: this.#time,
      half: this.#halves.half,
      playMode: this.#playMode,
      phase: call?.phase,
      owner: call?.side && this.#teamOn(call.side),
      ourScore: side && this.#scores[side],
      theirScore: side && this.#scores[oppositeSide(side)],
      goals: this.#goals,
      timeInMode,
      timeLeftInMode: call && this.#timeLeftInMode(call.phase, timeInMode, timeLeftInHalf),
      timeLeftInHalf,
      canBeam: situation && play.canBeam(situation),
      mayTouchBall: situation && play.mayTouchBall(situation) && (isBarred === undefined ? undefined : !isBarred),
      keepOut: situation && (isPitchWrong && call.phase !== "playOn" ? undefined : play.keepOut(situation)),
      canPass: situation && play.canPass(situation),
      passScoreWait: passScoreWait && hundredths(passScoreWait),
      isShootOut: this.shootOut.isOn,
    };
  }

  /** Follows the double-touch rule, once the estimates have taken this cycle. It reads them only after a restart. */
  watchTouches(world: Surroundings, referee: Referee): void {
    const { call } = this;
    if (call === this.#watchedCall) {
      if (this.#touches.isBarred !== false) this.#touches.update(world);
      return;
    }
    this.#watchedCall = call;
    const { phase, previous, gameTime = NaN } = call!;
    if (phase === "pass" || (phase === "playOn" && previous?.phase === "pass")) return;
    this.#touches.isBarred = false;
    if (phase !== "playOn" || !previous) return;
    const limit = this.#rules.play.modeSeconds[previous.phase] ?? 0;
    if (gameTime - (previous.gameTime ?? NaN) < limit - LIMIT_ROUNDING)
      this.#touches.start(previous.phase, this.#inTeamFrame(referee.previousSpot), world);
  }

  /** For a scene that a trainer has set up anew. */
  forgetTouches(): void {
    this.#touches.isBarred = false;
  }

  /** Takes one `GS`, the simulation time of its message and the agent's place before it. Returns the goals it brings. */
  update(state: GameStateData, now: number | undefined, place: Place | undefined): readonly GoalEvent[] {
    const { playMode, time, scoreLeft, scoreRight } = state;
    this.side = state.side ?? this.side;
    const isNewMode = playMode !== undefined && playMode !== this.#playMode;
    if (isNewMode) this.#hear(playMode, time ?? this.#time, now);
    this.#now = now;
    if (this.sideDoubt) this.sideDoubt.messages++;
    this.#followHalves(state, isNewMode, place);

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

  /** Tries to end the doubt by where a landmark shows the agent to be, in the team frame. */
  settleSide(place: Place): void {
    const hasSwapped = this.sideDoubt?.judge(place, this.call?.phase, this.shootOut.isOn);
    if (hasSwapped !== undefined) this.sideDoubt = undefined;
    if (hasSwapped) this.#swapSides();
  }

  #teamOn(side: Side): Team | undefined {
    return this.side && (side === this.side ? "ours" : "theirs");
  }

  #inTeamFrame(spot: Place | undefined): Place | undefined {
    return spot && this.side && (this.side === "left" ? spot : { x: 0 - spot.x, y: 0 - spot.y });
  }

  #modeOf({ phase, side }: Pick<Call, "phase" | "side">): Mode {
    return { phase, isOurs: side && this.side && side === this.side };
  }

  #situation(call: Call, world: Surroundings, referee: Referee): Situation {
    const { phase, isOurs } = this.#modeOf(call);
    // The referee times its modes by the game clock, which a trainer can set.
    const isClockStopped = phase === "beforeKickOff" || phase === "gameOver";
    const [from = NaN, to = NaN] = isClockStopped ? [this.#modeSeenAt, this.#now] : [call.gameTime, this.#time];
    const isTimed = to >= from;
    const isAtRestart = isOurs === false && phase !== "goal";
    return {
      phase,
      isOurs,
      previous: isTimed && this.#sawModeBegin ? this.#modeOf(call.previous!) : undefined,
      seconds: isTimed ? hundredths(to - from) : 0,
      restartSpot: isAtRestart ? this.#restartSpot(call, world, referee) : undefined,
      shootOut: this.shootOut.roleOn(this.side),
      world,
    };
  }

  /** An observation of the ball on its spot is better than what the rules let one expect. */
  #restartSpot(call: Call, { ball }: Surroundings, referee: Referee): Place | undefined {
    return referee.holdsBall || !call.previous ? ball?.position : this.#inTeamFrame(referee.restartSpot);
  }

  #timeLeftInHalf(): number | undefined {
    const time = this.#time;
    if (this.call?.phase === "gameOver") return 0;
    if (time === undefined) return undefined;
    const { shootOutSeconds, overrun } = this.#rules.halves;
    const { told, isOn, isRuledOut } = this.shootOut;
    // Nothing tells a penalty shot from the start of a half, but for more players or the clock running past its end.
    const isEarlyPlay = time < (shootOutSeconds ?? 0) && this.call?.phase !== "beforeKickOff";
    if (told === undefined && (isOn || (isEarlyPlay && !isRuledOut))) return undefined;
    const end = told ? shootOutSeconds : this.#halves.end;
    return end !== undefined && time < end + overrun ? Math.max(0, hundredths(end - time)) : undefined;
  }

  #timeLeftInMode(phase: Phase, timeInMode: number | undefined, leftInHalf: number | undefined): number | undefined {
    if (phase === "playOn") return leftInHalf;
    const limit = this.#rules.play.modeSeconds[phase];
    if (limit === undefined || timeInMode === undefined) return undefined;
    return Math.min(Math.max(0, hundredths(limit - timeInMode)), leftInHalf ?? Infinity);
  }

  #hear(playMode: PlayMode, gameTime: number | undefined, now: number | undefined): void {
    const last = this.call;
    this.#sawModeBegin = last !== undefined && Math.abs((now ?? 0) - (this.#now ?? now ?? 0)) < LONGEST_GAP;
    this.#modeSeenAt = now;
    const previous = last && { phase: last.phase, side: last.side, gameTime: last.gameTime };
    this.#playMode = playMode;
    this.call = { ...splitPlayMode(playMode), gameTime, previous };
    if (this.call.phase !== "kickOff") this.sideDoubt = undefined;
  }

  #followHalves({ time, scoreLeft, scoreRight }: GameStateData, isNewMode: boolean, place: Place | undefined): void {
    if (time === undefined) return;
    this.#time = time;
    const { halves, sideSwap } = this.#rules;
    if (time > (halves.shootOutSeconds ?? Infinity) + 1) this.shootOut.isRuledOut = true;
    const isPause = this.call?.phase === "beforeKickOff";
    const isNewPause = isPause && isNewMode && this.call!.previous !== undefined;
    const halfTime = this.#halves.update(time, this.call?.phase, isNewPause);
    if (!sideSwap || !(halfTime || isNewPause)) return;

    const { left, right } = this.#scores;
    if (left !== right && scoreLeft === right && scoreRight === left) {
      this.#swapSides();
      this.#scores.left = right;
      this.#scores.right = left;
    } else if (halfTime && isPause && (left === right || scoreLeft !== left || scoreRight !== right)) {
      this.sideDoubt = new SideDoubt(sideSwap, halfTime === "certain", place);
    }
  }

  #swapSides(): void {
    this.side &&= oppositeSide(this.side);
    this.#halves.confirmHalfTime();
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
