import { clamp } from "../../../core/geometry/angles.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { BallPhysics, BallState } from "../../../core/soccer/ball-motion.js";
import type { Field } from "../../field.js";
import { CYCLE_SECONDS, GRAVITY } from "../../../core/soccer/physics.js";
import { MUJOCO_BALL, STEP_SECONDS, STEPS_PER_CYCLE } from "../physics.js";
import { BallContact, IMPACT, SPIN_GAIN } from "./ball-contact.js";
import { GoalFrame, type TouchListener } from "./goal-frame.js";
import { RollTable } from "./roll-table.js";

const DT = CYCLE_SECONDS;
/** Of every contact, per unit of mass: 1/s² and 1/s. They are the server's over MuJoCo's impedance. */
const STIFFNESS = MUJOCO_BALL.stiffness / 0.95;
const DAMPING = MUJOCO_BALL.damping / 0.95;
/** Sliding and rolling friction act on each other, and are solved in turn this many times. */
const PASSES = 3;
// DRAG and GRASS are fitted to runs of the server's own model; docs/estimation.md has the method.
/** The deceleration per squared speed, in 1/m. The server's depends on how the ball is turned, which is never seen. */
const DRAG = { speed: 0.0333, spin: 0.035 };
/** The mean contact of a ball on the ground. */
const GRASS = { solver: 0.021, sliding: 0.2, rolling: 0.03, load: 0.33 };
/** In m/s. A slower bounce is under a centimetre high, and counts as rolling. */
const SLOWEST_BOUNCE = 0.4;
/** A rolling ball keeps slipping here: its spin is this share of the spin without slip. */
const ROLLING_SPIN = 0.83;
/** In m/s. Below it, a share of the speed cannot stand for the spin. */
const CREEPING = 0.01;
/** In m/s. A roll is steady with less slip than this, beyond the usual, and less spin about the vertical. */
const STEADY = { slip: 0.02, spin: 0.02 };
/** In m/s. A ball this slow goes a tenth of a millimetre more. */
const STILL = 0.0005;

/** The ball as the MuJoCo server steps it: quadratic drag, and soft contacts with the grass and the goals. */
export class MujocoBall implements BallPhysics {
  readonly radius = MUJOCO_BALL.radius;
  readonly restingHeight = MUJOCO_BALL.restingHeight;
  readonly restitution = 0.65;
  readonly leastRollingDecay = 0.99;
  /** Grass is the same on every pitch. */
  static #rolls: RollTable | undefined;
  readonly #goals: GoalFrame;
  readonly #contact = new BallContact();
  /** The ball that {@link #collide} acts on. */
  #ball!: BallState;

  constructor(field: Field) {
    this.#goals = new GoalFrame(field.dimensions, this.radius);
  }

  step(ball: BallState): number {
    const { x, y, z, u, v, w } = ball;
    joinSpin(ball);
    const speed = Math.sqrt(u * u + v * v + w * w);
    const airKept = slowInAir(ball, speed);
    const isAtGoal = this.#goals.isNear(x, y, z, speed * DT);
    const depth = this.radius - z;
    if (!isAtGoal && depth > 0 && w * w + STIFFNESS * depth * depth < SLOWEST_BOUNCE ** 2) this.#roll(ball);
    else this.#fly(ball, isAtGoal);
    splitSpin(ball);
    const squaredSpeed = u * u + v * v;
    return isAtGoal || squaredSpeed < CREEPING ** 2 ? airKept : clamp((ball.u * u + ball.v * v) / squaredSpeed, 0, 1);
  }

  restOf({ x, y, z, u, v, w, rolling, spinX, spinY, spinZ }: BallState): Vector3D<"team"> | undefined {
    const slipU = spinY + ROLLING_SPIN * (rolling - 1) * u;
    const slipV = ROLLING_SPIN * (rolling - 1) * v - spinX;
    const isRolling = z === this.restingHeight && w === 0 && Math.abs(spinZ) < STEADY.spin;
    if (!isRolling || slipU * slipU + slipV * slipV > STEADY.slip ** 2) return undefined;
    // Sliding friction trades speed for spin, so what slip is left counts as the speed that it will become.
    const steadyU = u + slipU / (SPIN_GAIN + ROLLING_SPIN);
    const steadyV = v + slipV / (SPIN_GAIN + ROLLING_SPIN);
    const rolls = (MujocoBall.#rolls ??= new RollTable((u, v) => this.#rollOut(u, v)));
    const end = Vector3D.cartesian<"team">(x + rolls.way(steadyU, steadyV), y + rolls.way(steadyV, steadyU), z);
    return this.#goals.isClearOf(x, y, end.x, end.y) ? end : undefined;
  }

  #rollOut(u: number, v: number): [x: number, y: number] {
    const ball = { x: 0, y: 0, z: this.restingHeight, u, v, w: 0, rolling: 1, spinX: 0, spinY: 0, spinZ: 0 };
    for (let speed; (speed = Math.sqrt(ball.u * ball.u + ball.v * ball.v)) > STILL; splitSpin(ball)) {
      joinSpin(ball);
      slowInAir(ball, speed);
      this.#roll(ball);
    }
    return [ball.x, ball.y];
  }

  /** On the server a rolling ball hops by a millimetre or so. This is its mean motion, in which the grass bears its weight. */
  #roll(ball: BallState): void {
    const contact = this.#contact;
    const { u, v, spinX, spinY } = ball;
    contact.solve(GRASS, GRASS.load, u - spinY, v + spinX, spinY, -spinX, ball.spinZ);
    const { friction } = contact;
    const scale = (GRAVITY * DT) / contact.push;
    ball.u -= scale * friction[0]!;
    ball.v -= scale * friction[1]!;
    ball.spinY += SPIN_GAIN * scale * (friction[0]! - friction[2]!);
    ball.spinX -= SPIN_GAIN * scale * (friction[1]! - friction[3]!);
    ball.spinZ -= SPIN_GAIN * scale * friction[4]!;
    ball.x += ((u + ball.u) / 2) * DT;
    ball.y += ((v + ball.v) / 2) * DT;
    ball.z = this.restingHeight;
    ball.w = 0;
  }

  /** The server's own steps, with whatever the ball meets. */
  #fly(ball: BallState, isAtGoal: boolean): void {
    this.#ball = ball;
    for (let k = 0; k < STEPS_PER_CYCLE; k++) {
      if (isAtGoal) this.#goals.forEachTouch(ball.x, ball.y, ball.z, this.#collide);
      if (ball.z < this.radius) this.#collide(0, 0, 1, this.radius - ball.z);
      ball.w -= GRAVITY * STEP_SECONDS;
      ball.x += ball.u * STEP_SECONDS;
      ball.y += ball.v * STEP_SECONDS;
      ball.z += ball.w * STEP_SECONDS;
    }
  }

  /** One substep of a contact with the normal n. */
  readonly #collide: TouchListener = (nx, ny, nz, depth) => {
    const ball = this.#ball;
    const { u, v, w, spinX, spinY, spinZ } = ball;
    // MuJoCo's tangents: a is the y axis made square to n, or the z axis if y is too near n, and b = n × a.
    const isY = Math.abs(ny) < 0.5;
    const along = isY ? ny : nz;
    const perLength = 1 / Math.sqrt(1 - along * along);
    const ax = -along * nx * perLength;
    const ay = (+isY - along * ny) * perLength;
    const az = (+!isY - along * nz) * perLength;
    const bx = ny * az - nz * ay;
    const by = nz * ax - nx * az;
    const bz = nx * ay - ny * ax;
    const rollA = spinX * bx + spinY * by + spinZ * bz;
    const rollB = -(spinX * ax + spinY * ay + spinZ * az);
    const load = (STIFFNESS * depth + GRAVITY * nz) / DAMPING - (u * nx + v * ny + w * nz);
    const slipA = u * ax + v * ay + w * az - rollA;
    const slipB = u * bx + v * by + w * bz - rollB;
    const contact = this.#contact;
    const { friction } = contact;
    friction.fill(0);
    // Friction against sliding spins the ball, and so the other way round. Each pass allows for that of the pass before.
    for (let pass = 0; pass < PASSES; pass++) {
      const slipsA = slipA + SPIN_GAIN * friction[2]!;
      const slipsB = slipB + SPIN_GAIN * friction[3]!;
      const rollsA = rollA + SPIN_GAIN * friction[0]!;
      const rollsB = rollB + SPIN_GAIN * friction[1]!;
      contact.solve(IMPACT, load, slipsA, slipsB, rollsA, rollsB, spinX * nx + spinY * ny + spinZ * nz);
    }

    const { push } = contact;
    const scale = DAMPING * STEP_SECONDS;
    ball.u += scale * (push * nx - friction[0]! * ax - friction[1]! * bx);
    ball.v += scale * (push * ny - friction[0]! * ay - friction[1]! * by);
    ball.w += scale * (push * nz - friction[0]! * az - friction[1]! * bz);
    const aboutA = SPIN_GAIN * scale * (friction[3]! - friction[1]!);
    const aboutB = SPIN_GAIN * scale * (friction[0]! - friction[2]!);
    const aboutN = -SPIN_GAIN * scale * friction[4]!;
    ball.spinX += aboutA * ax + aboutB * bx + aboutN * nx;
    ball.spinY += aboutA * ay + aboutB * by + aboutN * ny;
    ball.spinZ += aboutA * az + aboutB * bz + aboutN * nz;
  };
}

/** One cycle of drag. Returns the share of the speed that is left. */
function slowInAir(ball: BallState, speed: number): number {
  const { spinX, spinY, spinZ } = ball;
  const kept = 1 / (1 + DRAG.speed * speed * DT);
  const spinKept = 1 / (1 + DRAG.spin * Math.sqrt(spinX * spinX + spinY * spinY + spinZ * spinZ) * DT);
  ball.u *= kept;
  ball.v *= kept;
  ball.w *= kept;
  ball.spinX *= spinKept;
  ball.spinY *= spinKept;
  ball.spinZ *= spinKept;
  return kept;
}

/** Makes the spin vector the whole spin, until {@link splitSpin}. */
function joinSpin(ball: BallState): void {
  ball.spinX -= ROLLING_SPIN * ball.rolling * ball.v;
  ball.spinY += ROLLING_SPIN * ball.rolling * ball.u;
}

/** Moves as much of the whole spin as goes with the motion into the rolling share. */
function splitSpin(ball: BallState): void {
  const { u, v } = ball;
  const squaredSpeed = u * u + v * v;
  if (squaredSpeed > CREEPING ** 2)
    ball.rolling = clamp((ball.spinY * u - ball.spinX * v) / (ROLLING_SPIN * squaredSpeed), 0, 1);
  ball.spinX += ROLLING_SPIN * ball.rolling * v;
  ball.spinY -= ROLLING_SPIN * ball.rolling * u;
}
