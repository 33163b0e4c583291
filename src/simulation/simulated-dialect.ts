import type { Pose } from "../core/geometry/pose.js";
import type { HeardMessage } from "../perception/parsed-data.js";
import type { Field } from "../servers/field.js";
import type { PlayMode } from "../core/soccer/play-mode.js";
import type { JointAngles, RobotModel } from "../core/soccer/robot.js";
import type { Side } from "../core/soccer/side.js";
import type { ServerEngines } from "./engines.js";
import type { Greeting } from "./greeting.js";
import type { BodyReadings } from "./physics/body-sensors.js";
import type { Camera } from "./vision/camera.js";
import type { SeededRandom } from "./vision/seeded-random.js";

/** All that a percept can tell a robot. Each server sends a part of it. Times are in seconds and angles in degrees. */
export interface PerceptContent {
  readonly time: number;
  readonly game: { readonly time: number; readonly playMode: PlayMode; readonly score: Record<Side, number> };
  readonly teamNames: Readonly<Partial<Record<Side, string>>>;
  /** The one-time acknowledgement of `init`. */
  readonly notice: { readonly side: Side; readonly unum: number } | undefined;
  readonly heard: readonly Required<Omit<HeardMessage, "bytes">>[];
  readonly model: RobotModel;
  readonly torso: Pose<"global", "torso">;
  readonly joints: JointAngles;
  /** deg/s. */
  readonly jointSpeeds: JointAngles;
  readonly readings: BodyReadings;
  /** The `(See ...)`, or empty. */
  readonly see: string;
}

/** All that differs between the servers when the SDK plays their part, beyond their `Dialect`. */
export interface SimulatedDialect {
  /** Every this many percepts has a `See`, unless the server is set otherwise. */
  readonly visionPeriod: number;
  /** Whether the accelerometer's reading belongs to the cycle before. */
  readonly isAccelerometerLate: boolean;
  readonly armsAtSides: JointAngles;
  /** Of a lying robot's torso, in metres. `undefined` if it rests on its lowest point, like a standing one. */
  readonly lyingHeight: number | undefined;
  readonly greeting: Greeting;
  /** Loads what runs the whole server. */
  loadEngines(): Promise<ServerEngines>;
  /** Without `random` its vision is exact. */
  createCamera(robot: RobotModel, field: Field, random: SeededRandom | undefined): Camera;
  /** A whole percept, with the server's order and spacing. */
  perceptText(content: PerceptContent): string;
}
