import type { FieldDimensions } from "../servers/field.js";
import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import type { Phase } from "../core/soccer/play-mode.js";
import type { BallEstimate } from "./ball/ball-estimate.js";
import type { RelativeBall } from "./ball/relative-ball.js";
import { type AreaShape, KeepOutArea } from "./keep-out-area.js";
import type { Place } from "./place.js";
import type { PlayerEstimate } from "./players/player-estimate.js";
import type { SelfEstimate } from "./self-estimate.js";

/** The estimates that some rules depend on. Each is built when it is first read, so read as few as will do. */
export interface Surroundings {
  readonly self: SelfEstimate | undefined;
  readonly ball: BallEstimate | undefined;
  readonly relativeBall: RelativeBall | undefined;
  readonly players: readonly PlayerEstimate[];
}

/** A play mode from our side. `isOurs` is `undefined` for one that names no side, and while our side is unknown. */
export interface Mode {
  readonly phase: Phase;
  readonly isOurs: boolean | undefined;
}

/** The state of play, in seconds and in the team frame. */
export interface Situation extends Mode {
  /** `undefined` if the agent did not see this mode begin. */
  readonly previous: Mode | undefined;
  /** How long the agent has seen this mode. Without {@link previous} it may be older. */
  readonly seconds: number;
  /** Where the referee has put the ball for this restart, or is about to. */
  readonly restartSpot: Place | undefined;
  /** The agent's part, if this is a shoot-out. */
  readonly shootOut: "kicker" | "keeper" | undefined;
  readonly world: Surroundings;
}

/** Players may go anywhere. */
export const NOWHERE = new KeepOutArea([]);

/** How far a half reaches past the lines, in metres. */
const BEYOND_LINES = 10;

/** Seconds: until a restart that is not taken ends, and from a goal to the kick-off. */
export const RESTART_SECONDS = 15;
const GOAL_SECONDS = 3;

/** The restarts during play. */
export const SET_PIECES: readonly Phase[] = ["kickIn", "cornerKick", "goalKick", "freeKick", "directFreeKick"];

/** What every referee lets a player do. A server adds its own rules. Each answer is `undefined` where it cannot be known. */
export abstract class PlayRules {
  /** Seconds after which the referee ends each mode that has a limit. */
  readonly modeSeconds: Partial<Record<Phase, number>> = {
    ...Object.fromEntries(SET_PIECES.map((phase) => [phase, RESTART_SECONDS])),
    kickOff: RESTART_SECONDS,
    goal: GOAL_SECONDS,
  };
  /** The opponent's half: by itself, without the centre circle for our kick-off, and with it for theirs. */
  protected readonly kickOff: Readonly<Record<"half" | "ours" | "theirs", KeepOutArea>>;
  /** A beam within this many cycles of the kick-off after a goal may be obeyed too late. */
  protected abstract readonly beamMarginCycles: number;
  readonly #atTheirGoalKick: KeepOutArea;

  /** @param goalKickArea - The box at a goal that opponents must leave for a goal kick, in metres. */
  constructor(
    protected readonly size: FieldDimensions,
    goalKickArea: { length: number; width: number },
  ) {
    const half: AreaShape = { ...everywhere(size), minX: 0 };
    const circle = { kind: "circle", x: 0, y: 0, radius: size.ringRadius } as const;
    this.kickOff = {
      half: new KeepOutArea([half]),
      ours: new KeepOutArea([half], circle),
      theirs: new KeepOutArea([half, circle]),
    };
    this.#atTheirGoalKick = atTheirGoal(size, goalKickArea.length, goalKickArea.width);
  }

  /** Whether the taker of such a restart must leave the next touch to another, with these others known. */
  abstract forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined;
  abstract canPass(situation: Situation): boolean | undefined;
  abstract passScoreWait(situation: Situation): number | undefined;
  protected abstract atOurKickOff(situation: Situation): KeepOutArea;

  canBeam({ phase, seconds }: Situation): boolean {
    const latest = GOAL_SECONDS - this.beamMarginCycles * CYCLE_SECONDS;
    return phase === "beforeKickOff" || (phase === "goal" && seconds < latest);
  }

  /** By the play mode alone. */
  mayTouchBall({ phase, isOurs }: Situation): boolean | undefined {
    if (phase === "playOn") return true;
    if (phase === "kickOff" || SET_PIECES.includes(phase)) return isOurs;
    return phase === "beforeKickOff" || phase === "goal" || phase === "gameOver" ? false : undefined;
  }

  keepOut(situation: Situation): KeepOutArea | undefined {
    const { phase, restartSpot } = situation;
    switch (phase) {
      case "playOn":
      case "gameOver":
        return NOWHERE;
      case "beforeKickOff":
        return this.kickOff.half;
      case "kickOff":
        return byOwner(situation, this.atOurKickOff(situation), this.kickOff.theirs);
      case "goal":
        return byOwner(situation, this.kickOff.theirs, this.atOurKickOff(situation));
      case "goalKick":
        return byOwner(situation, NOWHERE, this.#atTheirGoalKick);
      default:
        return SET_PIECES.includes(phase)
          ? byOwner(situation, NOWHERE, around(restartSpot, this.size.ringRadius))
          : undefined;
    }
  }
}

function everywhere({ length, width }: FieldDimensions): AreaShape & { kind: "rectangle" } {
  const [maxX, maxY] = [length / 2 + BEYOND_LINES, width / 2 + BEYOND_LINES];
  return { kind: "rectangle", minX: -maxX, maxX, minY: -maxY, maxY };
}

/** The ground within `radius` metres of a place, if that is known. */
export function around(place: Place | undefined, radius: number): KeepOutArea | undefined {
  return place && new KeepOutArea([{ kind: "circle", x: place.x, y: place.y, radius }]);
}

/** A box that stands on the opponent's goal line. Metres. */
function atTheirGoal({ length }: FieldDimensions, depth: number, width: number): KeepOutArea {
  const maxX = length / 2;
  return new KeepOutArea([{ kind: "rectangle", minX: maxX - depth, maxX, minY: -width / 2, maxY: width / 2 }]);
}

/** All but a box that stands on the own goal line. Metres. */
export function awayFromOurGoal(size: FieldDimensions, depth: number, width: number): KeepOutArea {
  const all = everywhere(size);
  return new KeepOutArea([
    { ...all, minX: depth - size.length / 2 },
    { ...all, minY: width / 2 },
    { ...all, maxY: -width / 2 },
  ]);
}

/** One of two answers, by whose mode it is. */
export function byOwner<T>({ isOurs }: Mode, ours: T, theirs: T): T | undefined {
  return isOurs === undefined ? undefined : isOurs ? ours : theirs;
}

/** Whether the mode has lasted `seconds`. */
export function hasLasted(situation: Situation, seconds: number): boolean | undefined {
  return situation.seconds >= seconds || (situation.previous && false);
}

/** Along the ground, in metres. */
export function groundDistance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
