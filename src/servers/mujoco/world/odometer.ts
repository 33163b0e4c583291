import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { multiply, normalize, type Quaternion, rotate } from "../../../core/geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS, GRAVITY, GRAVITY_VECTOR } from "../../../core/soccer/physics.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { PoseFilter, stepRotation } from "../../../world/localization/pose-filter.js";
import { CORRELATED_CYCLES, START_SIGMA, UNSENSED_TURN_SIGMA } from "../../../world/localization/tuning.js";
import { within } from "../../../world/localization/sensor-noise.js";
import { Footholds } from "./footholds.js";
import { jitterOf, recoilOf } from "./recoil.js";
import { SentLimbs } from "./sent-limbs.js";
import {
  ACCELERATION_SIGMA,
  ACCELERATION_SMOOTHING,
  ANY_SPEED_SIGMA,
  FELT_TILT_SIGMA,
  JOINT_RESET,
  LANDING,
  LARGEST_READING,
  LYING,
  TURN_SIGMA,
} from "./tuning.js";

const RADIANS_PER_CYCLE = RADIANS_PER_DEGREE * CYCLE_SECONDS;
/** A robot is at rest while it turns by less than this many deg/s, and feels gravity to within so many m/s². */
const REST = { rate: 3, acceleration: 0.3 };
/** In m/s². A harder knock is over long before the next percept. */
const HARDEST = 60;

/** What one percept says of the body. */
interface Senses {
  readonly limbs: SentLimbs;
  /** deg/s and m/s². */
  readonly rate?: Vector3D<"torso">;
  readonly felt?: Vector3D<"torso">;
}

/** Moves the pose filter on by what a Booster robot feels: gyro, accelerometer, joints and feet. */
export class Odometer {
  readonly filter = new PoseFilter();
  /** The last that was reported, in deg/s. */
  rate: Vector3D<"torso"> = ZERO;
  /** Whether the filter has a tilt. */
  isLevelled = false;
  #now: Senses;
  #before: Senses;
  /** The cycle before that, if the three follow each other. */
  #earlier: Senses | undefined;
  #isContinuous = false;
  #hasJoints = false;
  readonly #feet: Footholds;

  constructor(robot: RobotModel) {
    this.#now = this.#before = { limbs: new SentLimbs(robot) };
    this.#feet = new Footholds(robot);
  }

  get limbs(): SentLimbs {
    return this.#now.limbs;
  }

  /** The filter's velocity is the mean over the newest cycle. This is the one at its end, and its variance beyond the filter's. */
  get velocity(): { value: Vector3D<"team">; variance: number } {
    if (!this.#isContinuous) return { value: this.filter.velocity, variance: 0 };
    const [now, before] = [this.#now, this.#before].map(({ felt }) =>
      felt && felt.r < HARDEST ? this.filter.torso.directionToParent(felt).plus(GRAVITY_VECTOR) : ZERO,
    ) as [Vector3D<"team">, Vector3D<"team">];
    const change = now.plus(before).times(CYCLE_SECONDS / 4);
    return { value: this.filter.velocity.plus(change), variance: ((now.distanceTo(before) * CYCLE_SECONDS) / 6) ** 2 };
  }

  /** Whether the joints are as a teleport leaves them. */
  get isStraight(): boolean {
    return this.#offStraight < JOINT_RESET.most;
  }

  /** Whether the newest percept shows a teleport: the joints have jumped to 0, or a robot at rest is suddenly falling. */
  feelsTeleport(cycles: number): boolean {
    if (!this.isStraight) return false;
    const jump = (meanSize(jitterOf(this.#before.limbs, this.limbs)) * DEGREES_PER_RADIAN) / cycles ** 2;
    const wasAtRest = this.#earlier !== undefined && this.#isAtRest(this.#earlier) && this.#isAtRest(this.#before);
    const isDropped = wasAtRest && (this.#now.felt?.r ?? GRAVITY) < GRAVITY / 3;
    return jump > Math.max(JOINT_RESET.leastJump, 2 * this.#offStraight) || isDropped;
  }

  /** Takes a percept that comes `cycles` after the one before. The filter stays in the old cycle until {@link predict}. */
  read(data: ParsedData, cycles: number): void {
    const rate = within(data.gyroscope, LARGEST_READING.rate);
    const felt = within(data.accelerometer, LARGEST_READING.acceleration);
    const limbs = this.limbs.after(data);
    if (cycles > 0) {
      this.#earlier = cycles === 1 && this.#isContinuous ? this.#before : undefined;
      this.#before = this.#now;
      this.#isContinuous = cycles === 1 && this.#hasJoints;
      this.filter.gyroNoise.read(rate);
      this.filter.accelerometerNoise.read(felt);
    }
    this.#hasJoints = data.joints.llj4 !== undefined;
    this.#isContinuous &&= this.#hasJoints;
    this.#now = { limbs, rate, felt };
    this.rate = rate ?? this.rate;
  }

  /** Brings the filter to the newest percept. Without `usesLimbs` it is cheaper and rougher. */
  predict(cycles: number, usesLimbs: boolean): void {
    const { filter } = this;
    const [now, before, earlier] = [this.#now, this.#before, this.#earlier];
    const jitter = this.#isContinuous ? jitterOf(before.limbs, now.limbs) : [];
    const roughness = Math.sqrt(jitter.reduce((sum, value) => sum + value * value, 0));
    let turn = this.rate.plus(before.rate ?? this.rate).times(RADIANS_PER_CYCLE / 2);
    // Errors in cycles that were missed are correlated, so they add up in proportion, not as a random walk.
    const correlation = Math.sqrt(Math.min(cycles - 1, CORRELATED_CYCLES));
    for (let missed = 1; missed < cycles; missed++) {
      filter.turn(turn, (UNSENSED_TURN_SIGMA * correlation) / 2);
      filter.move(ZERO, ACCELERATION_SIGMA.unfelt / 2);
    }

    const bendOf = (sense: "rate" | "felt"): Vector3D<"torso"> | undefined =>
      now[sense] && before[sense] && now[sense].minus(before[sense].times(2)).plus(earlier?.[sense] ?? before[sense]);
    const feltBend = cycles === 1 ? bendOf("felt") : undefined;
    filter.move(ZERO, feltBend ? HARDEST : ACCELERATION_SIGMA.unfelt);
    if (feltBend) {
      const { least, ofBend, perJitter } = ACCELERATION_SIGMA;
      const reading = before.felt!.plus(feltBend.times(ACCELERATION_SMOOTHING));
      filter.measureAcceleration(reading, Math.hypot(least, ofBend * feltBend.r, perJitter * roughness));
    }

    const hasRecoil = usesLimbs && jitter.length > 0;
    if (hasRecoil) turn = turn.plus(recoilOf(now.limbs, jitter));
    const rateBend = bendOf("rate");
    const { least, ofBend, ofJitter, withoutRecoil } = TURN_SIGMA;
    const sigma = rateBend && Math.hypot(least, ofBend * rateBend.r * RADIANS_PER_CYCLE, ofJitter * roughness);
    filter.turn(turn, sigma === undefined ? UNSENSED_TURN_SIGMA : hasRecoil ? sigma : withoutRecoil * sigma);

    if (!hasRecoil) this.#feet.interrupt();
    if (!usesLimbs) return;
    const stands = this.#feet.measure(filter, now.limbs, stepRotation(turn), roughness);
    const { calm, height, radius, sigma: restSigma } = LYING;
    const isCalm = feltBend !== undefined && feltBend.r < calm + 8 * filter.accelerometerNoise.sigma;
    const isLying = filter.torso.position.z < height || (!stands && this.#isAtRest(now));
    if (isCalm && isLying) filter.measureStandstill(restSigma + (radius * turn.r) / CYCLE_SECONDS);
    else if (!stands) filter.measureStandstill(ANY_SPEED_SIGMA);
  }

  /** The filter is about to be placed anew, so the percepts before say nothing of the next step. */
  interrupt(): void {
    this.#feet.interrupt();
    this.#isContinuous = false;
    this.#before = this.#now;
    this.isLevelled = true;
  }

  /** A teleport put the robot there, straight and at rest. In the air since, its limbs have pushed the torso back. */
  land(target: Pose<"team", "torso">): void {
    const { limbs } = this;
    const turn = stepRotation(
      recoilOf(
        limbs,
        limbs.angles.map((angle) => angle * RADIANS_PER_DEGREE),
      ),
    );
    const centre = new SentLimbs(limbs.model).centreOfMass;
    const pushed = new Pose<"torso", "torso">(centre.minus(rotate(turn, limbs.centreOfMass)), turn);
    const { sigmas, speedSigma, speedPerRate } = LANDING;
    this.interrupt();
    this.filter.place(target.compose(pushed), sigmas, speedSigma + speedPerRate * this.rate.r);
  }

  /**
   * For a filter that no view has placed: takes the tilt from the accelerometer if it has none, or if a robot at rest
   * feels another. Returns whether it did.
   */
  level(): boolean {
    const { filter } = this;
    const { felt, limbs } = this.#now;
    if (!felt) return false;
    const isAtRest = this.#isAtRest(this.#now) && this.#isAtRest(this.#before);
    const { torso } = filter;
    // In a free fall or a jolt the reading is no guide, and most robots are upright.
    const up = Math.abs(felt.r - GRAVITY) < GRAVITY / 4 ? felt.times(1 / felt.r) : UP;
    const { x, y, z } = torso.directionToParent(up);
    if (this.isLevelled && !(isAtRest && Math.hypot(x, y, z - 1) > FELT_TILT_SIGMA.moving)) return false;
    const righting: Quaternion = z > -0.999 ? normalize([1 + z, y, -x, 0]) : [0, 1, 0, 0];
    const height = Math.max(this.#feet.heightOf(limbs, up), LYING.height / 2);
    const tilt = isAtRest ? FELT_TILT_SIGMA.resting : FELT_TILT_SIGMA.moving;
    this.interrupt();
    const pose = new Pose<"team", "torso">(Vector3D.cartesian(0, 0, height), multiply(righting, torso.orientation));
    filter.place(pose, [0, LYING.height / 2, tilt, 0], START_SIGMA.velocity);
    return true;
  }

  /** The joints' mean degrees from where they would be had they started from 0, at rest, in this cycle. */
  get #offStraight(): number {
    const { angles, speeds } = this.limbs;
    return this.#hasJoints
      ? meanSize(angles.map((angle, k) => angle - (speeds[k]! * JOINT_RESET.seconds) / 2))
      : Infinity;
  }

  #isAtRest({ rate, felt }: Senses): boolean {
    const { gyroNoise, accelerometerNoise } = this.filter;
    if (!rate || !felt || rate.r > REST.rate + 3 * gyroNoise.sigma) return false;
    return Math.abs(felt.r - GRAVITY) < REST.acceleration + 3 * accelerometerNoise.sigma;
  }
}

function meanSize(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + Math.abs(value), 0) / values.length;
}
