import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { RobotLink } from "../../../core/soccer/robot.js";
import { UNSET } from "../../../world/unset.js";

/** The share of a joint's error that the physics engine takes back in each step: the world's ERP. */
export const ERROR_REDUCTION = 0.2;

/** A vector that is changed in place. Two dozen hinges step in every cycle, and immutable ones cost five times more. */
class Scratch {
  x = UNSET;
  y = UNSET;
  z = UNSET;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Becomes `v` turned by the unit quaternion (w, x, y, z). */
  setTurned(v: Xyz, w: number, x: number, y: number, z: number): this {
    const tx = 2 * (y * v.z - z * v.y);
    const ty = 2 * (z * v.x - x * v.z);
    const tz = 2 * (x * v.y - y * v.x);
    return this.set(v.x + w * tx + y * tz - z * ty, v.y + w * ty + z * tx - x * tz, v.z + w * tz + x * ty - y * tx);
  }

  /** Adds `sign` times how far a point of a turning body ends up from where its velocity points, to second order. */
  addCurvature(turn: Xyz, point: Xyz, sign: number): void {
    const along = turn.x * point.x + turn.y * point.y + turn.z * point.z;
    const squared = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
    this.x += (sign / 2) * (turn.x * along - point.x * squared);
    this.y += (sign / 2) * (turn.y * along - point.y * squared);
    this.z += (sign / 2) * (turn.z * along - point.z * squared);
  }
}

type Xyz = Readonly<Pick<Scratch, "x" | "y" | "z">>;
const copyOf = (v: Xyz): Scratch => new Scratch().set(v.x, v.y, v.z);
const parentTurn = new Scratch();
const ownTurn = new Scratch();
const turned = new Scratch();

/**
 * A hinge as the server's physics moves it. The engine holds a joint together only to first order in each step, so a
 * joint that turns on a turning body bends and opens a little, and then closes again over a few cycles. That follows
 * from the gyro and the joint angles alone, so this class repeats it.
 */
export class YieldingHinge {
  /** The part's turn in the last step, in radians in its own frame. */
  readonly turn = new Scratch().set(0, 0, 0);
  /** The part of the joint's quaternion that is off its axis. */
  readonly #bend = new Scratch().set(0, 0, 0);
  /** From the hinge on the parent to the hinge on the part, in metres in the parent's frame. */
  readonly #gap = new Scratch().set(0, 0, 0);
  readonly #axis: Scratch;
  readonly #anchor: Scratch;
  readonly #hingeOnParent: Scratch;
  /** The joint's angle in radians, and the cosine and sine of its half. */
  readonly #angle = new Scratch().set(0, 1, 0);

  constructor(link: RobotLink) {
    this.#axis = new Scratch().set(...link.axis);
    this.#anchor = copyOf(link.anchor);
    this.#hingeOnParent = copyOf(link.translation.plus(link.anchor));
  }

  /** The part's pose, given its parent's. `share` scales the bend and gap: 1 as in SimSpark, 0 for a rigid joint. */
  poseOn(parent: Pose, share: number): Pose<never, never> {
    const axis = this.#axis;
    const bend = this.#bend;
    const twist = this.#twist(share);
    const w = this.#angle.y;
    const x = axis.x * twist + share * bend.x;
    const y = axis.y * twist + share * bend.y;
    const z = axis.z * twist + share * bend.z;
    const hinge = this.#hingeOnParent;
    const gap = this.#gap;
    turned.setTurned(this.#anchor, w, x, y, z);
    turned.set(
      hinge.x + share * gap.x - turned.x,
      hinge.y + share * gap.y - turned.y,
      hinge.z + share * gap.z - turned.z,
    );

    const q = parent.orientation;
    const { position } = parent;
    turned.setTurned(turned, q[0], q[1], q[2], q[3]);
    return new Pose(Vector3D.cartesian(position.x + turned.x, position.y + turned.y, position.z + turned.z), [
      q[0] * w - q[1] * x - q[2] * y - q[3] * z,
      q[0] * x + q[1] * w + q[2] * z - q[3] * y,
      q[0] * y - q[1] * z + q[2] * w + q[3] * x,
      q[0] * z + q[1] * y - q[2] * x + q[3] * w,
    ]);
  }

  /** Takes an angle in degrees with no history: the joint is assumed closed. */
  reset(degrees: number): void {
    this.#setAngle(degrees);
    for (const vector of [this.turn, this.#bend, this.#gap]) vector.set(0, 0, 0);
  }

  /** One cycle, in which the parent turned by `by` (radians, its own frame) and the joint went to `degrees`. */
  step(by: Xyz, degrees: number): void {
    const axis = this.#axis;
    const bend = this.#bend;
    const gap = this.#gap;
    const twist = this.#twist(1);
    const w = this.#angle.y;
    const x = axis.x * twist + bend.x;
    const y = axis.y * twist + bend.y;
    const z = axis.z * twist + bend.z;
    const a = parentTurn.set(by.x, by.y, by.z);

    // The part turns with its parent, about the axis by the motor, and back towards that axis.
    const motor = degrees * RADIANS_PER_DEGREE - this.#angle.x;
    turned.setTurned(axis, w, x, y, z);
    const b = ownTurn.set(
      a.x + motor * axis.x + ERROR_REDUCTION * (turned.y * axis.z - turned.z * axis.y),
      a.y + motor * axis.y + ERROR_REDUCTION * (turned.z * axis.x - turned.x * axis.z),
      a.z + motor * axis.z + ERROR_REDUCTION * (turned.x * axis.y - turned.y * axis.x),
    );
    this.turn.setTurned(b, w, -x, -y, -z);

    const kept = 1 - ERROR_REDUCTION;
    gap.set(kept * gap.x, kept * gap.y, kept * gap.z);
    gap.addCurvature(b, turned.setTurned(this.#anchor, w, x, y, z), 1);
    gap.addCurvature(a, this.#hingeOnParent, -1);
    gap.set(
      gap.x - (a.y * gap.z - a.z * gap.y),
      gap.y - (a.z * gap.x - a.x * gap.z),
      gap.z - (a.x * gap.y - a.y * gap.x),
    );

    // The part's step as the parent sees it, (1, -a/2)(1, b/2), applied to the joint's quaternion.
    const sw = 1 + (a.x * b.x + a.y * b.y + a.z * b.z) / 4;
    const sx = (b.x - a.x) / 2 - (a.y * b.z - a.z * b.y) / 4;
    const sy = (b.y - a.y) / 2 - (a.z * b.x - a.x * b.z) / 4;
    const sz = (b.z - a.z) / 2 - (a.x * b.y - a.y * b.x) / 4;
    const scale = 1 / Math.sqrt(sw * sw + sx * sx + sy * sy + sz * sz);
    const nx = scale * (sw * x + sx * w + sy * z - sz * y);
    const ny = scale * (sw * y - sx * z + sy * w + sz * x);
    const nz = scale * (sw * z + sx * y - sy * x + sz * w);
    const onAxis = nx * axis.x + ny * axis.y + nz * axis.z;
    bend.set(nx - onAxis * axis.x, ny - onAxis * axis.y, nz - onAxis * axis.z);
    this.#setAngle(degrees);
  }

  #setAngle(degrees: number): void {
    const radians = degrees * RADIANS_PER_DEGREE;
    if (radians !== this.#angle.x) this.#angle.set(radians, Math.cos(radians / 2), Math.sin(radians / 2));
  }

  /** The quaternion's part along the axis. The server reports the angle of the whole rotation, bend included. */
  #twist(share: number): number {
    const { x, y, z } = this.#bend;
    const sine = this.#angle.z;
    const twist = Math.sqrt(Math.max(0, sine * sine - share * share * (x * x + y * y + z * z)));
    return sine < 0 ? -twist : twist;
  }
}
