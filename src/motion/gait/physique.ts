import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { JointAngles, JointName, RobotModel, RobotType } from "../../core/soccer/robot.js";
import { type BodyPoses, centreOfMass, forwardKinematics } from "../../world/kinematics.js";
import { LegKinematics } from "../leg-kinematics.js";
import type { GaitParameters } from "./parameters.js";
import { Tilt } from "./tilt.js";

export type Pair<T> = readonly [left: T, right: T];

/** Degrees. Arms hang clear of the thighs, and the T1's so close that the referee calls no hand ball. */
const NAO = { laj1: -90, laj2: 20, laj3: -90, laj4: -45, raj1: -90, raj2: -20, raj3: 90, raj4: 45 };
const BOOSTER = { laj1: 10, laj2: -77, laj3: 0, laj4: -40, raj1: 10, raj2: 77, raj3: 0, raj4: 40 };
const UPPER_BODY: Record<RobotType, JointAngles> = { 0: NAO, 1: NAO, 2: NAO, 3: NAO, 4: NAO, T1: BOOSTER, K1: BOOSTER };

/**
 * What the gait needs to know of a robot's body. Its mass is taken as three points, one fixed in the torso and one at
 * each ankle, which match the true centre of mass in the stance and move as it does with the feet.
 */
export class Physique {
  readonly legs: Pair<LegKinematics>;
  /** Every joint that the gait drives: the left leg's, the right leg's, and then the others but for the head's. */
  readonly joints: readonly JointName[];
  /** Their angles in the stance, in degrees. */
  readonly stance: readonly number[];
  /** Of the centre of mass over the ankles in the stance, and of the ankles over the ground, in metres. */
  readonly height: number;
  readonly ankleHeight: number;

  /** The share of the mass that is at each ankle, and the torso's point times its share. */
  readonly #footShare: number;
  readonly #torsoMoment: Vector3D<"torso">;

  constructor(
    private readonly robot: RobotModel,
    parameters: GaitParameters,
  ) {
    this.legs = [new LegKinematics(robot, "left"), new LegKinematics(robot, "right")];
    const [left, right] = this.legs;
    const others = robot.links.map(({ joint }) => joint).filter((joint) => !/^(h|.lj[1-6])/.test(joint));
    this.joints = [...left.joints, ...right.joints, ...others];
    this.ankleHeight = left.ankleOnFoot.z - robot.sole.centre.z;

    const upperBody = UPPER_BODY[robot.type];
    const tilt = new Tilt();
    tilt.set(0, parameters.lean * RADIANS_PER_DEGREE);
    const standOn = (x: number): { angles: number[]; ankles: Vector3D<"torso">; centre: Vector3D<"torso"> } => {
      const ankles = [1, -1].map((side) =>
        Vector3D.cartesian<"torso">(left.hip.x, 0, left.hip.z).plus(
          tilt.toTorso(x, (side * parameters.stanceWidth) / 2, -parameters.extension * left.length),
        ),
      );
      const angles = [
        ...this.legs.flatMap((leg, k) => leg.solve({ ...ankles[k]!.toJSON(), pitch: -parameters.lean })),
        ...others.map((joint) => upperBody[joint] ?? 0),
      ];
      return { angles, ankles: ankles[0]!.plus(ankles[1]!), centre: centreOfMass(robot, this.partsAt(angles)) };
    };
    const step = 0.1 * left.length;
    const { angles, ankles, centre } = standOn(0);
    this.#footShare = tilt.toLevel(standOn(step).centre.minus(centre)).x / (2 * step);
    this.#torsoMoment = centre.minus(ankles.times(this.#footShare));
    this.stance = angles;
    this.height = tilt.toLevel(centre.minus(ankles.times(0.5))).z;
  }

  /** The body's parts while the {@link joints} have these angles in degrees. */
  partsAt(angles: readonly number[]): BodyPoses<"torso"> {
    return forwardKinematics(this.robot, Object.fromEntries(this.joints.map((joint, k) => [joint, angles[k]])));
  }

  /** Both ankles from the centre of mass, in the torso frame. */
  anklesOf(parts: BodyPoses<"torso">): Pair<Vector3D<"torso">> {
    const left = parts.lfoot.toParent(this.legs[0].ankleOnFoot);
    const right = parts.rfoot.toParent(this.legs[1].ankleOnFoot);
    const centre = this.#torsoMoment.plus(left.plus(right).times(this.#footShare));
    return [left.minus(centre), right.minus(centre)];
  }

  /** The centre of mass in the torso frame, while the ankles are at these offsets from it. */
  centreFor(left: Vector3D<"torso">, right: Vector3D<"torso">): Vector3D<"torso"> {
    return this.#torsoMoment.plus(left.plus(right).times(this.#footShare)).times(1 / (1 - 2 * this.#footShare));
  }
}
