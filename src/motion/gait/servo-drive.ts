import { clamp } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS, GRAVITY } from "../../core/soccer/physics.js";
import { massOf, type RobotLink } from "../../core/soccer/robot.js";
import type { BodyPoses } from "../../world/kinematics.js";
import type { MotionAgent } from "../skill.js";
import type { FullGaitParameters } from "./parameters.js";
import type { Physique } from "./physique.js";
import type { Stepper } from "./stepper.js";
import type { Tilt } from "./tilt.js";

const LEG_JOINTS = 6;
const FIRST_ANKLE_JOINT = 4;
/** The server integrates explicitly, so a joint that moves little inertia rattles above this damping, in N·m·s/rad. */
const LIGHT_JOINT_KD = 3;
/** Commands are rounded to about a joint's friction, since writing out long numbers would cost more than the gait. */
const STEPS = { perDegree: 50, perNewtonMetre: 10 };

/** Drives servo motors along a trajectory. With its speed and static torque fed forward, the gains only fix errors. */
export class ServoDrive {
  readonly #links: RobotLink[];
  readonly #axes: Vector3D<"part">[];
  readonly #gains: { kp: number; kd: number }[];
  readonly #torques: Float64Array;
  readonly #weight: number;

  constructor(
    private readonly agent: MotionAgent,
    private readonly physique: Physique,
    { legKp, legKd, hipStiffness, ankleKp, ankleKd }: FullGaitParameters,
    upperBodyGains: { kp: number; kd: number },
  ) {
    const { robot } = agent;
    this.#links = physique.joints.map((joint) => robot.joints.get(joint)!);
    this.#axes = this.#links.map(({ axis }) => Vector3D.from(axis));
    this.#gains = this.#links.map(({ axis, part }, k) => {
      if (k >= 2 * LEG_JOINTS && part !== "waist") return upperBodyGains;
      if (k % LEG_JOINTS >= FIRST_ANKLE_JOINT && part !== "waist") return { kp: ankleKp, kd: ankleKd };
      if (k % LEG_JOINTS === 0 && part !== "waist") return { kp: Math.round(hipStiffness * legKp), kd: legKd };
      return { kp: legKp, kd: axis[2] === 1 ? Math.min(legKd, LIGHT_JOINT_KD) : legKd };
    });
    this.#torques = new Float64Array(this.#links.length);
    this.#weight = GRAVITY * massOf(robot);
  }

  /** Commands the move from the angles `from` to the angles `to` within a cycle, in degrees. */
  drive(from: Float64Array, to: Float64Array, stepper: Stepper, parts: BodyPoses<"torso">, tilt: Tilt): void {
    this.#findTorques(stepper, parts, tilt);
    for (let k = 0; k < to.length; k++) {
      const { joint, minAngle, maxAngle } = this.#links[k]!;
      const { kp, kd } = this.#gains[k]!;
      const start = clamp(from[k]!, minAngle, maxAngle);
      const end = clamp(to[k]!, minAngle, maxAngle);
      // The command holds for the whole cycle, so its angle is that of the cycle's middle.
      const angle = Math.round(((start + end) / 2) * STEPS.perDegree) / STEPS.perDegree;
      const speed = Math.round((end - start) / CYCLE_SECONDS);
      const torque = Math.round(this.#torques[k]! * STEPS.perNewtonMetre) / STEPS.perNewtonMetre;
      this.agent.setMotor(joint, { angle, speed, kp, kd, torque });
    }
  }

  /** Each leg joint holds the links below it against gravity, and its foot's share of the ground's force. */
  #findTorques({ feet, zmp, leftLoad }: Stepper, parts: BodyPoses<"torso">, tilt: Tilt): void {
    const { height, ankleHeight, legs } = this.physique;
    const gravity = tilt.toTorso(0, 0, -GRAVITY);
    // The ground pushes from the ZMP toward the centre of mass.
    const push = tilt.toTorso(-zmp.x / (height + ankleHeight), -zmp.y / (height + ankleHeight), 1);
    const shiftX = zmp.x - leftLoad * feet[0].x - (1 - leftLoad) * feet[1].x;
    const shiftY = zmp.y - leftLoad * feet[0].y - (1 - leftLoad) * feet[1].y;
    const halfWidth = this.agent.robot.sole.width / 2;
    const ankleToPressure = tilt.toTorso(shiftX, clamp(shiftY, -halfWidth, halfWidth), -ankleHeight);

    for (let leg = 0; leg < 2; leg++) {
      const ankle = (leg === 0 ? parts.lfoot : parts.rfoot).toParent(legs[leg]!.ankleOnFoot);
      let force = push.times(this.#weight * (leg === 0 ? leftLoad : 1 - leftLoad));
      let moment = ankle.plus(ankleToPressure).cross(force);
      for (let k = (leg + 1) * LEG_JOINTS - 1; k >= leg * LEG_JOINTS; k--) {
        const link = this.#links[k]!;
        const pose = parts[link.part as "lfoot"];
        const weight = gravity.times(link.mass);
        force = force.plus(weight);
        moment = moment.plus(pose.toParent(link.centreOfMass).cross(weight));
        const aboutHinge = moment.minus(pose.position.cross(force));
        this.#torques[k] = -pose.directionToParent(this.#axes[k]!).dot(aboutHinge);
      }
    }
  }
}
