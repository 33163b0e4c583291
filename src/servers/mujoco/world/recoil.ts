import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { solveWhitened, whitenNormalEquations } from "../../../core/geometry/matrix.js";
import { rotate } from "../../../core/geometry/quaternion.js";
import { Vector3D, ZERO } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { SentLimbs } from "./sent-limbs.js";
import { GYRATION_RADIUS } from "./tuning.js";

/** How much farther each joint turned in a cycle than its speeds at both ends say, in radians. */
export function jitterOf(before: SentLimbs, now: SentLimbs): number[] {
  return now.angles.map(
    (angle, k) =>
      RADIANS_PER_DEGREE * (angle - before.angles[k]! - ((now.speeds[k]! + before.speeds[k]!) * CYCLE_SECONDS) / 2),
  );
}

/**
 * The turn of the torso that the gyro missed between two readings, in radians. The servos jerk at each new command, and
 * the joints show by how much. That is too quick for the ground to resist, so the angular momentum stays as it was.
 */
export function recoilOf({ model, poses, centreOfMass }: SentLimbs, jitter: readonly number[]): Vector3D<"torso"> {
  /** Each part's turn against the torso, and the shift that it gives the point at the centre of mass. */
  const motions: Record<string, { turn: Vector3D; shift: Vector3D }> = { torso: { turn: ZERO, shift: ZERO } };
  /** The inertia about the centre of mass, and the momentum that the torso's turn must cancel. */
  const system = new Float64Array(12);
  const addMass = (mass: number, arm: Vector3D, turn: Vector3D, shift: Vector3D): void => {
    const { x, y, z } = arm;
    const moment = arm.cross(turn.cross(arm).plus(shift));
    const own = GYRATION_RADIUS ** 2;
    system[0]! += mass * (y * y + z * z + own);
    system[1]! -= mass * x * y;
    system[2]! -= mass * x * z;
    system[3]! -= mass * (moment.x + own * turn.x);
    system[5]! += mass * (x * x + z * z + own);
    system[6]! -= mass * y * z;
    system[7]! -= mass * (moment.y + own * turn.y);
    system[10]! += mass * (x * x + y * y + own);
    system[11]! -= mass * (moment.z + own * turn.z);
  };
  addMass(model.torsoMass, centreOfMass.times(-1).plus(model.torsoCentreOfMass as Vector3D<never>), ZERO, ZERO);
  model.links.forEach((link, k) => {
    const [pose, parent] = [poses[k]!, motions[link.parent]!];
    const arm = (point: Vector3D): Vector3D => pose.position.minus(centreOfMass).plus(rotate(pose.orientation, point));
    const own = rotate(pose.orientation, Vector3D.from(link.axis)).times(jitter[k]!);
    const turn = parent.turn.plus(own);
    const shift = parent.shift.plus(arm(link.anchor).cross(own));
    motions[link.part] = { turn, shift };
    addMass(link.mass, arm(link.centreOfMass), turn, shift);
  });
  whitenNormalEquations(system, 3);
  const [x, y, z] = solveWhitened(system, 3);
  return Vector3D.cartesian(x!, y!, z!);
}
