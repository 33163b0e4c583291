import type { Pose } from "../core/geometry/pose.js";
import type { HeardMessage } from "../perception/parsed-data.js";
import type { Field } from "../core/soccer/field.js";
import type { PlayMode } from "../core/soccer/play-mode.js";
import type { JointAngles, RobotModel } from "../core/soccer/robot.js";
import type { Side } from "../core/soccer/side.js";
import type { BodyReadings } from "./physics/body-sensors.js";
import type { Camera } from "./vision/camera.js";
import type { SeededRandom } from "./vision/seeded-random.js";

/** What every server's percept tells a robot. Times are in seconds and angles in degrees. */
export interface PerceptContent {
  readonly time: number;
  readonly game: { readonly time: number; readonly playMode: PlayMode; readonly score: Record<Side, number> };
  readonly model: RobotModel;
  readonly joints: JointAngles;
  readonly readings: Omit<BodyReadings, "forces">;
  /** The `(See ...)`, or empty. */
  readonly see: string;
}

/** What only SimSpark's tells. */
export interface SimsparkContent {
  readonly readings: BodyReadings;
  /** The one-time acknowledgement of `init`. */
  readonly notice: { readonly side: Side; readonly unum: number } | undefined;
  readonly heard: readonly Required<Omit<HeardMessage, "bytes">>[];
}

/** What only the MuJoCo server's tells. */
export interface MujocoContent {
  readonly teamNames: Readonly<Partial<Record<Side, string>>>;
  readonly torso: Pose<"global", "torso">;
  /** deg/s. */
  readonly jointSpeeds: JointAngles;
  /** The `(MIC ...)`, if somebody spoke. */
  readonly microphone?: string;
}

/** All that differs between the servers when a scene is turned into percepts, beyond their `Dialect`. */
export interface SimulatedDialect {
  /** Every this many percepts has a `See`, unless the server is set otherwise. */
  readonly visionPeriod: number;
  /** Whether the accelerometer's reading belongs to the cycle before. */
  readonly isAccelerometerLate: boolean;
  readonly armsAtSides: JointAngles;
  /** Of a lying robot's torso, in metres. `undefined` if it rests on its lowest point, like a standing one. */
  readonly lyingHeight: number | undefined;
  /** Without `random` its vision is exact. */
  createCamera(robot: RobotModel, field: Field, random: SeededRandom | undefined): Camera;
  /** A whole percept, with the server's order and spacing. */
  perceptText(content: PerceptContent & SimsparkContent & MujocoContent): string;
}
