import { clamp, RADIANS_PER_DEGREE } from "../core/geometry/angles.js";
import { type Triple, Vector3D } from "../core/geometry/vector.js";
import type { JointName, RobotLink, RobotModel } from "../core/soccer/robot.js";
import { length } from "./math.js";

/**
 * Where a foot should be, in the torso frame: its ankle in metres and its orientation in degrees. The angles are those
 * of a `Pose`: first yaw, then pitch, then roll.
 *
 * @category Motion
 */
export interface FootTarget {
  /** Forward. */
  readonly x: number;
  /** Left. */
  readonly y: number;
  /** Up. */
  readonly z: number;
  /** Positive lifts the left edge. Default 0. */
  readonly roll?: number;
  /** Positive lowers the toes. Default 0. */
  readonly pitch?: number;
  /** Positive turns the toes to the left. Default 0. */
  readonly yaw?: number;
}

type Six<T> = [T, T, T, T, T, T];

/** A thigh or shank: its length in metres, and its pitch in the straight leg in radians. */
interface Segment {
  readonly length: number;
  readonly pitch: number;
}

/** A hip whose axes do not meet is solved again until its second joint moves by less than this, in metres. */
const SPLIT_HIP = { tolerance: 1e-4, mostRounds: 10 };

/**
 * Inverse kinematics of a leg with three hip joints, a knee and two ankle joints, in closed form for a Nao. The ankle is the
 * point on the ankle's roll axis that lies below its pitch axis.
 *
 * @example
 * ```ts
 * const leg = new LegKinematics(naoModel(0), "left");
 * const angles = leg.solve({ x: 0.05, y: 0.055, z: -0.3 }); // for the joints in leg.joints
 * ```
 * @category Motion
 */
export class LegKinematics {
  /** From the hip down. */
  readonly joints: readonly JointName[];
  /** The hip's first joint, in metres in the torso frame. A waist counts as straight. */
  readonly hip: Vector3D<"torso">;
  /** From the hip to the ankle of the straight leg, in metres. */
  readonly length: number;
  /** From the foot's centre to the ankle, in metres. */
  readonly ankleOnFoot: Vector3D<"part">;

  /** From the hip's first joint down to its second, and from the ankle's pitch axis down to its roll axis. */
  readonly #hipGap: number;
  readonly #ankleGap: number;
  /** How far the roll axis lies to the left of the leg's plane. */
  readonly #ankleShift: number;
  readonly #thigh: Segment;
  readonly #shank: Segment;
  /** 1 where a positive knee or ankle angle turns about +y, and otherwise -1. */
  readonly #pitchSign: number;
  readonly #hipAxes: HipAxes;

  /** Takes the leg's measures from the robot. */
  constructor(robot: RobotModel, side: "left" | "right") {
    this.joints = [1, 2, 3, 4, 5, 6].map((k) => `${side[0]}lj${k}` as JointName);
    const links = this.joints.map((joint) => robot.joints.get(joint)!) as Six<RobotLink>;
    const [hip, hipRoll, , knee, anklePitch, ankleRoll] = links.map((link) => hingeOf(robot, link)) as Six<Vector3D>;
    const segment = ({ x, z }: Vector3D): Segment => ({ length: length(x, z), pitch: Math.atan2(-x, -z) });
    this.hip = Vector3D.cartesian(hip.x, hip.y, hip.z);
    this.#hipGap = hip.z - hipRoll.z;
    this.#ankleGap = anklePitch.z - ankleRoll.z;
    this.#ankleShift = ankleRoll.y - hipRoll.y;
    this.#thigh = segment(knee.minus(hipRoll));
    this.#shank = segment(anklePitch.minus(knee));
    this.length = hip.z - ankleRoll.z;
    this.ankleOnFoot = links[5].anchor.plus(Vector3D.cartesian(anklePitch.x - ankleRoll.x, 0, 0));
    this.#pitchSign = links[3].axis[1];
    this.#hipAxes = new HipAxes(links[0].axis, links[1].axis, links[2].axis);
  }

  /**
   * The angles of {@link joints} in degrees. They may lie beyond the joints' stops. For an ankle that is out of reach
   * the leg is straight and points at it.
   */
  solve(foot: FootTarget): number[] {
    const { hip } = this;
    const thigh = this.#thigh;
    const shank = this.#shank;
    const angles: Six<number> = [0, 0, 0, 0, 0, 0];
    for (let round = 0; round < SPLIT_HIP.mostRounds; round++) {
      const swing = angles[0] * RADIANS_PER_DEGREE;
      frame.setFromAngles(
        (foot.yaw ?? 0) * RADIANS_PER_DEGREE,
        (foot.pitch ?? 0) * RADIANS_PER_DEGREE,
        (foot.roll ?? 0) * RADIANS_PER_DEGREE,
      );
      // Where the hip is split, its first joint is a pitch joint that swings the other two.
      const x = hip.x - foot.x - this.#hipGap * Math.sin(swing);
      const y = hip.y - foot.y;
      const z = hip.z - foot.z - this.#hipGap * Math.cos(swing);

      // Seen from the foot, the ankle's roll tips the leg's plane onto the hip.
      const forward = dot(frame.x, x, y, z);
      const left = dot(frame.y, x, y, z);
      const up = dot(frame.z, x, y, z);
      const ankleRoll = Math.atan2(left, up) + Math.atan2(this.#ankleShift, length(left, up));
      const rise = length(left, up) - this.#ankleGap;

      // In that plane, the law of cosines gives the knee.
      const cosine = clamp(
        (forward ** 2 + rise ** 2 - thigh.length ** 2 - shank.length ** 2) / (2 * thigh.length * shank.length),
        -1,
        1,
      );
      const bend = Math.acos(cosine);
      const atAnkle = Math.atan2(thigh.length * Math.sqrt(1 - cosine ** 2), shank.length + thigh.length * cosine);
      const anklePitch = shank.pitch - Math.atan2(forward, rise) - atAnkle;
      const knee = bend + thigh.pitch - shank.pitch;

      // What is left of the foot's orientation is the thigh's.
      turnAxes(frame.y, frame.z, -ankleRoll);
      turnAxes(frame.z, frame.x, -anklePitch - knee);
      this.#hipAxes.decompose(frame, angles);
      angles[3] = (this.#pitchSign * knee) / RADIANS_PER_DEGREE;
      angles[4] = (this.#pitchSign * anklePitch) / RADIANS_PER_DEGREE;
      angles[5] = ankleRoll / RADIANS_PER_DEGREE;
      if (this.#hipGap * Math.abs(angles[0] * RADIANS_PER_DEGREE - swing) < SPLIT_HIP.tolerance) break;
    }
    return angles;
  }
}

/** A link's hinge in the torso frame while all angles are 0. */
function hingeOf(robot: RobotModel, link: RobotLink): Vector3D {
  let hinge = link.anchor;
  for (let next: RobotLink | undefined = link; next; next = robot.links.find(({ part }) => part === next?.parent)) {
    hinge = hinge.plus(next.translation);
  }
  return hinge;
}

type Axis = Float64Array | Triple;

function dot(axis: Axis, x: number, y: number, z: number): number {
  return axis[0] * x + axis[1] * y + axis[2] * z;
}

/** Turns two axes of a frame about its third, from `first` toward `second`. */
function turnAxes(first: Float64Array, second: Float64Array, radians: number): void {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  for (let k = 0; k < 3; k++) {
    const along = first[k]!;
    first[k] = cos * along + sin * second[k]!;
    second[k] = cos * second[k]! - sin * along;
  }
}

/** A rotation as its three axes. It is changed in place, because two legs are solved in every cycle. */
class Rotation {
  readonly x = new Float64Array(3);
  readonly y = new Float64Array(3);
  readonly z = new Float64Array(3);

  setFromAngles(yaw: number, pitch: number, roll: number): void {
    const { x, y, z } = this;
    x[0] = y[1] = z[2] = 1;
    x[1] = x[2] = y[0] = y[2] = z[0] = z[1] = 0;
    turnAxes(x, y, yaw);
    turnAxes(z, x, pitch);
    turnAxes(y, z, roll);
  }

  /** aᵀ R b. */
  between(a: Triple, b: Triple): number {
    const [x, y, z] = a;
    return dot(this.x, x, y, z) * b[0] + dot(this.y, x, y, z) * b[1] + dot(this.z, x, y, z) * b[2];
  }
}

const frame = new Rotation();

/** Davenport angles: a rotation as turns about three axes, of which the second is at right angles to the others. */
class HipAxes {
  readonly #acrossFirst: Triple;
  readonly #acrossThird: Triple;
  /** The turn about the second axis that takes the third onto the first, in radians. */
  readonly #skew: number;

  constructor(
    private readonly first: Triple,
    private readonly second: Triple,
    private readonly third: Triple,
  ) {
    this.#acrossFirst = Vector3D.from(second).cross(Vector3D.from(first)).toArray();
    this.#acrossThird = Vector3D.from(second).cross(Vector3D.from(third)).toArray();
    this.#skew = Math.atan2(dot(first, ...this.#acrossThird), dot(first, ...third));
  }

  /** Writes the three angles in degrees. Of the two solutions it takes the one that the straight leg belongs to. */
  decompose(rotation: Rotation, angles: number[]): void {
    const { first, second, third } = this;
    const sign = -Math.sign(this.#skew);
    const angleOf = (sin: number, cos: number): number => Math.atan2(sign * sin, sign * cos) / RADIANS_PER_DEGREE;
    angles[0] = angleOf(rotation.between(second, third), rotation.between(this.#acrossFirst, third));
    angles[1] = (this.#skew + sign * Math.acos(clamp(rotation.between(first, third), -1, 1))) / RADIANS_PER_DEGREE;
    angles[2] = angleOf(rotation.between(first, second), -rotation.between(first, this.#acrossThird));
  }
}
