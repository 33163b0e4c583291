import type { Pose } from "../../../core/geometry/pose.js";
import { conjugate, multiply } from "../../../core/geometry/quaternion.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { type BodyPartName, type JointAngles, massOf, type RobotModel } from "../../../core/soccer/robot.js";
import { chainOf, TORSO_ITSELF } from "../../../world/kinematics.js";
import { LARGEST_READING, NECK_JOINTS } from "./nao-body.js";
import { UNKNOWN_BEND } from "./tuning.js";
import { ERROR_REDUCTION, YieldingHinge } from "./yielding-hinge.js";

/** Every body part's pose in the torso frame, with joints that yield as the server's do. */
export class Skeleton {
  /** The last known angle of each link's joint in degrees, or `NaN` if it was never reported. */
  readonly angles: number[];
  /** The speed of each link's joint in deg/s, and the pose of its part. */
  readonly speeds: number[];
  readonly poses: Pose<"torso", never>[];
  /** Whether the newest percept had every angle. */
  isComplete = false;
  /** Whether it lacked a neck angle that was reported before. */
  isNeckMissing = false;
  /** How far the bends may be off because cycles were missed, in radians. */
  unknownBend = UNKNOWN_BEND;
  /** In metres. */
  centreOfMass: Vector3D<"torso"> = TORSO_ITSELF.position;
  readonly mass: number;

  readonly #cyclesSinceAngle: number[];
  readonly #hinges: YieldingHinge[];
  readonly #neck: YieldingHinge[];
  readonly #parents: readonly number[];
  readonly #places: ReadonlyMap<BodyPartName, number>;

  constructor(readonly model: RobotModel) {
    const { links } = model;
    this.angles = links.map(() => NaN);
    this.speeds = links.map(() => 0);
    this.#cyclesSinceAngle = links.map(() => 0);
    this.mass = massOf(model);
    this.#hinges = links.map((link) => new YieldingHinge(link));
    this.#neck = NECK_JOINTS.map((name) => this.#hinges[links.findIndex(({ joint }) => joint === name)]!);
    this.#places = new Map(links.map((link, k) => [link.part, k]));
    this.#parents = chainOf(model).parents;
    this.poses = links.map(() => TORSO_ITSELF as Pose<"torso", never>);
  }

  get head(): Pose<"torso", "camera"> {
    return this.poseOf("head")!;
  }

  /** The turn from a rigid neck's head to that of one that yields in full, in radians in the torso frame. */
  get neckBend(): Vector3D<"torso"> {
    const headAt = (share: number): Pose =>
      this.#neck.reduce<Pose>((parent, hinge) => hinge.poseOn(parent, share), TORSO_ITSELF);
    const [, x, y, z] = multiply(headAt(1).orientation, conjugate(headAt(0).orientation));
    return Vector3D.cartesian(2 * x, 2 * y, 2 * z);
  }

  /** `undefined` for a part that this robot type lacks. */
  poseOf(part: BodyPartName): Pose<"torso", never> | undefined {
    return this.poses[this.#places.get(part) ?? this.poses.length];
  }

  /**
   * Takes a percept's angles. `turn` is the torso's turn since the percept before, in radians, or `undefined` if that
   * was not the cycle before or its gyro is missing. `share` is how much this server's joints yield, 0 to 1.
   */
  update(joints: JointAngles, cycles: number, turn: Vector3D<"torso"> | undefined, share: number): void {
    const { links } = this.model;
    const { angles } = this;
    let momentX = 0;
    let momentY = 0;
    let momentZ = 0;
    this.isComplete = true;
    this.isNeckMissing = false;
    for (let k = 0; k < links.length; k++) {
      const link = links[k]!;
      const hinge = this.#hinges[k]!;
      const reported = joints[link.joint];
      const isKnown = !Number.isNaN(angles[k]);
      const elapsed = (this.#cyclesSinceAngle[k]! += cycles);
      if (reported !== undefined && Math.abs(reported) <= LARGEST_READING.angle) {
        if (isKnown && elapsed > 0) this.speeds[k] = (reported - angles[k]!) / (elapsed * CYCLE_SECONDS);
        this.#cyclesSinceAngle[k] = 0;
        angles[k] = reported;
      } else {
        this.isComplete = false;
        this.isNeckMissing ||= isKnown && this.#neck.includes(hinge);
      }
      const parent = this.#parents[k]!;
      if (turn && isKnown) hinge.step(parent < 0 ? turn : this.#hinges[parent]!.turn, angles[k]!);
      else hinge.reset(angles[k]! || 0);
      const pose = (this.poses[k] = hinge.poseOn(parent < 0 ? TORSO_ITSELF : this.poses[parent]!, share));
      momentX += link.mass * pose.position.x;
      momentY += link.mass * pose.position.y;
      momentZ += link.mass * pose.position.z;
    }
    this.centreOfMass = Vector3D.cartesian(momentX / this.mass, momentY / this.mass, momentZ / this.mass);
    this.unknownBend = turn && this.isComplete ? (1 - ERROR_REDUCTION) * this.unknownBend : UNKNOWN_BEND;
  }
}
