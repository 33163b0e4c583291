import { Vector3D, ZERO } from "../../core/geometry/vector.js";
import { type BallPhysics, type BallState as BallMotion, gatherSpin } from "../../core/soccer/ball-motion.js";

/** The ball in the global frame, in metres and m/s. */
export interface BallState {
  readonly position: Vector3D<"global">;
  readonly velocity: Vector3D<"global">;
  /** The angular velocity times the radius. Or a share of a rolling ball's: 0 with no spin, 1 with no slip. */
  readonly spin: Vector3D<"global"> | number;
}

/** A ball that is rolling if it lies on the ground, and has no spin otherwise. */
export function ballAt(position: Vector3D<"global">, radius: number, velocity: Vector3D<"global"> = ZERO): BallState {
  return { position, velocity, spin: position.z <= radius && velocity.z <= 0 ? 1 : 0 };
}

/** The ball in the mutable form that its physics steps. */
export function motionOf({ position, velocity, spin }: BallState): BallMotion {
  const [x, y, z] = position.toArray();
  const [u, v, w] = velocity.toArray();
  const [spinX, spinY, spinZ] = (typeof spin === "number" ? ZERO : spin).toArray();
  return { x, y, z, u, v, w, rolling: typeof spin === "number" ? spin : 0, spinX, spinY, spinZ };
}

/** The ball one cycle later. */
export function stepBall(state: BallState, physics: BallPhysics): BallState {
  const ball = motionOf(state);
  physics.step(ball);
  gatherSpin(ball);
  return {
    position: Vector3D.cartesian(ball.x, ball.y, ball.z),
    velocity: Vector3D.cartesian(ball.u, ball.v, ball.w),
    spin: Vector3D.cartesian(ball.spinX, ball.spinY, ball.spinZ),
  };
}
