import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { solveWhitened, whitenNormalEquations, writeRotationMatrix } from "../../../core/geometry/matrix.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { chainOf } from "../../../world/kinematics.js";
import type { SentLimbs } from "./sent-limbs.js";
import { GYRATION_RADIUS } from "./tuning.js";

/** How much farther each joint turned in a cycle than its speeds at both ends say, in radians. */
export function jitterOf(before: SentLimbs, now: SentLimbs): number[] {
  return now.angles.map(
    (angle, k) =>
      RADIANS_PER_DEGREE * (angle - before.angles[k]! - ((now.speeds[k]! + before.speeds[k]!) * CYCLE_SECONDS) / 2),
  );
}

// Scratch space: it runs for two dozen links in every cycle, and immutable vectors cost three times more.
/** The inertia about the centre of mass, row by row, each with the momentum that the torso's turn must cancel. */
const system = new Float64Array(12);
const rotation = new Float64Array(9);
/** For the torso and each link: its turn against the torso, and the shift that this gives the point at the centre of mass. */
const motions = new Float64Array(6 * 64);

/**
 * The turn of the torso that the gyro missed between two readings, in radians. The servos jerk at each new command, and
 * the joints show by how much. That is too quick for the ground to resist, so the angular momentum stays as it was.
 */
export function recoilOf({ model, poses, centreOfMass }: SentLimbs, jitter: readonly number[]): Vector3D<"torso"> {
  const { links, torsoMass, torsoCentreOfMass } = model;
  const { parents } = chainOf(model);
  system.fill(0);
  const { x: cx, y: cy, z: cz } = centreOfMass;
  addMass(torsoMass, torsoCentreOfMass.x - cx, torsoCentreOfMass.y - cy, torsoCentreOfMass.z - cz, 0);
  for (let k = 0; k < links.length; k++) {
    const { axis, anchor, centreOfMass: own, mass } = links[k]!;
    const { position, orientation } = poses[k]!;
    writeRotationMatrix(orientation, rotation);
    const wx = jitter[k]! * turned(0, axis[0], axis[1], axis[2]);
    const wy = jitter[k]! * turned(1, axis[0], axis[1], axis[2]);
    const wz = jitter[k]! * turned(2, axis[0], axis[1], axis[2]);
    const hx = position.x - cx + turned(0, anchor.x, anchor.y, anchor.z);
    const hy = position.y - cy + turned(1, anchor.x, anchor.y, anchor.z);
    const hz = position.z - cz + turned(2, anchor.x, anchor.y, anchor.z);
    const from = 6 * (parents[k]! + 1);
    const at = 6 * (k + 1);
    motions[at] = motions[from]! + wx;
    motions[at + 1] = motions[from + 1]! + wy;
    motions[at + 2] = motions[from + 2]! + wz;
    motions[at + 3] = motions[from + 3]! + hy * wz - hz * wy;
    motions[at + 4] = motions[from + 4]! + hz * wx - hx * wz;
    motions[at + 5] = motions[from + 5]! + hx * wy - hy * wx;
    const x = position.x - cx + turned(0, own.x, own.y, own.z);
    const y = position.y - cy + turned(1, own.x, own.y, own.z);
    addMass(mass, x, y, position.z - cz + turned(2, own.x, own.y, own.z), at);
  }
  whitenNormalEquations(system, 3);
  const [x, y, z] = solveWhitened(system, 3);
  return Vector3D.cartesian(x!, y!, z!);
}

/** One coordinate of a vector that is turned by `rotation`. */
function turned(row: number, x: number, y: number, z: number): number {
  return rotation[3 * row]! * x + rotation[3 * row + 1]! * y + rotation[3 * row + 2]! * z;
}

/** Adds a mass at (x, y, z) from the centre of mass, whose motion starts at `at`. */
function addMass(mass: number, x: number, y: number, z: number, at: number): void {
  const wx = motions[at]!;
  const wy = motions[at + 1]!;
  const wz = motions[at + 2]!;
  const vx = motions[at + 3]! + wy * z - wz * y;
  const vy = motions[at + 4]! + wz * x - wx * z;
  const vz = motions[at + 5]! + wx * y - wy * x;
  const own = GYRATION_RADIUS ** 2;
  system[0]! += mass * (y * y + z * z + own);
  system[1]! -= mass * x * y;
  system[2]! -= mass * x * z;
  system[3]! -= mass * (y * vz - z * vy + own * wx);
  system[5]! += mass * (x * x + z * z + own);
  system[6]! -= mass * y * z;
  system[7]! -= mass * (z * vx - x * vz + own * wy);
  system[10]! += mass * (x * x + y * y + own);
  system[11]! -= mass * (x * vy - y * vx + own * wz);
}
