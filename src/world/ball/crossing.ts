import { cholesky } from "../../core/geometry/matrix.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { type BallState, copyBall } from "../../core/soccer/ball-motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { BALL_TUNING } from "../tuning.js";
import type { BallHypothesis } from "./ball-hypothesis.js";
import { BallPath } from "./ball-path.js";

/**
 * Where, when and how high the ball crosses a line, in the team frame. The sigmas are standard deviations, and hold if
 * no robot has touched the ball since it was last observed.
 *
 * @category World model
 */
export interface Crossing {
  /** The ball's centre over the line, in metres. `z` is its height. */
  readonly position: Vector3D<"team">;
  /** Its velocity there, in m/s. */
  readonly velocity: Vector3D<"team">;
  /** From now. */
  readonly seconds: number;
  /** Along the line, in metres. */
  readonly positionSigma: number;
  /** Metres. */
  readonly heightSigma: number;
  readonly secondsSigma: number;
}

const STATE = ["x", "y", "u", "v", "z", "w", "rolling"] as const;

/** The first crossing of the line from `from` to `to` by a ball that starts as `start`, with the covariance of `filter`. */
export function findCrossing(
  start: BallState,
  filter: BallHypothesis,
  from: Vector3D,
  to: Vector3D,
): Crossing | undefined {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const along: Vector3D = Vector3D.cartesian((to.x - from.x) / length, (to.y - from.y) / length, 0);
  const across: Vector3D = Vector3D.cartesian(-along.y, along.x, 0);
  const path = new BallPath(copyBall(start), filter.physics);
  const offLine = ({ x, y }: BallState): number => (x - from.x) * across.x + (y - from.y) * across.y;

  for (let before = offLine(path.ball); !path.hasStopped;) {
    path.step();
    const after = offLine(path.ball);
    // The share of the step that lies past the line.
    const overshoot = after / (after - before);
    before = after;
    if (!(overshoot >= 0 && overshoot <= 1)) continue;
    const velocity = Vector3D.cartesian<"team">(path.ball.u, path.ball.v, path.ball.w);
    const position = path.position.minus(velocity.times(overshoot * CYCLE_SECONDS));
    const place = along.dot(position) - along.dot(from);
    if (place < 0 || place > length) continue;

    // A ball that is `error` ahead at this moment crossed earlier, by the time that it takes to cover that.
    const cycles = path.cycles - overshoot;
    const variance = { place: 0, height: 0, seconds: 0 };
    for (const point of sigmaPoints(start, filter)) {
      const error = new BallPath(point, filter.physics).positionAt(cycles).minus(position);
      const early = across.dot(error) / across.dot(velocity);
      const miss = error.minus(velocity.times(early));
      variance.place += along.dot(miss) ** 2 / 2;
      variance.height += miss.z ** 2 / 2;
      variance.seconds += early ** 2 / 2;
    }
    return {
      position,
      velocity,
      seconds: cycles * CYCLE_SECONDS,
      positionSigma: Math.sqrt(variance.place),
      heightSigma: Math.sqrt(variance.height + BALL_TUNING.groundHeightSigma ** 2),
      secondsSigma: Math.sqrt(variance.seconds),
    };
  }
  return undefined;
}

/** The state moved both ways by each column of the covariance's Cholesky factor. */
function sigmaPoints(mean: BallState, filter: BallHypothesis): BallState[] {
  const { xx, xy, yy, xu, xv, yu, yv, uu, uv, vv, zz, zw, ww } = filter;
  const height = mean.w === 0 ? 0 : 1;
  const spin = (BALL_TUNING.frictionSigma * (1 - mean.rolling)) ** 2;
  const covariance = [
    [xx],
    [xy, yy],
    [xu, yu, uu],
    [xv, yv, uv, vv],
    [0, 0, 0, 0, height * zz],
    [0, 0, 0, 0, height * zw, height * ww],
    [0, 0, 0, 0, 0, 0, spin],
  ];
  const factor = cholesky(covariance);
  return STATE.flatMap((_, column) =>
    [-1, 1].map((sign) => {
      const point = copyBall(mean);
      STATE.forEach((element, row) => (point[element] += sign * (factor[row]![column] ?? 0)));
      return point;
    }),
  );
}
