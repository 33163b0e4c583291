import type { FieldDimensions } from "../servers/field.js";
import type { Phase } from "../core/soccer/play-mode.js";
import type { BallEstimate } from "./ball/ball-estimate.js";
import type { RelativeBall } from "./ball/relative-ball.js";
import { type AreaShape, KeepOutArea } from "./keep-out-area.js";
import type { PlayerEstimate } from "./players/player-estimate.js";
import type { SelfEstimate } from "./self-estimate.js";

/** Metres in the team frame. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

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

/** What one server's referee lets a player do. Each answer is `undefined` where it cannot be known. */
export interface PlayRules {
  /** Seconds after which the referee ends each mode that has a limit. */
  readonly modeSeconds: Readonly<Partial<Record<Phase, number>>>;
  canBeam(situation: Situation): boolean;
  /** By the play mode alone. */
  mayTouchBall(situation: Situation): boolean | undefined;
  /** Whether the taker of such a restart must leave the next touch to another, with these others known. */
  forbidsDoubleTouch(restart: Phase, players: readonly PlayerEstimate[]): boolean | undefined;
  keepOut(situation: Situation): KeepOutArea | undefined;
  canPass(situation: Situation): boolean | undefined;
  passScoreWait(situation: Situation): number | undefined;
}

/** Players may go anywhere. */
export const NOWHERE = new KeepOutArea([]);

/** How far a half reaches past the lines, in metres. */
const BEYOND_LINES = 10;

/** The ground within `radius` metres of a place, if that is known. */
export function around(place: Place | undefined, radius: number): KeepOutArea | undefined {
  return place && new KeepOutArea([{ kind: "circle", x: place.x, y: place.y, radius }]);
}

/** A box that stands on the opponent's goal line. Metres. */
export function atTheirGoal({ length }: FieldDimensions, depth: number, width: number): KeepOutArea {
  const maxX = length / 2;
  return new KeepOutArea([{ kind: "rectangle", minX: maxX - depth, maxX, minY: -width / 2, maxY: width / 2 }]);
}

/** All but a box that stands on the own goal line. Metres. */
export function awayFromOurGoal(size: FieldDimensions, depth: number, width: number): KeepOutArea {
  const [maxX, maxY] = [size.length / 2 + BEYOND_LINES, size.width / 2 + BEYOND_LINES];
  const all = { kind: "rectangle", minX: -maxX, maxX, minY: -maxY, maxY } as const;
  return new KeepOutArea([
    { ...all, minX: depth - size.length / 2 },
    { ...all, minY: width / 2 },
    { ...all, maxY: -width / 2 },
  ]);
}

/** The opponent's half: by itself, with the centre circle for their kick-off, and without it for ours. */
export function kickOffAreas(size: FieldDimensions): Record<"half" | "ours" | "theirs", KeepOutArea> {
  const [maxX, maxY] = [size.length / 2 + BEYOND_LINES, size.width / 2 + BEYOND_LINES];
  const half: AreaShape = { kind: "rectangle", minX: 0, maxX, minY: -maxY, maxY };
  const circle = { kind: "circle", x: 0, y: 0, radius: size.ringRadius } as const;
  return {
    half: new KeepOutArea([half]),
    ours: new KeepOutArea([half], circle),
    theirs: new KeepOutArea([half, circle]),
  };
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
