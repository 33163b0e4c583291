import { MUJOCO_BALL } from "../physics.js";

/** The ball's friction coefficients. Those for rolling and spinning are lengths, here divided by its radius. */
const SLIDING = MUJOCO_BALL.friction.sliding;
const ROLLING = MUJOCO_BALL.friction.rolling / MUJOCO_BALL.radius;
/** m·r² over a solid sphere's moment of inertia. */
export const SPIN_GAIN = 2.5;

/** How much an edge of the friction pyramid gives way per force on it, beyond the normal's share. */
export interface Compliance {
  /** The solver's own softness. */
  readonly solver: number;
  /** From the ball's inertia, against sliding and against rolling. */
  readonly sliding: number;
  readonly rolling: number;
}

/** Of a ball that is pressed in by a millimetre or more. */
export const IMPACT: Compliance = {
  solver: 0.0195,
  sliding: SLIDING ** 2 * (1 + SPIN_GAIN),
  rolling: ROLLING ** 2 * SPIN_GAIN,
};

/** Sliding along the two tangents, rolling along them, and spinning about the normal. */
const WAYS = 5;
const SLIDING_WAYS = 2;

/**
 * One contact of the ball, as MuJoCo's soft pyramidal friction cone resolves it. Each way to move is resisted by two
 * opposite edges of the pyramid, and all edges share the normal force. The fastest motion takes most of it, so a ball
 * slows along one axis of the pitch at a time and curves towards the diagonal.
 *
 * It is a reused scratch object. Forces are per unit of mass and of damping, and so in m/s.
 */
export class BallContact {
  /** The normal force. */
  push = 0;
  /** The friction against sliding, the torque against rolling (per radius), each along both tangents, and against spinning. */
  readonly friction = new Float64Array(WAYS);
  readonly #demand = new Float64Array(WAYS);

  /**
   * @param load - What the normal force would be without friction.
   * @param slip1 - The contact point's speed along the first tangent, in m/s.
   * @param roll1 - The speed along it that the spin alone would roll the ball at.
   * @param spin - About the normal, times the radius.
   */
  solve(
    give: Compliance,
    load: number,
    slip1: number,
    slip2: number,
    roll1: number,
    roll2: number,
    spin: number,
  ): void {
    const demand = this.#demand;
    demand[0] = SLIDING * slip1;
    demand[1] = SLIDING * slip2;
    demand[2] = ROLLING * roll1;
    demand[3] = ROLLING * roll2;
    demand[4] = ROLLING * spin;
    // Water-filling: an edge pushes by how far its demand is above a common level, and push = load + level.
    // The sum is convex and piecewise linear in the level, so Newton's method from below ends after a few steps.
    const { solver } = give;
    const slidingStiffness = 1 / (solver + give.sliding);
    const rollingStiffness = 1 / (solver + give.rolling);
    const bothSlope = 2 / solver;
    let level = -load;
    let next = level;
    do {
      level = next;
      let sum = 0;
      let slope = 0;
      for (let k = 0; k < WAYS; k++) {
        const size = Math.abs(demand[k]!);
        if (pushesBoth(give, k, level, size)) slope += bothSlope;
        else if (size > level) {
          const stiffness = k < SLIDING_WAYS ? slidingStiffness : rollingStiffness;
          slope += stiffness;
          sum += stiffness * size;
        }
      }
      next = (sum - load) / (1 + slope);
    } while (next > level + 1e-9);
    this.push = load + next;

    for (let k = 0; k < WAYS; k++) {
      const isSliding = k < SLIDING_WAYS;
      const size = Math.abs(demand[k]!);
      const net = pushesBoth(give, k, level, size)
        ? (2 * size) / (solver + 2 * (isSliding ? give.sliding : give.rolling))
        : (isSliding ? slidingStiffness : rollingStiffness) * Math.max(0, size - level);
      this.friction[k] = (isSliding ? SLIDING : ROLLING) * (demand[k]! < 0 ? -net : net);
    }
  }
}

/** Whether both edges of way `k` push. */
function pushesBoth({ solver, sliding, rolling }: Compliance, k: number, level: number, size: number): boolean {
  return -level * (solver + 2 * (k < SLIDING_WAYS ? sliding : rolling)) > size * solver;
}
