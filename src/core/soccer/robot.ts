import type { Triple, Vector3D } from "../geometry/vector.js";

/**
 * A robot. On SimSpark it is a Nao variant: 0 is the standard, 1 and 3 have longer limbs, 2 has other ankle motors and
 * 4 has toes. On the MuJoCo server it is Booster's `"T1"` or the smaller `"K1"`.
 *
 * @category Field and robots
 */
export type RobotType = 0 | 1 | 2 | 3 | 4 | "T1" | "K1";

/**
 * A joint, by its perceptor's name: `h` head, `a` arm, `l` leg, after `l` or `r` for the side. Only Nao type 4 has
 * the toe `lj7`, and only the T1 the waist `tj1`.
 *
 * @category Field and robots
 */
export type JointName =
  "hj1" | "hj2" | "tj1" | `${"l" | "r"}${`aj${1 | 2 | 3 | 4}` | `lj${1 | 2 | 3 | 4 | 5 | 6 | 7}`}`;

/**
 * Joint angles in degrees, by perceptor name. A joint that was not reported is absent.
 *
 * @category Field and robots
 */
export type JointAngles = { readonly [Name in JointName]?: number } & { readonly [name: string]: number | undefined };

/**
 * A part of a robot's body, after `l` or `r` for the side. Only Nao type 4 has toes, and only the T1 a waist.
 *
 * @category Field and robots
 */
export type BodyPartName =
  | "torso"
  | "neck"
  | "head"
  | "waist"
  | `${"l" | "r"}${"shoulder" | "upperarm" | "elbow" | "lowerarm" | "hip1" | "hip2" | "thigh" | "shank" | "ankle" | "foot" | "toe"}`;

/** The parts that a camera can see, in the server's order. */
export const VISIBLE_PARTS = ["head", "rlowerarm", "llowerarm", "rfoot", "lfoot"] as const;

/**
 * A part that a camera can see.
 *
 * @category Field and robots
 */
export type VisiblePart = "head" | `${"l" | "r"}${"lowerarm" | "foot"}`;

/**
 * A hinge joint and the body part that it moves. Vectors are in metres with x forward, y left, z up. A part's centre is
 * the origin of its frame, and the point that cameras see.
 *
 * @category Field and robots
 */
export interface RobotLink {
  readonly part: BodyPartName;
  readonly parent: BodyPartName;
  readonly joint: JointName;
  /** The name that commands use, such as `he1`. */
  readonly effector: string;
  /** From the parent's centre to the part's centre, at angle 0. */
  readonly translation: Vector3D<"part">;
  /** From the part's centre to the hinge. */
  readonly anchor: Vector3D<"part">;
  /** A positive angle turns the part about this unit vector by the right-hand rule. */
  readonly axis: Triple;
  /** The lower stop, in degrees. */
  readonly minAngle: number;
  /** The upper stop, in degrees. */
  readonly maxAngle: number;
  /** deg/s. `Infinity` where only the torque is limited. */
  readonly maxSpeed: number;
  /** N·m. */
  readonly maxTorque: number;
  /** Kilograms. */
  readonly mass: number;
  /** From the part's centre to its centre of mass. */
  readonly centreOfMass: Vector3D<"part">;
}

/**
 * How a robot's joints are driven. A `speed` motor is told a speed and keeps it. A `servo` is a PD controller that is
 * told an angle; `kp` (N·m/rad) and `kd` (N·m·s/rad) are gains with which the robot stands.
 *
 * @category Field and robots
 */
export type MotorKind =
  { readonly kind: "speed" } | { readonly kind: "servo"; readonly kp: number; readonly kd: number };

/**
 * The rectangle that a foot stands on, toe included, in metres.
 *
 * @category Field and robots
 */
export interface Sole {
  /** From the foot's centre to the rectangle's. */
  readonly centre: Vector3D<"part">;
  readonly length: number;
  readonly width: number;
}

/**
 * A robot as data.
 *
 * @category Field and robots
 */
export interface RobotModel {
  readonly type: RobotType;
  /** Kilograms. */
  readonly torsoMass: number;
  /** From the torso's centre to its own centre of mass, in metres. */
  readonly torsoCentreOfMass: Vector3D<"part">;
  /** From the head's centre to the camera, which has the head's axes, in metres. */
  readonly cameraOffset: Vector3D<"camera">;
  /** The same for both feet. */
  readonly sole: Sole;
  /** @internal For a foot with a toe: the share of the sole that each has, in its own frame. */
  readonly splitSole?: Readonly<Record<"foot" | "toe", Sole>>;
  readonly motor: MotorKind;
  /** Height at which a beam puts the torso's centre, in metres. */
  readonly beamHeight: number;
  /** Height of the torso's centre over the soles with straight legs, in metres. */
  readonly standingHeight: number;
  /** Every part but the torso, in the scene graph's order. A parent comes before its children. */
  readonly links: readonly RobotLink[];
  /** The same links by joint name. */
  readonly joints: ReadonlyMap<string, RobotLink>;
}

/** Of the whole robot, in kilograms. */
export function massOf({ links, torsoMass }: RobotModel): number {
  return links.reduce((mass, link) => mass + link.mass, torsoMass);
}
