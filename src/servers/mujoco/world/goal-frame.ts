import type { FieldDimensions } from "../../field.js";

/** Of the posts and bars, and half the thickness of the nets, in metres. */
export const POST_RADIUS = 0.05;

/** Takes the unit vector from an obstacle to the ball, and how far they overlap in metres. */
export type TouchListener = (x: number, y: number, z: number, depth: number) => void;

/** The MuJoCo server's two goals: side nets, back net and roof are solid walls, with round posts and bars as edges. */
export class GoalFrame {
  /** The middle planes of the goal at +x, on its +y half. Metres. */
  readonly #front: number;
  readonly #back: number;
  readonly #side: number;
  readonly #top: number;
  /** From a middle plane to the centre of a ball that touches it. */
  readonly #clearance: number;

  constructor({ length, goalDepth, goalWidth, goalHeight }: FieldDimensions, ballRadius: number) {
    this.#front = length / 2;
    this.#back = length / 2 + goalDepth;
    this.#side = goalWidth / 2;
    this.#top = goalHeight;
    this.#clearance = POST_RADIUS + ballRadius;
  }

  /** Whether a ball within `margin` metres of this point can touch a goal. */
  isNear(x: number, y: number, z: number, margin: number): boolean {
    const reach = this.#clearance + margin;
    const pastBack = Math.abs(x) - this.#back;
    const pastSide = Math.abs(y) - this.#side;
    if (Math.abs(x) < this.#front - reach) return false;
    return Math.abs(Math.max(pastBack, pastSide, z - this.#top)) < reach;
  }

  /** Whether a ball that stays in the rectangle with these opposite corners keeps well away from both goals. */
  isClearOf(x1: number, y1: number, x2: number, y2: number): boolean {
    const reach = 3 * this.#clearance;
    const isInFront = Math.max(Math.abs(x1), Math.abs(x2)) < this.#front - reach;
    return isInFront || (y1 * y2 > 0 && Math.min(Math.abs(y1), Math.abs(y2)) > this.#side + reach);
  }

  /** Calls `listener` for each wall that a ball at this point overlaps. */
  forEachTouch(x: number, y: number, z: number, listener: TouchListener): void {
    const signX = x < 0 ? -1 : 1;
    const signY = y < 0 ? -1 : 1;
    const pastBack = signX * x - this.#back;
    const pastSide = signY * y - this.#side;
    const pastTop = z - this.#top;
    const outX = signX * (Math.max(0, pastBack) + Math.min(0, signX * x - this.#front));
    const outY = signY * Math.max(0, pastSide);
    const outZ = Math.max(0, pastTop);
    this.#touch(outX, signY * pastSide, outZ, listener);
    this.#touch(signX * pastBack, outY, outZ, listener);
    this.#touch(outX, outY, pastTop, listener);
  }

  /** Takes the way from a wall's nearest point to the ball. */
  #touch(x: number, y: number, z: number, listener: TouchListener): void {
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance > 0 && distance < this.#clearance)
      listener(x / distance, y / distance, z / distance, this.#clearance - distance);
  }
}
