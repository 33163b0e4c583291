import { clamp } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS, GRAVITY } from "../../../core/soccer/physics.js";
import type { JointAngles, RobotLink, RobotModel } from "../../../core/soccer/robot.js";
import { type BodyPoses, forwardKinematics } from "../../../world/kinematics.js";
import { type BodyReadings, BodySensors } from "../../../simulation/physics/body-sensors.js";
import { stanceOf } from "./stance.js";

/** A practice robot's motors and pose. It stands on its spot, and drops straight down if it is put above it. */
export class RobotBody {
  /** Degrees, by perceptor name. */
  readonly joints: Record<string, number> = {};
  /** Every part after the last step. */
  poses: BodyPoses<"global">;

  /** deg/s. */
  readonly #speeds = new Map<RobotLink, number>();
  #sensors: BodySensors;
  #stance: Pose<"global", "torso">;
  /** Upright. Its height is that of the robot's lowest point. */
  #spot = Pose.fromHeading<"global", "global">([0, 0, 0], 0);
  /** m/s. */
  #fallSpeed = 0;
  #wasMoved = false;

  constructor(readonly model: RobotModel) {
    this.#stance = stanceOf(model, this.joints);
    this.poses = forwardKinematics(model, this.joints, this.#stance);
    this.#sensors = new BodySensors(model, this.poses, true);
  }

  /** Runs a motor at `speed` deg/s, within its limit, until it gets another. */
  setSpeed(link: RobotLink, speed: number): void {
    this.#speeds.set(link, clamp(speed, -link.maxSpeed, link.maxSpeed));
  }

  /** Teleports the torso, at rest. A place that is too low to stand at is raised. */
  moveTo(position: Vector3D<"global">, heading = this.#spot.heading + this.#stance.heading): void {
    const turn = Pose.fromHeading([0, 0, 0], heading - this.#stance.heading);
    const { x, y, z } = position.minus(turn.toParent(this.#stance.position));
    this.#spot = new Pose(Vector3D.cartesian(x, y, Math.max(0, z)), turn.orientation);
    this.#fallSpeed = 0;
    this.#wasMoved = true;
  }

  /** Teleports the joints too, stops their motors and clears the sensors. One that is left out is 0. */
  pose(joints: JointAngles, position: Vector3D<"global">, heading: number): void {
    for (const { joint, minAngle, maxAngle } of this.model.links)
      this.joints[joint] = clamp(joints[joint] ?? 0, minAngle, maxAngle);
    this.#speeds.clear();
    this.#stance = stanceOf(this.model, this.joints);
    this.moveTo(position, heading);
    this.poses = forwardKinematics(this.model, this.joints, this.#spot.compose(this.#stance));
    this.#sensors = new BodySensors(this.model, this.poses, true);
  }

  /** Moves on by one cycle, and returns what the robot feels. */
  step(): BodyReadings {
    if (this.#turnJoints()) this.#stance = stanceOf(this.model, this.joints);
    if (!this.#wasMoved) this.#fall();
    this.poses = forwardKinematics(this.model, this.joints, this.#spot.compose(this.#stance));
    const readings = this.#sensors.read(this.poses, this.#wasMoved);
    this.#wasMoved = false;
    return readings;
  }

  #turnJoints(): boolean {
    let hasTurned = false;
    for (const [{ joint, minAngle, maxAngle }, speed] of this.#speeds) {
      const before = this.joints[joint] ?? 0;
      this.joints[joint] = clamp(before + speed * CYCLE_SECONDS, minAngle, maxAngle);
      hasTurned ||= this.joints[joint] !== before;
    }
    return hasTurned;
  }

  #fall(): void {
    const { x, y, z } = this.#spot.position;
    if (z === 0) return;
    this.#fallSpeed += GRAVITY * CYCLE_SECONDS;
    const height = Math.max(0, z - this.#fallSpeed * CYCLE_SECONDS);
    this.#spot = new Pose(Vector3D.cartesian(x, y, height), this.#spot.orientation);
  }
}
