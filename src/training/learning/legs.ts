import type { Agent } from "../../agent/connect/agent.js";
import { clamp, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { UP } from "../../core/geometry/vector.js";
import type { JointAngles, JointName, RobotModel } from "../../core/soccer/robot.js";
import { LegKinematics } from "../../motion/leg-kinematics.js";
import type { Transition } from "./task.js";

// Trained networks depend on every number in this file, so it takes none from the tuned gait.

/** Six joints in each leg, from the left hip down and then the right. */
export const LEG_JOINTS = ["l", "r"].flatMap((side) => [1, 2, 3, 4, 5, 6].map((k) => `${side}lj${k}` as JointName));

/** The hips' height in the stance, as a share of the straight leg's. */
const EXTENSION = 0.95;
const HANGING_ARMS = { speed: { laj1: -90, raj1: -90, laj2: 15, raj2: -15 }, servo: { laj2: -75, raj2: 75 } };
/** Multiples of a servo's standing gains. */
const GAINS = { kp: 2, kd: 3 };
/** Brings speeds in rad/s to the size of the other inputs. */
const SPEED_SCALE = { joint: 0.1, torso: 0.25 };

/** Knees slightly bent and arms down. */
export function stanceOf(robot: RobotModel): JointAngles {
  const legs = (["left", "right"] as const).flatMap((side) => {
    const leg = new LegKinematics(robot, side);
    const angles = leg.solve({ x: leg.hip.x - 0.03 * leg.length, y: leg.hip.y, z: leg.hip.z - EXTENSION * leg.length });
    return leg.joints.map((joint, k) => [joint, angles[k]!] as const);
  });
  const straight = robot.links
    .filter(({ part }) => part !== "neck" && part !== "head")
    .map(({ joint }) => [joint, 0] as const);
  return { ...Object.fromEntries([...straight, ...legs]), ...HANGING_ARMS[robot.motor.kind] };
}

/** What the shipped tasks share: a network feels the legs and the torso, and moves the legs about the stance. */
export class Legs {
  readonly #stance: JointAngles;

  /** An action of 1 is `degrees` from the stance. */
  constructor(
    private readonly agent: Agent,
    private readonly degrees: number,
  ) {
    this.#stance = stanceOf(agent.robot);
  }

  start(): void {
    this.agent.setJointTargets(this.#stance);
  }

  /** 42 numbers: the joints' angles and speeds, the torso's turn rate, which way is up, and the last action. */
  observe(lastAction: Float32Array): number[] {
    const { jointAngles, jointSpeeds, angularVelocity, up } = this.agent.world.body;
    const values: number[] = [];
    for (const joint of LEG_JOINTS) {
      values.push((jointAngles[joint]! - this.#stance[joint]!) * RADIANS_PER_DEGREE);
      values.push(jointSpeeds[joint]! * RADIANS_PER_DEGREE * SPEED_SCALE.joint);
    }
    values.push(
      ...angularVelocity.times(RADIANS_PER_DEGREE * SPEED_SCALE.torso).toArray(),
      ...(up?.toArray() ?? [0, 0, 0]),
    );
    for (const value of lastAction) values.push(clamp(value, -1, 1));
    return values;
  }

  act(action: Float32Array): void {
    const { agent } = this;
    const { motor, joints } = agent.robot;
    for (const [k, joint] of LEG_JOINTS.entries()) {
      const { minAngle, maxAngle } = joints.get(joint)!;
      const angle = clamp(this.#stance[joint]! + this.degrees * clamp(action[k]!, -1, 1), minAngle, maxAngle);
      if (motor.kind === "speed") agent.setJointTarget(joint, angle);
      else agent.setMotor(joint, { angle, kp: GAINS.kp * motor.kp, kd: GAINS.kd * motor.kd });
    }
  }
}

/** The costs of a leaning torso, of an action that jumps, and of a fall. */
export const LEG_COSTS = {
  tilt: ({ self }: Transition<unknown>): number => self.torso.directionToParent(UP).z - 1,
  jerk: ({ action, lastAction }: Transition<unknown>): number =>
    (-0.1 * action.reduce((sum, value, k) => sum + (value - lastAction[k]!) ** 2, 0)) / action.length,
  fall: ({ status }: Transition<unknown>): number => (status === "failed" ? -10 : 0),
};
