import { RADIANS_PER_DEGREE } from "../../geometry/angles.js";
import { conjugate, rotate } from "../../geometry/quaternion.js";
import { Vector3D, ZERO } from "../../geometry/vector.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { CYCLE_SECONDS, GRAVITY } from "../../soccer/physics.js";
import type { RobotModel } from "../../soccer/robot.js";
import { FORCE_SENSORS, LARGEST_READING, STANDING_FORCE, UNSENSED_NECK_SIGMA } from "./nao-body.js";
import type { Neck } from "./pose-filter.js";
import type { UpHint } from "./relocalize.js";
import { Skeleton } from "./skeleton.js";
import { GRAVITY_BLEND, NECK_SIGMA, REST_TOLERANCE, STEADY, UNSENSED_TURN_SIGMA } from "./tuning.js";
import { stepRotation } from "./yielding-hinge.js";

const RADIANS_PER_CYCLE = RADIANS_PER_DEGREE * CYCLE_SECONDS;
const RESTING_TILT_SIGMA = REST_TOLERANCE / GRAVITY;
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

  #isAtRest = false;
  /** The centre of mass of the two cycles before, in the present torso's axes. */
  #earlierCentres: Vector3D<"torso">[] = [];

  constructor(model: RobotModel) {
    this.skeleton = new Skeleton(model);
  }

  /** Of the torso, in deg/s. */
  get angularVelocity(): Vector3D<"torso"> {
    return this.turn.times(1 / RADIANS_PER_CYCLE);
  }

  /** Which way is up in the camera frame, if the robot is so still that the accelerometer shows gravity alone. */
  get restingUp(): UpHint | undefined {
    if (!this.#isAtRest) return undefined;
    const direction = this.neck.head.directionToLocal(this.accelerometer!.times(1 / this.accelerometer!.r));
    return { direction, sigma: RESTING_TILT_SIGMA + this.neck.sigma };
  }

  /** Takes a percept that comes `cycles` after the one before. `jointYield` is the filter's estimate, 0 to 1. */
  update(data: ParsedData, cycles: number, jointYield: number): void {
    const gyroscope = within(data.gyroscope, LARGEST_READING.rate);
    const turn = gyroscope?.times(RADIANS_PER_CYCLE) ?? this.turn.times(0.5);
    const isSteady = turn.distanceTo(this.turn) < STEADY.change * RADIANS_PER_CYCLE;
    this.missedTurn = turn.plus(this.turn).times(0.5);
    this.turn = turn;
    this.turnSigma = !gyroscope ? UNSENSED_TURN_SIGMA : isSteady ? STEADY.sigma * RADIANS_PER_CYCLE : 0;
    const felt = within(data.accelerometer, LARGEST_READING.acceleration);
    this.#isAtRest =
      felt !== undefined &&
      Math.abs(felt.r - GRAVITY) < REST_TOLERANCE &&
      felt.distanceTo(this.accelerometer ?? ZERO) < REST_TOLERANCE;
    this.accelerometerSigma = felt && felt.distanceTo(this.accelerometer ?? ZERO) < STEADY.change ? STEADY.sigma : 0;
    this.accelerometer = felt;

    const isContinuous = cycles === 1 && gyroscope !== undefined;
    this.skeleton.update(data.joints, cycles, isContinuous ? turn : undefined, jointYield);
    this.#updateNeck(cycles);
    this.#updateGravity(cycles);
    const foot = FORCE_SENSORS.find(({ sensor }) => (data.forces[sensor]?.force.z ?? 0) > STANDING_FORCE)?.part;
    this.standingFoot = foot && this.skeleton.isComplete ? this.skeleton.poseOf(foot)?.position : undefined;
    if (!isContinuous || !this.skeleton.isComplete) this.#earlierCentres = [];
    this.expectedAccelerometer = this.#expectAccelerometer(data);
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
    else if (!carried || this.#isAtRest) this.up = felt.r > LIKE_GRAVITY.least ? felt : undefined;
    else this.up = carried.times(1 - GRAVITY_BLEND).plus(felt.times(GRAVITY_BLEND));
  }

  /** The feet's forces accelerate the centre of mass, and the torso moves against that as the limbs do. */
  #expectAccelerometer({ forces }: ParsedData): Vector3D<"torso"> | undefined {
    const [last, beforeLast] = this.#earlierCentres.map((centre) => this.#inNewAxes(centre));
    this.#earlierCentres = last ? [this.skeleton.centreOfMass, last] : [this.skeleton.centreOfMass];
    if (!last || !beforeLast) return undefined;
    let force: Vector3D<"torso"> = ZERO;
    for (const { sensor, part } of FORCE_SENSORS) {
      const contact = within(forces[sensor]?.force, LARGEST_READING.force);
      const pose = contact && this.skeleton.poseOf(part);
      if (contact && pose) force = force.plus(pose.directionToParent(contact));
    }
    const shift = this.skeleton.centreOfMass.minus(last.times(2)).plus(beforeLast);
    return force.times(1 / this.skeleton.mass).minus(shift.times(CYCLE_SECONDS ** -2));
  }

  #inNewAxes(v: Vector3D<"torso">): Vector3D<"torso"> {
    return rotate(conjugate(stepRotation(this.turn)), v);
  }
}

function within<V extends Vector3D>(v: V | undefined, largest: number): V | undefined {
  return v && v.r <= largest ? v : undefined;
}
