import { Vector3D } from "../../../core/geometry/vector.js";
import type { Field } from "../../field.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { PlayerIdentity } from "../../../simulation/truth.js";
import { SimsparkCamera } from "../simulation/camera.js";
import type { SeededRandom } from "../../../simulation/vision/seeded-random.js";
import { Hearing } from "./hearing.js";
import { RobotBody } from "./robot-body.js";

/** Where a robot is until `init` is accepted. It drops from there. */
const OFF_STAGE = Vector3D.cartesian<"global">(0, 0, 10);

/** One agent's robot in the practice server. */
export class Robot {
  readonly body: RobotBody;
  readonly camera: SimsparkCamera;
  readonly hearing = new Hearing();
  /** Set once `init` is accepted. Until then nobody sees or hears it. */
  identity: PlayerIdentity | undefined;
  /** Whether the next percept acknowledges `init`. */
  owesNotice = false;
  /** What it says in this cycle. */
  speech: string | undefined;
  /** The latest percept, and how many were built. */
  percept: string | undefined;
  perceptCount = 0;

  /** `random` gives its camera's and its beams' noise. */
  constructor(
    model: RobotModel,
    field: Field,
    readonly random: SeededRandom | undefined,
  ) {
    this.body = new RobotBody(model);
    this.body.moveTo(OFF_STAGE, 90);
    this.camera = new SimsparkCamera(field, random);
  }
}
