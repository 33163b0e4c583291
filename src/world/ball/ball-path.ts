import { Vector3D } from "../../core/geometry/vector.js";
import { type BallPhysics, type BallState, isOnGround } from "../../core/soccer/ball-motion.js";

/** Below this many m/s of speed and spin, a ball on the ground rolls less than a millimetre more. */
const STOPPED_SPEED = 0.0005;
/** Any ball has stopped by then, but for one that lies on a goal's roof. */
const LONGEST_CYCLES = 1500;

/** The way of a ball that no robot touches, cycle by cycle. Team frame. */
export class BallPath {
  /** Since the start. */
  cycles = 0;

  /** @param ball - Where it starts. It is overwritten on the way. */
  constructor(
    readonly ball: BallState,
    private readonly physics: BallPhysics,
  ) {}

  get position(): Vector3D<"team"> {
    return Vector3D.cartesian(this.ball.x, this.ball.y, this.ball.z);
  }

  get hasStopped(): boolean {
    const { u, v, spinX, spinY } = this.ball;
    const isMoving = u * u + v * v + spinX * spinX + spinY * spinY > STOPPED_SPEED ** 2;
    return (!isMoving && isOnGround(this.ball, this.physics)) || this.cycles >= LONGEST_CYCLES;
  }

  step(): void {
    this.physics.step(this.ball);
    this.cycles++;
  }

  /** Goes on to `cycles` after the start, which may be a fraction or infinite, and returns the position then. */
  positionAt(cycles: number): Vector3D<"team"> {
    for (; this.cycles + 1 <= cycles && !this.hasStopped; this.step()) {
      const rest = cycles === Infinity && this.physics.restOf?.(this.ball);
      if (rest) return rest;
    }
    const before = this.position;
    const share = cycles - this.cycles;
    if (share === 0 || this.hasStopped) return before;
    this.step();
    return before.plus(this.position.minus(before).times(share));
  }
}
