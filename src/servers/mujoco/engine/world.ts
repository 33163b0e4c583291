// All of the engine's state, as plain data: a copy of it is a saved game. Radians, metres and seconds, global frame.
import { MUJOCO_BALL } from "../physics.js";
import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { fromAxisAngle, IDENTITY, type Quaternion } from "../../../core/geometry/quaternion.js";
import type { Triple } from "../../../core/geometry/vector.js";
import type { FOUL_TYPES } from "../../../monitor/state/game-state.js";
import { GRAVITY } from "../../../core/soccer/physics.js";
import type { PlayMode } from "../../../core/soccer/play-mode.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import type { Side } from "../../../core/soccer/side.js";
import type { ArenaFoul, PlayerIdentity } from "../../../simulation/truth.js";
import { FIRST_ANGLE, FIRST_SPEED, T1 } from "./t1.js";

/** Enough to tell which player is meant. */
export type PlayerName = Pick<PlayerIdentity, "side" | "unum">;

export const isSame = (a: PlayerName, b: PlayerName | undefined): boolean => a.unum === b?.unum && a.side === b.side;

/** A body before a cycle's last step, which is when the server reads its sensors. It is never changed. */
export interface Sensed {
  readonly qpos: Float64Array;
  readonly qvel: Float64Array;
  /** What an accelerometer at its origin feels. */
  readonly acceleration: Triple;
}

/** The ball or a robot, in MuJoCo's coordinates. */
export interface Body {
  readonly qpos: Float64Array;
  readonly qvel: Float64Array;
  /** The accelerations from which the solver starts. */
  readonly warmStart: Float64Array;
  sensed: Sensed;
  /** The position and quaternion that the referee and monitors see: as sensed, or as placed since. */
  root: ArrayLike<number>;
}

/** A message of `size` bytes. Its volume is at most 1. */
export interface Speech {
  readonly volume: number;
  readonly base64: string;
  readonly size: number;
}

/** One frame of a player's commands. */
export interface Answer {
  /** For each motor command, the link's index and then its `MOTOR_VALUES`. */
  readonly motors: number[];
  /** x, y and degrees. */
  beam?: Triple;
  speech?: Speech;
}

/** Target angle, target speed, kp, kd and extra torque. */
export const MOTOR_VALUES = 5;

export interface Robot extends Body {
  readonly identity: PlayerIdentity;
  readonly motors: Float64Array;
  /** Each with the cycle whose step obeys it. */
  answers: { readonly due: number; readonly answer: Answer }[];
  /** Newtons on the torso, each for so many more steps of the physics. */
  pushes: { readonly force: Triple; steps: number }[];
  /** The parts that touch the ball. */
  touching: BodyPartName[];
  /** The referee's stopwatches, and when the robot entered its goal area. */
  watch: { lying: number; down: number; up: number; inGoalAreaSince?: number };
}

/** A foul. The server punishes `misplaced`, a player where a restart forbids it, but tells nobody of it. */
export interface FoulEvent extends ArenaFoul {
  readonly type: (typeof FOUL_TYPES)[number] | "misplaced";
}

/** What percepts tell of the game. It is replaced, never changed. */
export interface Game {
  readonly time: number;
  readonly playMode: PlayMode;
  readonly score: Readonly<Record<Side, number>>;
  readonly teamNames: Readonly<Partial<Record<Side, string>>>;
}

/** What the referee remembers. */
export interface Notebook {
  /** In game time. */
  modeSince: number;
  /** Who touches the ball, who did before, and the clock when it last changed players. */
  touch: { now?: PlayerName; before?: PlayerName; changedAt?: number };
  /** Who took the restart, and may not touch the ball again. */
  taker?: PlayerName;
  /** The side that cannot score yet, and the spot of its restart. */
  indirect?: { readonly side: Side; readonly x: number; readonly y: number };
  /** Cycles for which each goal area has had too many defenders. */
  crowded: Record<Side, number>;
}

/** A trainer's command. */
export type Order =
  | { readonly kind: "kickOff"; readonly side: Side | undefined }
  | { readonly kind: "dropBall" }
  | { readonly kind: "ball"; readonly at: Triple; readonly velocity: Triple | undefined }
  | { readonly kind: "agent"; readonly team: string; readonly unum: number; readonly at: Triple; readonly orientation: Quaternion }; // prettier-ignore

/** All that one cycle's percepts and truth are made from. It is never changed. */
export interface Moment {
  readonly cycle: number;
  /** Cycles since the last reset, and that episode's seed. */
  readonly age: number;
  readonly seed: number;
  /** The sum of all steps. Its rounding errors show in percepts, as on the server. */
  readonly clock: number;
  readonly game: Game;
  readonly ball: Sensed;
  readonly robots: readonly { identity: PlayerIdentity; sensed: Sensed; speech?: Speech }[];
}

export interface World {
  readonly ball: Body;
  /** The left team and then the right, each in the order of joining. */
  robots: Robot[];
  game: Game;
  notebook: Notebook;
  orders: Order[];
  readonly fouls: FoulEvent[];
  resets: number;
  latest: Moment;
  previous: Moment;
}

export const blankNotebook = (modeSince: number): Notebook => ({
  modeSince,
  touch: {},
  crowded: { left: 0, right: 0 },
});
export const blankWatch = (): Robot["watch"] => ({ lying: 0, down: 0, up: 0 });
export const facing = (degrees: number): Quaternion => fromAxisAngle([0, 0, 1], degrees * RADIANS_PER_DEGREE);

/** A body as it is now, held up against gravity. */
export function senseAtRest({ qpos, qvel }: Pick<Body, "qpos" | "qvel">): Sensed {
  return { qpos: qpos.slice(), qvel: qvel.slice(), acceleration: [0, 0, GRAVITY] };
}

function newBody(joints: number, at: Triple, orientation: Quaternion): Body {
  const [qpos, qvel] = [new Float64Array(FIRST_ANGLE + joints), new Float64Array(FIRST_SPEED + joints)];
  const root = [...at, ...orientation];
  qpos.set(root);
  return { qpos, qvel, warmStart: qvel.slice(), root, sensed: senseAtRest({ qpos, qvel }) };
}

export const newBall = (): Body => newBody(0, [0, 0, MUJOCO_BALL.radius], IDENTITY);

/** Its motors start with gains of 1, as the server's do. */
export function newRobot(identity: PlayerIdentity, x: number, y: number, heading: number): Robot {
  const body = newBody(T1.links.length, [x, y, T1.beamHeight], facing(heading));
  const motors = Float64Array.from(T1.links.flatMap(() => [0, 0, 1, 1, 0]));
  return { ...body, identity, motors, answers: [], pushes: [], touching: [], watch: blankWatch() };
}

/** Teleports a body, with no spin and every joint at 0. */
export function place(body: Body, at: Triple, orientation = IDENTITY, velocity: Triple = [0, 0, 0]): void {
  body.root = [...at, ...orientation];
  body.qpos.fill(0).set(body.root);
  body.qvel.fill(0).set(velocity);
}

/** Stands a robot up there, as a beam does. */
export function dropRobot(robot: Robot, x: number, y: number, heading: number): void {
  place(robot, [x, y, T1.beamHeight], facing(heading));
}
