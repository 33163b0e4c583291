import type { Vector3D } from "../geometry/vector.js";

/** Below this vertical speed in m/s, a ball that touches the ground has stopped bouncing. */
const SETTLED_SPEED = 0.1;
/** A ball that is pressed in this many metres further than at rest is at the bottom of a bounce. */
const SETTLED_DEPTH = 0.005;

/** A ball's motion, in the team or the global frame. Mutable: {@link BallPhysics.step} overwrites it. */
export interface BallState {
  /** The centre, in metres. */
  x: number;
  y: number;
  z: number;
  /** The velocity, in m/s. */
  u: number;
  v: number;
  w: number;
  /**
   * The spin that goes with the motion, as a share of a rolling ball's: 0 as kicked, 1 when rolling. Being a share, it
   * follows every correction of the velocity.
   */
  rolling: number;
  /** The rest of the spin, such as after a rebound: the angular velocity times the radius, in m/s. */
  spinX: number;
  spinY: number;
  spinZ: number;
}

/** How one server moves a ball that no robot touches, on one field. The field is the same after a half turn. */
export interface BallPhysics {
  /** Metres. */
  readonly radius: number;
  /** Of the centre on the ground, in metres. A soft contact makes it less than the radius. */
  readonly restingHeight: number;
  /** The share of its vertical speed that a bounce on the ground keeps. */
  readonly restitution: number;
  /** A ball that keeps less of its speed in a cycle is sliding. */
  readonly leastRollingDecay: number;
  /** Moves the ball on by one cycle. Returns the share of its ground speed that the air and the grass leave. */
  step(ball: BallState): number;
  /** Where the ball will stop, if that can be told without the steps. It is within a centimetre of where they lead. */
  restOf?(ball: BallState): Vector3D<"team"> | undefined;
}

/** Whether the ball has stopped bouncing. */
export function isOnGround({ z, w }: BallState, { radius, restingHeight }: BallPhysics): boolean {
  return z < radius && Math.abs(w) < SETTLED_SPEED && z > restingHeight - SETTLED_DEPTH;
}

/** A copy that holds nothing but the motion. */
export function copyBall({ x, y, z, u, v, w, rolling, spinX, spinY, spinZ }: BallState): BallState {
  return { x, y, z, u, v, w, rolling, spinX, spinY, spinZ };
}

/** Moves the rolling share into the spin vector, which is then the whole spin. */
export function gatherSpin(ball: BallState): void {
  ball.spinX -= ball.rolling * ball.v;
  ball.spinY += ball.rolling * ball.u;
  ball.rolling = 0;
}
