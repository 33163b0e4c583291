import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { conjugate, IDENTITY, type Quaternion, rotate } from "../../../core/geometry/quaternion.js";
import { Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { CYCLE_SECONDS, GRAVITY } from "../../../core/soccer/physics.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import { BODY_RADIUS, FORCE_SENSORS, LARGEST_READING, STANDING_FORCE, UNSENSED_NECK_SIGMA } from "./nao-body.js";
import type { Neck, NaoFilter } from "./nao-filter.js";
import type { UpHint } from "../../../world/localization/relocalize.js";
import { within } from "../../../world/localization/sensor-noise.js";
import { Skeleton } from "./skeleton.js";
import { INERTIAL_NOISE, INERTIAL_SIGMA, UNSENSED_TURN_SIGMA } from "../../../world/localization/tuning.js";
import { GRAVITY_BLEND, NECK_SIGMA, REST_TOLERANCE, STANDSTILL, STEADY } from "./tuning.js";
import { stepRotation } from "../../../world/localization/pose-filter.js";

const RADIANS_PER_CYCLE = RADIANS_PER_DEGREE * CYCLE_SECONDS;
/** Readings outside these m/s² say nothing about gravity: a free fall, or a beam's spike. */
const LIKE_GRAVITY = { least: GRAVITY / 2, most: 4 * GRAVITY };

/** What the robot feels, in the torso frame. It needs no vision, and fills in for items that a percept lacks. */
export class BodySenses {
  readonly skeleton: Skeleton;
  neck!: Neck;
  /** The torso's turn in the newest cycle in radians, and how far that may be off. */
  turn: Vector3D<"torso"> = ZERO;
  turnSigma = 0;
  /** The same for each cycle whose percept was missed. */
  missedTurn: Vector3D<"torso"> = ZERO;
  readonly missedTurnSigma = UNSENSED_TURN_SIGMA;
  /** This percept's accelerometer in m/s², and how far that may be off beyond its rounding. */
  accelerometer: Vector3D<"torso"> | undefined;
  accelerometerSigma = 0;
  /** What the accelerometer will say of the newest step if only the feet touch anything, in m/s². */
  expectedAccelerometer: Vector3D<"torso"> | undefined;
  /** A foot that bears a good part of the robot's weight, if any: its centre in metres. */
  standingFoot: Vector3D<"torso"> | undefined;
  /** The opposite of gravity in m/s², smoothed over about half a second. */
  up: Vector3D<"torso"> | undefined;

  /** This percept's gyro in deg/s. */
  gyroscope: Vector3D<"torso"> | undefined;
  /** Whether a foot touches anything. */
  hasContact = false;
  /** Whether the accelerometer shows gravity alone. */
  isAtRest = false;
  /** The torso's speed over the ground in m/s, once that has been low for a few cycles. */
  standstillSpeed: number | undefined;

  #standstillCycles = 0;
  #restTolerance = REST_TOLERANCE;
  /** The centre of mass of the two cycles before, in the present torso's axes. */
  #lastCentre: Vector3D<"torso"> | undefined;
  #centreBeforeLast: Vector3D<"torso"> | undefined;
  /** From the axes of the torso in the cycle before to the present ones. */
  #turnBack: Quaternion = IDENTITY;

  constructor(model: RobotModel) {
    this.skeleton = new Skeleton(model);
  }

  /** Of the torso, in deg/s. */
  get angularVelocity(): Vector3D<"torso"> {
    return this.turn.times(1 / RADIANS_PER_CYCLE);
  }

  /** Which way is up in the camera frame, if the robot is so still that the accelerometer shows gravity alone. */
  get restingUp(): UpHint | undefined {
    if (!this.isAtRest) return undefined;
    const direction = this.neck.head.directionToLocal(this.accelerometer!.times(1 / this.accelerometer!.r));
    return { direction, sigma: this.#restTolerance / GRAVITY + this.neck.sigma };
  }

  /** Takes a percept that comes `cycles` after the one before. `filter` has what was learnt of this server. */
  update(data: ParsedData, cycles: number, filter: NaoFilter | undefined): void {
    const gyroscope = (this.gyroscope = within(data.gyroscope, LARGEST_READING.rate));
    const accelerometerNoise = filter ? filter.accelerometerNoise.sigma - INERTIAL_SIGMA : 0;
    this.#restTolerance = REST_TOLERANCE + INERTIAL_NOISE.restSigmas * accelerometerNoise;
    const turn = gyroscope?.times(RADIANS_PER_CYCLE) ?? this.turn.times(0.5);
    const isSteady = turn.distanceTo(this.turn) < STEADY.change * RADIANS_PER_CYCLE;
    this.missedTurn = turn.plus(this.turn).times(0.5);
    this.turn = turn;
    this.#turnBack = conjugate(stepRotation(turn));
    this.turnSigma = !gyroscope ? UNSENSED_TURN_SIGMA : isSteady ? STEADY.sigma * RADIANS_PER_CYCLE : 0;
    const felt = within(data.accelerometer, LARGEST_READING.acceleration);
    const change = felt ? felt.distanceTo(this.accelerometer ?? ZERO) : Infinity;
    this.isAtRest = change < this.#restTolerance && Math.abs(felt!.r - GRAVITY) < this.#restTolerance;
    this.accelerometerSigma = change < STEADY.change ? STEADY.sigma : 0;
    this.accelerometer = felt;

    const isContinuous = cycles === 1 && gyroscope !== undefined;
    this.skeleton.update(data.joints, cycles, isContinuous ? turn : undefined, filter?.jointYield ?? 1);
    this.#updateNeck(cycles);
    this.#updateGravity(cycles);
    const footBefore = this.standingFoot;
    const force = this.#updateFeet(data);
    this.#updateStandstill(footBefore);
    if (!isContinuous || !this.skeleton.isComplete) this.#lastCentre = undefined;
    this.expectedAccelerometer = this.#expectAccelerometer(force);
  }

  /** Returns the sum of the feet's forces, in newtons. */
  #updateFeet({ forces }: ParsedData): Vector3D<"torso"> {
    let total: Vector3D<"torso"> = ZERO;
    this.standingFoot = undefined;
    this.hasContact = false;
    for (const { sensor, part } of FORCE_SENSORS) {
      const force = within(forces[sensor]?.force, LARGEST_READING.force);
      const pose = force && this.skeleton.poseOf(part);
      if (!force || !pose) continue;
      this.hasContact = true;
      total = total.plus(pose.directionToParent(force));
      if (force.z > STANDING_FORCE && this.skeleton.isComplete) this.standingFoot ??= pose.position;
    }
    return total;
  }

  /** A robot can also rest with no foot contact: lying, or in the air, where the server leaves one that is quite still. */
  #updateStandstill(footBefore: Vector3D<"torso"> | undefined): void {
    const foot = this.standingFoot;
    const shift =
      foot && footBefore
        ? foot.distanceTo(footBefore) + this.turn.r * foot.r
        : this.isAtRest
          ? this.turn.r * BODY_RADIUS
          : Infinity;
    const speed = shift / CYCLE_SECONDS;
    this.#standstillCycles = speed < STANDSTILL.largestSpeed ? this.#standstillCycles + 1 : 0;
    this.standstillSpeed = this.#standstillCycles >= STANDSTILL.cycles ? speed : undefined;
  }

  #updateNeck(cycles: number): void {
    const { head, neckBend, unknownBend, isNeckMissing } = this.skeleton;
    const sigma = isNeckMissing
      ? Math.min(1, this.neck.sigma + UNSENSED_NECK_SIGMA * Math.max(1, cycles))
      : NECK_SIGMA.rounding + NECK_SIGMA.shareOfBend * neckBend.r + unknownBend;
    this.neck = { head, bend: neckBend, sigma };
  }

  #updateGravity(cycles: number): void {
    const felt = this.accelerometer;
    const carried = this.up && cycles <= 1 / GRAVITY_BLEND ? this.#inNewAxes(this.up) : undefined;
    const isPlausible = felt !== undefined && felt.r < LIKE_GRAVITY.most;
    if (!isPlausible) this.up = carried;
    else if (!carried || this.isAtRest) this.up = felt.r > LIKE_GRAVITY.least ? felt : undefined;
    else this.up = carried.times(1 - GRAVITY_BLEND).plus(felt.times(GRAVITY_BLEND));
  }

  /** The feet's forces accelerate the centre of mass, and the torso moves against that as the limbs do. */
  #expectAccelerometer(force: Vector3D<"torso">): Vector3D<"torso"> | undefined {
    const last = this.#lastCentre && this.#inNewAxes(this.#lastCentre);
    const beforeLast = this.#centreBeforeLast && this.#inNewAxes(this.#centreBeforeLast);
    this.#lastCentre = this.skeleton.centreOfMass;
    this.#centreBeforeLast = last;
    if (!last || !beforeLast) return undefined;
    const shift = this.skeleton.centreOfMass.minus(last.times(2)).plus(beforeLast);
    return force.times(1 / this.skeleton.mass).minus(shift.times(CYCLE_SECONDS ** -2));
  }

  #inNewAxes(v: Vector3D<"torso">): Vector3D<"torso"> {
    return rotate(this.#turnBack, v);
  }
}
