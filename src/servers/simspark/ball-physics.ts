import { UP, Vector3D, ZERO } from "../../core/geometry/vector.js";
import { type BallPhysics, type BallState, gatherSpin } from "../../core/soccer/ball-motion.js";
import type { Field } from "../field.js";
import { CYCLE_SECONDS, GRAVITY } from "../../core/soccer/physics.js";
import { BALL } from "./ball.js";
import { GoalShape, type Touch } from "./goal-shape.js";

/** A contact's parameters in the server's physics engine, ODE. */
interface Surface {
  /** Sliding speed per force of friction, in m/s per newton. */
  readonly slip: number;
  /** The share of an overlap that one step undoes (ERP). */
  readonly errorReduction: number;
  /** Below this speed of approach in m/s, the ball does not bounce. */
  readonly slowestBounce: number;
}

/** One contact while it is being solved. Speeds are in m/s. */
interface Contact {
  readonly normal: Vector3D;
  /** From where friction acts to the centre, in radii. */
  readonly lever: Vector3D;
  readonly grip: number;
  readonly slip: number;
  readonly parting: number;
  /** The changes of velocity that it has caused so far, along the normal and across it. */
  push: number;
  friction: Vector3D;
}

const GRASS: Surface = { slip: 0.35, errorReduction: 0.35, slowestBounce: BALL.slowestBounce };
const GOAL: Surface = { slip: 0.6, errorReduction: 0.5, slowestBounce: 1.4 };
/** Of both surfaces: m/s of give per newton (CFM), and the metres of overlap that are left alone. */
const SOFTNESS = 0.05;
const FREE_DEPTH = 0.001;
/** The drag force per speed in N·s/m, and the drag torque per spin in N·m·s. */
const DRAG = { linear: 0.01, angular: 0.00005 };
/** A solid sphere's moment of inertia over m·r². */
const INERTIA = 0.4;
/** Contacts that act together are solved in turn, this many times over (Gauss-Seidel). */
const SOLVER_PASSES = 6;

const DT = CYCLE_SECONDS;
/** What the drag leaves of speed and spin after one step. */
const SPEED_KEPT = 1 - (DRAG.linear / BALL.mass) * DT;
const SPIN_KEPT = 1 - (DRAG.angular / (INERTIA * BALL.mass * BALL.radius ** 2)) * DT;
/** The speed that a contact gives way by, per change of velocity that it causes. */
const GIVE = (SOFTNESS * BALL.mass) / DT;
const slipOf = ({ slip }: Surface): number => (slip * BALL.mass) / DT;
/** The change of velocity in one step per sliding speed, where friction acts `arm` radii from the centre. */
const gripOf = (surface: Surface, arm: number): number => 1 / (1 + (arm * arm) / INERTIA + slipOf(surface));
const GRIP = gripOf(GRASS, 1);
/** On the grass a step is linear in speed and spin, so the way to rest is a geometric series: metres per m/s of each. */
const ROLL_OUT = ((): { speed: number; spin: number } => {
  const [speedKept, speedFromSpin] = [SPEED_KEPT * (1 - GRIP), GRIP * SPIN_KEPT];
  const [spinKept, spinFromSpeed] = [SPIN_KEPT * (1 - GRIP / INERTIA), (GRIP * SPEED_KEPT) / INERTIA];
  const determinant = (1 - speedKept) * (1 - spinKept) - speedFromSpin * spinFromSpeed;
  return { speed: DT * ((1 - spinKept) / determinant - 1), spin: (DT * speedFromSpin) / determinant };
})();
/** A ball has settled on the grass within these metres and m/s of resting on it. */
const SETTLED = { height: 0.0005, climb: 0.01 };

/** The ball as SimSpark steps it: drag, spin, and soft contacts with the grass and the goals. */
export class SimSparkBall implements BallPhysics {
  readonly radius = BALL.radius;
  readonly restingHeight = BALL.restingHeight;
  /** Less than the contact's own, because the contact is soft. */
  readonly restitution = 0.69;
  readonly leastRollingDecay = 0.975;
  readonly #goals: GoalShape;
  readonly #goalLine: number;

  constructor(field: Field) {
    this.#goals = new GoalShape(field.dimensions);
    this.#goalLine = field.dimensions.length / 2;
  }

  step(ball: BallState): number {
    const { x, y, z } = ball;
    const touches = this.#goals.isNear(x, y, z, BALL.radius) && this.#goals.touches(x, y, z, BALL.radius);
    const kept = touches && touches.length > 0 ? collide(ball, touches) : moveFreely(ball);
    ball.x += ball.u * DT;
    ball.y += ball.v * DT;
    ball.z += ball.w * DT;
    return kept;
  }

  restOf({ x, y, z, u, v, w, rolling, spinX, spinY }: BallState): Vector3D<"team"> | undefined {
    if (Math.abs(z - this.restingHeight) > SETTLED.height || Math.abs(w) > SETTLED.climb) return undefined;
    const wayX = ROLL_OUT.speed * u + ROLL_OUT.spin * (rolling * u + spinY);
    const wayY = ROLL_OUT.speed * v + ROLL_OUT.spin * (rolling * v - spinX);
    // Spin can turn it round, so it may go farther than where it ends.
    const farthest = Math.max(Math.abs(x), Math.abs(x + wayX)) + Math.abs(spinY) * ROLL_OUT.spin + this.radius;
    return farthest < this.#goalLine ? Vector3D.cartesian(x + wayX, y + wayY, this.restingHeight) : undefined;
  }
}

/** The speed at which a contact tries to part the ball from a surface that it approaches at `approach` m/s. */
function partingSpeed(surface: Surface, depth: number, approach: number): number {
  const rebound = approach > surface.slowestBounce ? BALL.restitution * approach : 0;
  return Math.max(rebound, (surface.errorReduction / DT) * (depth - FREE_DEPTH));
}

/** The new velocity and spin in the air or on the grass. It is {@link collide} for one level contact, in closed form. */
function moveFreely(ball: BallState): number {
  const isTouching = ball.z < BALL.radius;
  const falling = ball.w * SPEED_KEPT - GRAVITY * DT;
  const parting = isTouching ? partingSpeed(GRASS, BALL.radius - ball.z, -ball.w) : -Infinity;
  ball.w = Math.max(falling, (parting + GIVE * falling) / (1 + GIVE));

  const grip = isTouching ? GRIP : 0;
  const sliding = SPEED_KEPT - ball.rolling * SPIN_KEPT;
  const kept = SPEED_KEPT - grip * sliding;
  ball.rolling = (ball.rolling * SPIN_KEPT + (grip * sliding) / INERTIA) / kept;
  const drive = grip * SPIN_KEPT;
  ball.u = kept * ball.u + drive * ball.spinY;
  ball.v = kept * ball.v - drive * ball.spinX;
  // The velocity that the spin drives takes its rolling share along, which must not count twice.
  const spinKept = SPIN_KEPT - drive / INERTIA - drive * ball.rolling;
  ball.spinX *= spinKept;
  ball.spinY *= spinKept;
  ball.spinZ *= SPIN_KEPT;
  return kept;
}

/** The new velocity and spin of a ball that touches a goal, and perhaps the grass. */
function collide(ball: BallState, touches: readonly Touch[]): number {
  gatherSpin(ball);
  const before: Vector3D = Vector3D.cartesian(ball.u, ball.v, ball.w);
  let velocity = before.times(SPEED_KEPT).minus(UP.times(GRAVITY * DT));
  let spin: Vector3D = Vector3D.cartesian(ball.spinX, ball.spinY, ball.spinZ).times(SPIN_KEPT);
  const contactWith = (surface: Surface, { normal, depth }: Touch, arm: number): Contact => ({
    normal,
    lever: normal.times(arm),
    grip: gripOf(surface, arm),
    parting: partingSpeed(surface, depth, -before.dot(normal)),
    slip: slipOf(surface),
    push: 0,
    friction: ZERO,
  });
  // On a box, friction acts at the box's surface, which lies inside the ball.
  const contacts = touches.map((touch) => contactWith(GOAL, touch, Math.max(0, 1 - touch.depth / BALL.radius)));
  if (ball.z < BALL.radius) contacts.push(contactWith(GRASS, { normal: UP, depth: BALL.radius - ball.z }, 1));

  for (let pass = 0; pass < SOLVER_PASSES; pass++) {
    for (const contact of contacts) {
      const { normal, lever, parting, grip, slip } = contact;
      const away = velocity.dot(normal);
      const push = Math.max(-contact.push, (parting - away - GIVE * contact.push) / (1 + GIVE));
      const sliding = velocity.minus(normal.times(away)).minus(spin.cross(lever));
      const friction = sliding.plus(contact.friction.times(slip)).times(-grip);
      contact.push += push;
      contact.friction = contact.friction.plus(friction);
      velocity = velocity.plus(normal.times(push)).plus(friction);
      spin = spin.plus(friction.cross(lever).times(1 / INERTIA));
    }
  }
  [ball.u, ball.v, ball.w] = velocity.toArray();
  [ball.spinX, ball.spinY, ball.spinZ] = spin.toArray();
  return SPEED_KEPT;
}
