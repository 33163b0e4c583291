import { SimSparkBall } from "../../dialects/simspark/ball-physics.js";
import { Vector3D } from "../../geometry/vector.js";
import type { Field } from "../../soccer/field.js";
import { BALL, CYCLE_SECONDS } from "../../soccer/physics.js";
import { ballAt, type BallState, stepBall, STILL } from "../../simulation/physics/ball.js";
import type { Moment } from "./scene-schema.js";
import type { TrueBall } from "../../simulation/truth.js";

type Path = (TrueBall<"global"> | undefined)[];

/** The ball in each cycle, moving freely from where the first one has it. */
export function freeBallPath(moments: readonly Moment[], field: Field): Path {
  const start = moments[0]!.ball;
  if (!start) return [];
  const physics = new SimSparkBall(field);
  const states: BallState[] = [ballAt(centreOf(start), start.velocity?.vector)];
  while (states.length < moments.length) states.push(stepBall(states.at(-1)!, physics));
  return states.map(({ position, velocity }) => ({ position, velocity }));
}

/** The ball where each cycle has it. A velocity that is not given is that of the step before, or else the one after. */
export function scriptedBallPath(moments: readonly Moment[]): Path {
  const centres = moments.map(({ ball }) => ball && centreOf(ball));
  const velocityInto = (k: number): Vector3D<"global"> | undefined => {
    const [from, to] = [centres[k - 1], centres[k]];
    return from && to?.minus(from).times(1 / CYCLE_SECONDS);
  };
  return centres.map((position, k) => {
    const velocity = moments[k]!.ball?.velocity?.vector ?? velocityInto(k) ?? velocityInto(k + 1) ?? STILL;
    return position && { position, velocity };
  });
}

function centreOf({ at: { vector, isFlat } }: NonNullable<Moment["ball"]>): Vector3D<"global"> {
  return isFlat ? Vector3D.cartesian(vector.x, vector.y, BALL.restingHeight) : vector;
}
