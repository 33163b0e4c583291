// Where a robot touches the ground, and how its weight spreads there.
import { Vector3D } from "../../core/geometry/vector.js";
import type { ForceData } from "../../perception/parsed-data.js";
import type { BodyPartName, RobotModel, Sole } from "../../core/soccer/robot.js";
import type { BodyPoses } from "../../world/kinematics.js";

/** Metres from a head's centre to its surface. No robot's is smaller. */
export const HEAD_RADIUS = 0.065;
/** A corner this many metres over the ground still touches it: the server's robots sink in that far. */
const TOUCHING_HEIGHT = 0.001;
/** m². Keeps the spread of the load defined when the robot stands on one edge or corner. */
const LEAST_SPREAD = 1e-6;

interface Corner {
  readonly part: BodyPartName;
  readonly local: Vector3D<"part">;
  readonly point: Vector3D<"global">;
}

function rectangle({ centre, length, width }: Sole): Vector3D<"part">[] {
  return [length, -length].flatMap((x) => [width, -width].map((y) => centre.plus(Vector3D.cartesian(x / 2, y / 2, 0))));
}

function cornersOf(model: RobotModel, body: BodyPoses<"global">): Corner[] {
  const corners: Corner[] = [];
  for (const part of ["rfoot", "lfoot", "rtoe", "ltoe"] as const) {
    const pose = body[part];
    if (!pose) continue;
    const sole = model.splitSole?.[part.endsWith("toe") ? "toe" : "foot"] ?? model.sole;
    for (const local of rectangle(sole)) corners.push({ part, local, point: pose.toParent(local) });
  }
  return corners;
}

/** Metres from the ground up to the lowest point of the soles or the head. Negative if that is under it. */
export function groundClearance(model: RobotModel, body: BodyPoses<"global">): number {
  return Math.min(body.head.position.z - HEAD_RADIUS, ...cornersOf(model, body).map(({ point }) => point.z));
}

/**
 * Splits the ground's whole force (newtons) over the feet and toes that touch it. The pressure is linear across them,
 * with its centre under `centreOfMass` as far as the soles reach.
 */
export function footForces(
  model: RobotModel,
  body: BodyPoses<"global">,
  centreOfMass: Vector3D<"global">,
  force: Vector3D<"global">,
): Map<BodyPartName, ForceData> {
  const forces = new Map<BodyPartName, ForceData>();
  const touching = cornersOf(model, body).filter(({ point }) => point.z <= TOUCHING_HEIGHT);
  if (force.z <= 0 || touching.length === 0) return forces;

  const shares = loadShares(
    touching.map(({ point }) => point),
    centreOfMass,
  );
  for (const part of new Set(touching.map((corner) => corner.part))) {
    let share = 0;
    let moment = Vector3D.cartesian<"part">(0, 0, 0);
    touching.forEach((corner, k) => {
      if (corner.part !== part) return;
      share += shares[k]!;
      moment = moment.plus(corner.local.times(shares[k]!));
    });
    if (share === 0) continue;
    const local = body[part as "lfoot"].directionToLocal(force.times(share));
    forces.set(part, { point: moment.times(1 / share), force: local });
  }
  return forces;
}

/** The most even shares whose weighted mean of `points` is `centre` in the ground plane, less those that would pull. */
function loadShares(points: readonly Vector3D<"global">[], centre: Vector3D<"global">): number[] {
  const mean = points.reduce((sum, point) => sum.plus(point)).times(1 / points.length);
  const arms = points.map((point) => point.minus(mean));
  let [xx, xy, yy] = [LEAST_SPREAD, 0, LEAST_SPREAD];
  for (const { x, y } of arms) [xx, xy, yy] = [xx + x * x, xy + x * y, yy + y * y];
  const { x, y } = centre.minus(mean);
  const determinant = xx * yy - xy * xy;
  const [slopeX, slopeY] = [(yy * x - xy * y) / determinant, (xx * y - xy * x) / determinant];
  const shares = arms.map((arm) => Math.max(0, 1 / arms.length + slopeX * arm.x + slopeY * arm.y));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}
