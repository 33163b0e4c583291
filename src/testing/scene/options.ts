import type { Triple, Vector3D } from "../../core/geometry/vector.js";
import type { FieldOption } from "../../servers/field.js";
import type { PlayMode } from "../../core/soccer/play-mode.js";
import type { JointName, RobotType } from "../../core/soccer/robot.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";
import type { NoiseOption } from "../../simulation/vision/schemas.js";

/**
 * A place in metres in the global frame. `[x, y]` puts the robot or ball on the ground there.
 *
 * @category Vision tests
 */
export type ScenePlace = readonly [x: number, y: number] | Triple | Vector3D<"global">;

/**
 * A robot in a scene. Angles are in degrees.
 *
 * @category Vision tests
 */
export interface ScenePlayer {
  /** The torso's centre. */
  at: ScenePlace;
  /** Default: left for the agent, and the agent's opponents for all others. */
  side?: Side;
  /** Default 1. */
  unum?: number;
  /** Default 0, or on the MuJoCo server `"T1"`. */
  robotType?: RobotType;
  /** Counter-clockwise from global +x. A lying robot has fallen from this heading. Default 0. */
  heading?: number;
  /** Default `standing`. A lying robot has its arms at its sides. */
  posture?: "standing" | "on-front" | "on-back";
  /** The torso's lean, positive forward. Default 0. */
  pitch?: number;
  /** The torso's lean, positive to the right. Default 0. */
  roll?: number;
  /** The neck: `pan` is `hj1`, positive left. `tilt` is positive up: `hj2` on a Nao, and minus `hj2` on a T1 or K1. */
  head?: { pan?: number; tilt?: number };
  /** Joint angles. One that is left out is 0: legs straight, and arms forward (Nao) or sideways (T1, K1). */
  joints?: { readonly [Name in JointName]?: number };
}

/**
 * The ball in a scene: a place, or a place and a velocity in m/s in the global frame.
 *
 * @category Vision tests
 */
export type SceneBall = ScenePlace | { at: ScenePlace; velocity?: ScenePlace };

/**
 * The options of {@link buildScene}.
 *
 * @category Vision tests
 */
export interface SceneOptions {
  /** Whose percept to simulate. Default `"simspark"`. */
  server?: ServerName;
  /** The agent whose percept it is. */
  self: ScenePlayer;
  /** Default: no ball. */
  ball?: SceneBall;
  /** The other robots. Default: none. */
  players?: readonly ScenePlayer[];
  /** Default: `Blue` on the left and `Red` on the right. */
  teamNames?: { left?: string; right?: string };
  /** Default `PlayOn`. */
  playMode?: PlayMode;
  /** Both clocks in the first message, in seconds. Default 0. */
  time?: number;
  /** Default: the server's standard field. */
  field?: FieldOption;
  /** Default `false`. */
  noise?: NoiseOption;
}

/**
 * A value, or a function that gives it for each time, in seconds since the sequence began.
 *
 * @category Vision tests
 */
export type OverTime<Value> = Value | ((seconds: number) => Value);

/**
 * The options of {@link buildSequence}.
 *
 * @category Vision tests
 */
export interface SequenceOptions extends Omit<SceneOptions, "self" | "ball" | "players" | "playMode"> {
  /** Seconds from the first message to the last, at most 120. */
  duration: number;
  /** Every this many messages has a `See`, starting with the first. Default 3, or on the MuJoCo server 2. */
  visionPeriod?: number;
  /** The agent. A step of over 0.2 m or 30° in one cycle is a teleport, which its sensors do not feel as motion. */
  self: OverTime<ScenePlayer>;
  /** A ball given once rolls, flies and bounces from there. A function moves it by itself. */
  ball?: SceneBall | ((seconds: number) => SceneBall | undefined);
  /** The other robots. Default: none. */
  players?: OverTime<readonly ScenePlayer[]>;
  /** Default `PlayOn`. */
  playMode?: OverTime<PlayMode>;
}
