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
  /** x, y and z of each cycle so far. A decision asks for dozens of moments of one path. */
  readonly #places: number[];

  /** @param ball - Where it starts. It is overwritten on the way. */
  constructor(
    readonly ball: BallState,
    private readonly physics: BallPhysics,
  ) {
    this.#places = [ball.x, ball.y, ball.z];
  }

  get position(): Vector3D<"team"> {
    return this.#place(this.cycles);
  }

  get hasStopped(): boolean {
    const { u, v, spinX, spinY } = this.ball;
    const isMoving = u * u + v * v + spinX * spinX + spinY * spinY > STOPPED_SPEED ** 2;
    return (!isMoving && isOnGround(this.ball, this.physics)) || this.cycles >= LONGEST_CYCLES;
  }

  step(): void {
    const { ball } = this;
    this.physics.step(ball);
    this.#places.push(ball.x, ball.y, ball.z);
    this.cycles++;
  }

  /** Whether the ball still moves so many whole cycles after the start. It goes on until then. */
  movesAfter(cycles: number): boolean {
    while (this.cycles < cycles && !this.hasStopped) this.step();
    return cycles < this.cycles || !this.hasStopped;
  }

  /** The position `cycles` after the start, which may be a fraction or infinite. */
  positionAt(cycles: number): Vector3D<"team"> {
    if (cycles === Infinity) return this.#rest();
    const whole = Math.floor(cycles);
    if (!this.movesAfter(whole)) return this.position;
    const before = this.#place(whole);
    if (whole === cycles) return before;
    this.movesAfter(whole + 1);
    const stride = this.#place(whole + 1).minus(before);
    return before.plus(stride.times(cycles - whole));
  }

  /** Where the ball stops. It goes on only until the physics can tell. */
  #rest(): Vector3D<"team"> {
    for (; !this.hasStopped; this.step()) {
      const rest = this.physics.restOf?.(this.ball);
      if (rest) return rest;
    }
    return this.position;
  }

  #place(cycles: number): Vector3D<"team"> {
    const places = this.#places;
    return Vector3D.cartesian(places[3 * cycles]!, places[3 * cycles + 1]!, places[3 * cycles + 2]!);
  }
}
