import { clamp, RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS, GRAVITY } from "../../core/soccer/physics.js";
import { approach, length, type Point } from "../math.js";
import type { FullGaitParameters } from "./parameters.js";

/** A planned ankle, in metres from the planned centre of mass along the robot's heading, and radians from it. */
export class Footprint {
  x = 0.5;
  y = 0.5;
  yaw = 0.5;
  /** Over the ground. */
  lift = 0.5;
}

/** Forward and left in m/s, and the turn in rad/s. */
export interface Velocity {
  x: number;
  y: number;
  turn: number;
}

/** The measured centre of mass less the planned one, in metres and m/s along the robot's heading. */
export interface Deviation {
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  /** How much farther the left foot is behind its plan than the right one, in metres. */
  readonly leftLag: number;
  /** The torso's own rate of turn, in rad/s. */
  readonly turnRate: number;
}

export const LEFT = 0;
export const RIGHT = 1;
export type Leg = typeof LEFT | typeof RIGHT;

const HALT: Readonly<Velocity> = { x: 0, y: 0, turn: 0 };
/** Seconds added to the time in which the ZMP must undo an error, so that it stays calm as a step ends. */
const ZMP_HORIZON = 0.06;
/** On two feet the ZMP lies this many times farther from the aim than the capture point does. */
const STANDING_GAIN = 2;
/** A step takes a new command until this phase. */
const LAST_REPLAN = 0.4;
/** How much slower and faster than usual a step may run. */
const PACE = { slowest: 0.7, fastest: 1.6 };
/** Limits of a step as shares of the leg's length. */
const REACH = { forward: 1, sideways: 0.8 };
/** In sole widths: a body that sways more than this from its plan does not stop stepping. */
const CALM = 0.3;
/** Of the turn that slipping feet have lost: the seconds for which it is remembered, and the most radians. */
const SLIP = { memory: 2, most: 0.3 };
/** Feet this far from side by side are worth another step: a share of the stance's width, and radians. */
const UNTIDY = { offset: 0.2, yaw: 0.1 };

/**
 * Plans the centre of mass and the feet on a linear inverted pendulum.
 *
 * With the centre of mass c, the zero-moment point p and ω = √(g / height), the pendulum is c̈ = ω²(c - p). Its capture
 * point ξ = c + ċ/ω runs away from p as ξ(t) = p + (ξ - p)·exp(ωt). A steady walk ends each step with ξ at a fixed
 * offset from the landing foot. Errors are taken up first by moving p within the sole, and then by the place and time
 * of the landing. See Englsberger et al. 2011 and Khadiv et al. 2016.
 *
 * The frame moves with the planned centre of mass and turns with the heading. Everything is changed in place.
 */
export class Stepper {
  readonly feet = [new Footprint(), new Footprint()] as const;
  /** The planned zero-moment point, in metres. */
  readonly zmp = { x: 0.5, y: 0.5 };
  /** The command that this step carries out. */
  readonly stride: Velocity = { x: 0.5, y: 0.5, turn: 0.5 };
  /** The forward speed in m/s, smoothed for the posture to follow. */
  speed = 0.5;
  support: Leg = LEFT;
  /** From 0 to 1 within a step. */
  phase = 0.5;
  /** `shifting` moves the weight onto one foot before the first step. */
  mode: "standing" | "shifting" | "stepping" = "standing";

  readonly #velocity = { x: 0.5, y: 0.5 };
  readonly #lastStride: Velocity = { x: 0.5, y: 0.5, turn: 0.5 };
  /** Where the swing foot will land, from the supporting one. */
  readonly #landing = { x: 0.5, y: 0.5 };
  /** The turn that was asked for and not made, in radians: now, at the last footfall, and over the last two. */
  readonly #slip = { now: 0.5, last: 0.5, mean: 0.5 };
  readonly #omega: number;

  constructor(
    private readonly parameters: FullGaitParameters,
    private readonly size: { height: number; legLength: number; soleWidth: number; soleLength: number },
  ) {
    this.#omega = Math.sqrt(GRAVITY / (size.height * parameters.pendulumScale));
  }

  /** Seconds from one footfall to the next at the present speed. */
  get stepTime(): number {
    const { stepTime, stepTimePerSpeed } = this.parameters;
    return Math.max(stepTime + stepTimePerSpeed * Math.abs(this.speed), stepTime / 2);
  }

  /** Whether this step takes no more commands. */
  get isStrideFixed(): boolean {
    return this.mode === "stepping" && this.phase >= LAST_REPLAN;
  }

  /** The share of the weight that the left foot bears. */
  get leftLoad(): number {
    const [left, right] = this.feet;
    if (this.mode !== "stepping") return clamp((this.zmp.y - right.y) / Math.max(left.y - right.y, 0.01), 0, 1);
    const onSupport = Math.min(1, 0.5 + Math.min(this.phase, 1 - this.phase) / (this.parameters.doubleSupport + 1e-6));
    return this.support === LEFT ? onSupport : 1 - onSupport;
  }

  /** Whether the robot stands with its weight between its feet. */
  get isAtRest(): boolean {
    const { x, y } = this.#velocity;
    return this.mode === "standing" && Math.abs(x) + Math.abs(y) < 0.02 * this.size.legLength * this.#omega;
  }

  /** Whether the planned pendulum has fallen beyond the legs' reach, as it can while the robot is held or stuck. */
  get hasDiverged(): boolean {
    const { x, y } = this.feet[this.support];
    return !(length(x, y) < this.size.legLength);
  }

  /** Stands still on {@link feet}, which the caller has placed. */
  reset(): void {
    this.mode = "standing";
    this.phase = this.speed = this.#velocity.x = this.#velocity.y = this.zmp.x = this.zmp.y = 0;
    this.#slip.now = this.#slip.last = this.#slip.mean = 0;
    Object.assign(this.stride, HALT);
    Object.assign(this.#lastStride, HALT);
  }

  /** After {@link reset}, starts a step on that foot, with the centre of mass at that velocity in m/s. */
  stepOn(support: Leg, { x, y }: Point): void {
    this.mode = "stepping";
    this.support = support;
    this.#velocity.x = x;
    this.#velocity.y = y;
  }

  /** After a pause, goes on from {@link feet}, which the caller has placed, with the measured velocity in m/s. */
  resume(support: Leg, velocity: { x: number; y: number }, seconds: number): void {
    const { resumeProgress, resumePhase, resumeVelocity, resumeStride } = this.parameters;
    const progressed = this.phase + (resumeProgress * seconds) / this.stepTime;
    this.phase = support === this.support ? clamp(progressed, 0, clamp(resumePhase, 0, 0.95)) : 0;
    this.support = support;
    this.feet[support === LEFT ? RIGHT : LEFT].lift = this.#swingLift();
    this.#velocity.x += resumeVelocity * (velocity.x - this.#velocity.x);
    this.#velocity.y += resumeVelocity * (velocity.y - this.#velocity.y);
    for (const axis of ["x", "y", "turn"] as const) this.#lastStride[axis] = this.stride[axis] *= resumeStride;
  }

  /** One cycle. Without a command the robot comes to a halt. */
  advance(command: Velocity | undefined, deviation: Deviation): void {
    if (this.mode !== "stepping") return this.#balanceOnBothFeet(command, deviation);
    const rest = this.#step(command, deviation, CYCLE_SECONDS);
    const slip = this.#slip;
    const rate = this.#sprinting * (this.stride.turn - deviation.turnRate) - slip.now / SLIP.memory;
    slip.now = clamp(slip.now + rate * CYCLE_SECONDS, -SLIP.most, SLIP.most);
    if (this.phase < 1) return;
    // The torso swings to and fro with each pair of steps.
    slip.mean = (slip.now + slip.last) / 2;
    slip.last = slip.now;
    this.support = this.support === LEFT ? RIGHT : LEFT;
    this.phase = 0;
    const { x, y, turn } = Object.assign(this.#lastStride, this.stride);
    const isCalm = Math.abs(deviation.y) + Math.abs(deviation.vy) / this.#omega < CALM * this.size.soleWidth;
    if (!command && x === 0 && y === 0 && turn === 0 && isCalm && this.#canStand(deviation)) this.mode = "standing";
    else this.#step(command, deviation, rest);
  }

  /** The share of the top speed in its direction that this step has. Feet slip more in long steps. */
  get #sprinting(): number {
    const { maxForward, maxSideways } = this.parameters;
    return length(this.stride.x / maxForward, this.stride.y / maxSideways);
  }

  #captureX(deviation: Deviation): number {
    const { offsetGainX, velocityGainX } = this.parameters;
    return offsetGainX * deviation.x + (this.#velocity.x + velocityGainX * deviation.vx) / this.#omega;
  }

  #captureY(deviation: Deviation): number {
    const { offsetGainY, velocityGainY } = this.parameters;
    return offsetGainY * deviation.y + (this.#velocity.y + velocityGainY * deviation.vy) / this.#omega;
  }

  /** Whether the feet are side by side, with the capture point over them. */
  #canStand(deviation: Deviation): boolean {
    const { stanceWidth, zmpOffset } = this.parameters;
    const [left, right] = this.feet;
    const x = this.#captureX(deviation) - (left.x + right.x) / 2 - zmpOffset;
    const y = this.#captureY(deviation);
    return (
      Math.abs(x) < 0.35 * this.size.soleLength &&
      y < left.y + this.size.soleWidth / 4 &&
      y > right.y - this.size.soleWidth / 4 &&
      Math.abs(left.x - right.x) < UNTIDY.offset * stanceWidth &&
      Math.abs(left.y - right.y - stanceWidth) < UNTIDY.offset * stanceWidth &&
      Math.abs(left.yaw - right.yaw) < UNTIDY.yaw
    );
  }

  #balanceOnBothFeet(command: Velocity | undefined, deviation: Deviation): void {
    const { stanceWidth, stepTime, zmpOffset } = this.parameters;
    const [left, right] = this.feet;
    const captureX = this.#captureX(deviation);
    const captureY = this.#captureY(deviation);
    if (!command && this.#canStand(deviation)) this.mode = "standing";
    else if (this.mode === "standing") {
      this.mode = "shifting";
      // The first step should be the one that can open the legs, unless the weight is already to one side.
      const offCentre = captureY - (left.y + right.y) / 2;
      const isAside = !command || Math.abs(offCentre) > stanceWidth / 4;
      this.support = (isAside ? offCentre : -command.y - command.turn * stanceWidth) >= 0 ? LEFT : RIGHT;
    }
    const support = this.feet[this.support];
    const aimX = (this.mode === "standing" ? (left.x + right.x) / 2 : support.x) + zmpOffset;
    const aimY = this.mode === "standing" ? (left.y + right.y) / 2 : support.y;
    const rangeX = this.size.soleLength / 3;
    const [back, front] = [Math.min(left.x, right.x) - rangeX, Math.max(left.x, right.x) + rangeX];
    this.zmp.x = clamp(aimX + STANDING_GAIN * (captureX - aimX), back + zmpOffset, front + zmpOffset);
    this.zmp.y = clamp(aimY + STANDING_GAIN * (captureY - aimY), right.y, left.y);
    this.#move(deviation, CYCLE_SECONDS, 0);

    const inward = (this.#captureY(deviation) - support.y) * (this.support === LEFT ? -1 : 1);
    if (this.mode === "shifting" && inward < (1.2 * stanceWidth) / (Math.exp(this.#omega * stepTime) + 1)) {
      this.mode = "stepping";
    }
  }

  /** Goes on with the step for `seconds`, and returns what is left of them if it ends sooner. */
  #step(command: Velocity | undefined, deviation: Deviation, seconds: number): number {
    const p = this.parameters;
    const { stride, phase, zmp, stepTime } = this;
    const support = this.feet[this.support];
    const swing = this.feet[this.support === LEFT ? RIGHT : LEFT];
    /** The swing foot's side. */
    const side = this.support === LEFT ? -1 : 1;
    if (!this.isStrideFixed) this.#takeCommand(command);

    // Legs cannot cross, so the leading foot goes sideways and turns for two steps, and the other one follows.
    const stepX = stride.x * stepTime * p.strideGain;
    const sideways = 2 * stride.y * stepTime * p.strideGain;
    const stepY = side * (p.stanceWidth + Math.max(0, side * sideways));
    const nextY = -side * (p.stanceWidth + Math.max(0, -side * sideways));
    const stepTurn = (stride.turn + p.headingGain * this.#sprinting * this.#slip.mean) * stepTime * p.strideGain;
    const splay = side * Math.max(0, side * stepTurn);
    const turnLeft = support.yaw + splay;

    // The capture point's offset b from the landing foot repeats every two steps: b·E² = next·E + step + b.
    const growth = Math.exp(this.#omega * stepTime);
    const offsetX = ((stepX - stepTurn * nextY) * growth + stepX - 2 * stepTurn * stepY) / (growth ** 2 - 1);
    const offsetY = ((nextY + stepTurn * stepX) * growth + stepY + 2 * stepTurn * stepX) / (growth ** 2 - 1);

    // By how much the capture point would miss that if the ZMP stayed in place.
    const centreX = support.x + p.zmpOffset + p.zmpOffsetPerSpeed * this.speed;
    const remaining = Math.exp(this.#omega * stepTime * (1 - phase));
    const missX = (this.#captureX(deviation) - centreX) * remaining - (stepX + offsetX - turnLeft * (stepY + offsetY));
    const missY =
      (this.#captureY(deviation) - support.y) * remaining - (stepY + offsetY + turnLeft * (stepX + offsetX));
    const leverage = remaining - Math.exp(-this.#omega * ZMP_HORIZON);
    zmp.x = centreX + clamp(missX / leverage, -p.zmpRangeX, p.zmpRangeX);
    zmp.y = support.y + clamp(missY / leverage, -p.zmpRangeY, p.zmpRangeY);
    const beyondX = approach(missX, 0, p.zmpRangeX * leverage);
    const beyondY = approach(missY, 0, p.zmpRangeY * leverage);

    const { legLength, soleWidth } = this.size;
    const landing = this.#landing;
    const freedom = phase <= p.landingFreeze ? 1 : ((1 - phase) / (1 - p.landingFreeze)) ** 2;
    const wantedX = stepX - turnLeft * stepY + beyondX - p.offsetGainX * deviation.x;
    const wantedY = stepY + turnLeft * stepX + beyondY - p.offsetGainY * deviation.y;
    const widest = p.stanceWidth + REACH.sideways * legLength;
    landing.x += freedom * (clamp(wantedX, -REACH.forward * legLength, REACH.forward * legLength) - landing.x);
    landing.y += freedom * (side * clamp(side * wantedY, p.narrowestStep * soleWidth, widest) - landing.y);

    const inward = side * beyondY * (side * beyondY > 0 ? 1 : p.outwardTiming);
    const haste = clamp(1 + (p.timingGain * inward) / p.stanceWidth, PACE.slowest, PACE.fastest);
    const lag = Math.max(0, side * Math.sign(landing.x) * deviation.leftLag) / legLength;
    const pace = haste / Math.max(1, 1 + p.patience * lag) / stepTime;
    const used = Math.min(seconds, (1 - phase) / pace);
    this.phase = used < seconds ? 1 : phase + used * pace;

    const before = this.#swingProgress(phase);
    const share = before < 1 ? (this.#swingProgress(this.phase) - before) / (1 - before) : 0;
    swing.x += share * (support.x + landing.x - swing.x);
    swing.y += share * (support.y + landing.y - swing.y);
    swing.yaw += share * (turnLeft + splay - swing.yaw);
    swing.lift = this.#swingLift();
    this.#move(deviation, used, (turnLeft * (this.phase - phase)) / (1 - phase));
    return seconds - used;
  }

  /**
   * Sets this step's stride: the command, within one step's acceleration of the last stride. It changes along a
   * straight line, which keeps it within the gait's limits on the way.
   */
  #takeCommand(command: Velocity | undefined): void {
    const { accelerationY, turnAcceleration, accelerationXPerSpeed } = this.parameters;
    const atRest = this.parameters.accelerationX;
    const accelerationX = Math.max(atRest + accelerationXPerSpeed * Math.abs(this.speed), atRest / 2);
    const last = this.#lastStride;
    const { x, y, turn } = command ?? HALT;
    const seconds = length(
      length((x - last.x) / accelerationX, (y - last.y) / accelerationY),
      (turn - last.turn) / (turnAcceleration * RADIANS_PER_DEGREE),
    );
    const shortfall = Math.max(0, 1 - this.stepTime / seconds);
    this.stride.x = x + shortfall * (last.x - x);
    this.stride.y = y + shortfall * (last.y - y);
    this.stride.turn = turn + shortfall * (last.turn - turn);
  }

  /** From 0 to 1 while the swing foot is off the ground. */
  #airbornePhase(phase: number): number {
    const { doubleSupport } = this.parameters;
    return clamp((phase - doubleSupport / 2) / (1 - doubleSupport), 0, 1);
  }

  #swingLift(): number {
    const { lift, liftPerSpeed, liftSkew } = this.parameters;
    const t = this.#airbornePhase(this.phase);
    return (lift + liftPerSpeed * Math.abs(this.speed)) * Math.sin(Math.PI * (t + liftSkew * t * (1 - t)));
  }

  /** The share of its way that the swing foot has gone. */
  #swingProgress(phase: number): number {
    const t = this.#airbornePhase(phase);
    const { swingEase, swingEasePerSpeed } = this.parameters;
    return t + clamp(swingEase + swingEasePerSpeed * Math.abs(this.speed), -1, 1) * (t * t * (3 - 2 * t) - t);
  }

  /** Lets the pendulum fall about the ZMP, and carries the frame along and round by `turn` radians. */
  #move(deviation: Deviation, seconds: number, turn: number): void {
    const p = this.parameters;
    const velocity = this.#velocity;
    const omega = this.#omega;
    const cosh = Math.cosh(omega * seconds);
    const sinh = Math.sinh(omega * seconds);
    const x = p.offsetGainX * deviation.x - this.zmp.x;
    const y = p.offsetGainY * deviation.y - this.zmp.y;
    const movedX = x * (cosh - 1) + (velocity.x * sinh) / omega + p.complianceX * deviation.x * seconds;
    const movedY = y * (cosh - 1) + (velocity.y * sinh) / omega + p.complianceY * deviation.y * seconds;
    velocity.x = x * omega * sinh + velocity.x * cosh + p.dampingX * deviation.vx * seconds;
    velocity.y = y * omega * sinh + velocity.y * cosh + p.dampingY * deviation.vy * seconds;

    const cos = Math.cos(turn);
    const sin = Math.sin(turn);
    const carry = (point: { x: number; y: number }, byX: number, byY: number): void => {
      const forward = point.x - byX;
      const left = point.y - byY;
      point.x = cos * forward + sin * left;
      point.y = cos * left - sin * forward;
    };
    carry(velocity, 0, 0);
    carry(this.#landing, 0, 0);
    carry(this.zmp, movedX, movedY);
    for (const foot of this.feet) {
      carry(foot, movedX, movedY);
      foot.yaw -= turn;
    }
    this.speed += ((this.stride.x - this.speed) * seconds) / this.stepTime;
  }
}
