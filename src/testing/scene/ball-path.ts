import { Vector3D, ZERO } from "../../core/geometry/vector.js";
import { ballAt, trueBall } from "../../simulation/physics/ball.js";
import type { BallPhysics } from "../../core/soccer/ball-motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { Moment } from "./scene-schema.js";
import type { TrueBall } from "../../simulation/truth.js";

type Path = (TrueBall<"global"> | undefined)[];

/** The ball in each cycle, moving freely from where the first one has it. */
export function freeBallPath(moments: readonly Moment[], physics: BallPhysics): Path {
  const start = moments[0]!.ball;
  if (!start) return [];
  const ball = ballAt(centreOf(start, physics), physics.radius, start.velocity?.vector);
  return moments.map((_, k) => {
    if (k > 0) physics.step(ball);
    return trueBall(ball);
  });
}

/** The ball where each cycle has it. A velocity that is not given is that of the step before, or else the one after. */
export function scriptedBallPath(moments: readonly Moment[], physics: BallPhysics): Path {
  const centres = moments.map(({ ball }) => ball && centreOf(ball, physics));
  const velocityInto = (k: number): Vector3D<"global"> | undefined => {
    const [from, to] = [centres[k - 1], centres[k]];
    return from && to?.minus(from).times(1 / CYCLE_SECONDS);
  };
  return centres.map((position, k) => {
    const velocity = moments[k]!.ball?.velocity?.vector ?? velocityInto(k) ?? velocityInto(k + 1) ?? ZERO;
    return position && { position, velocity };
  });
}

function centreOf({ at: { vector, isFlat } }: NonNullable<Moment["ball"]>, physics: BallPhysics): Vector3D<"global"> {
  return isFlat ? Vector3D.cartesian(vector.x, vector.y, physics.restingHeight) : vector;
}
