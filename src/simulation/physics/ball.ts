import { Vector3D, ZERO } from "../../core/geometry/vector.js";
import type { BallState } from "../../core/soccer/ball-motion.js";
import type { TrueBall } from "../truth.js";

/** In m/s. No kick is that hard, so the ball was put there. */
const FASTEST_BALL = 50;

/** A ball that is rolling if it lies on the ground, and has no spin otherwise. Metres and m/s in the global frame. */
export function ballAt({ x, y, z }: Vector3D, radius: number, { x: u, y: v, z: w }: Vector3D = ZERO): BallState {
  return { x, y, z, u, v, w, rolling: z <= radius && w <= 0 ? 1 : 0, spinX: 0, spinY: 0, spinZ: 0 };
}

/** The ball as it is now. Later steps leave it so. */
export function trueBall({ x, y, z, u, v, w }: BallState): TrueBall<"global"> {
  return { position: Vector3D.cartesian(x, y, z), velocity: Vector3D.cartesian(u, v, w) };
}

/** The ball with its mean velocity over the last `seconds`. */
export function movingBall(
  position: Vector3D<"global">,
  before: Vector3D<"global"> | undefined,
  seconds: number,
): TrueBall<"global"> {
  const velocity = position.minus(before ?? position).times(1 / seconds);
  return { position, velocity: velocity.r < FASTEST_BALL ? velocity : ZERO };
}
