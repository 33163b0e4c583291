import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { type Matrix3, matrixOf } from "../../core/geometry/matrix.js";
import { Pose } from "../../core/geometry/pose.js";
import {
  conjugate,
  fromRotationVector,
  IDENTITY,
  multiply,
  normalize,
  type Quaternion,
  rotate,
} from "../../core/geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../core/geometry/vector.js";
import { BEAM } from "../../servers/simspark/beam.js";
import { CAMERA } from "../../servers/simspark/camera.js";
import { CYCLE_SECONDS, GRAVITY_VECTOR } from "../../core/soccer/physics.js";
import { ErrorState } from "./error-state.js";
import { POSE_SIZE, type PoseMeasurement } from "./pose-measurement.js";
import { InertialNoise } from "./sensor-noise.js";
import {
  ACCELERATION_GATE,
  BEAM_SIGMA,
  FOOT_HEIGHT,
  GROUND_GATE,
  INERTIAL_NOISE,
  KINEMATICS_SIGMA,
  POSITION_NOISE_SIGMA,
  START_SIGMA,
} from "./tuning.js";
import { stepRotation } from "../../servers/simspark/localization/yielding-hinge.js";

// Where each vector of the error state starts. All are in the team frame but the calibration, which is in the camera's.
const POSITION = 0;
const VELOCITY = 3;
/** A small turn of the torso, in radians. */
const ROTATION = 6;
/** The camera's fixed offset. */
const CALIBRATION = 9;
/** The acceleration of the newest step, which the accelerometer reports only in the next percept. */
const ACCELERATION = 12;
/** The part of the neck's bend that its model misses, in radians. It is new in every cycle. */
const NECK_BEND = 15;
/** One number: how much of the modelled bend this server's joints show. */
const JOINT_YIELD = 18;
const SIZE = 19;

const DT = CYCLE_SECONDS;
/** The server's step turns by 2 atan(a / 2) where an exact one turns by a, and the two differ by a³ over this. */
const STEP_ERROR_DIVISOR = 12;

/** The head on the torso, and how far its orientation may be off, in radians. */
export interface Neck {
  readonly head: Pose<"torso", "camera">;
  /** What yielding in full does to the head, in radians. */
  readonly bend: Vector3D<"torso">;
  readonly sigma: number;
}

/**
 * An error-state Kalman filter over the torso's pose and velocity and the camera's calibration offset, in the team
 * frame. It follows the server's own integration step, under which gyro and accelerometer are exact.
 */
export class PoseFilter {
  velocity: Vector3D<"team"> = ZERO;
  /** The camera sees every point moved by this, in metres. */
  calibration: Vector3D<"camera"> = ZERO;
  /** 1 on SimSpark. A simulator with rigid joints, such as the practice server, drives it to 0. */
  jointYield = 1;
  readonly gyroNoise = new InertialNoise(INERTIAL_NOISE.largestGyroSigma);
  readonly accelerometerNoise = new InertialNoise(INERTIAL_NOISE.largestAccelerometerSigma);
  #position: Vector3D<"team"> = ZERO;
  #orientation: Quaternion = IDENTITY;
  #acceleration: Vector3D<"team"> = ZERO;
  #neckBend: Vector3D<"team"> = ZERO;
  #neck: Neck = { head: new Pose(ZERO, IDENTITY), bend: ZERO, sigma: 0 };
  readonly #error = new ErrorState(SIZE);

  constructor() {
    this.#forget(CALIBRATION, CAMERA.calibrationError / Math.sqrt(3));
    this.#error.forget(JOINT_YIELD, START_SIGMA.jointYield ** 2);
  }

  get torso(): Pose<"team", "torso"> {
    return new Pose(this.#position, this.#orientation);
  }

  get head(): Pose<"team", "camera"> {
    const { position, orientation } = this.torso.compose(this.#neck.head);
    const bend = this.#neckBend;
    return new Pose(position, bend === ZERO ? orientation : multiply(stepRotation(bend), orientation));
  }

  /** The pose from which the camera's readings are exact: the head's, less the calibration offset. */
  get camera(): Pose<"team", "camera"> {
    const { head } = this;
    return new Pose(head.toParent(this.calibration.times(-1)), head.orientation);
  }

  /** The variance of the worst axis: of the position in m², and of the head's orientation in rad². */
  get worstVariance(): { position: number; angle: number } {
    const worst = (at: number): number =>
      Math.max(this.#error.at(at, at), this.#error.at(at + 1, at + 1), this.#error.at(at + 2, at + 2));
    const fromYield = this.#error.at(JOINT_YIELD, JOINT_YIELD) * this.#neck.bend.r ** 2;
    return { position: worst(POSITION), angle: worst(ROTATION) + worst(NECK_BEND) + fromYield };
  }

  /** Of the velocity, summed over its axes, in m²/s². */
  get velocityVariance(): number {
    const error = this.#error;
    return error.at(VELOCITY, VELOCITY) + error.at(VELOCITY + 1, VELOCITY + 1) + error.at(VELOCITY + 2, VELOCITY + 2);
  }

  /** Of the torso's height, in m². */
  get heightVariance(): number {
    return this.#error.at(POSITION + 2, POSITION + 2);
  }

  /** The variance of the torso's tilt about the worse of the two level axes, in rad². */
  get tiltVariance(): number {
    const error = this.#error;
    return (
      Math.max(error.at(ROTATION, ROTATION), error.at(ROTATION + 1, ROTATION + 1)) + error.at(NECK_BEND, NECK_BEND)
    );
  }

  /** The covariances of the head's position (m²), its orientation (deg²) and the torso's velocity (m²/s²). */
  covariances(): { position: Matrix3; orientation: Matrix3; velocity: Matrix3 } {
    const error = this.#error;
    const withHead = (at: number, axis: number): number =>
      error.at(at, ROTATION + axis) + error.at(at, NECK_BEND + axis);
    // A turn of the torso moves the head by 0.15 m per radian, which matters only once the gyro has been missed.
    const swing = this.#neck.head.position.r ** 2 * this.worstVariance.angle;
    return {
      position: matrixOf(
        (i, j) => error.at(POSITION + i, POSITION + j) + (i === j ? swing + KINEMATICS_SIGMA ** 2 : 0),
      ),
      orientation: matrixOf(
        (i, j) => (withHead(ROTATION + i, j) + withHead(NECK_BEND + i, j)) / RADIANS_PER_DEGREE ** 2,
      ),
      velocity: matrixOf((i, j) => error.at(VELOCITY + i, VELOCITY + j)),
    };
  }

  /** Starts anew near a camera pose, whose tilt may be known to `tiltSigma` radians. The calibration is kept. */
  restart(camera: Pose<"team", "camera">, tiltSigma = START_SIGMA.angle): void {
    const head = new Pose<"team", "camera">(camera.toParent(this.calibration), camera.orientation);
    const { position, angle, velocity } = START_SIGMA;
    this.#place(head.compose(this.#neck.head.inverse()), [position, position, tiltSigma, angle], velocity);
  }

  /** Starts anew as a beam to `target` leaves the torso, before the step in which it acts. */
  beam(target: Pose<"team", "torso">): void {
    const uniform = (halfWidth: number): number => halfWidth / Math.sqrt(3);
    const heading = uniform(BEAM.headingNoise * RADIANS_PER_DEGREE);
    this.#place(target, [uniform(BEAM.positionNoise), BEAM_SIGMA.height, BEAM_SIGMA.tilt, heading], 0);
  }

  /** Takes the accelerometer of a new percept, in m/s². It describes the step before, so call this before {@link move}. */
  measureAcceleration(reading: Vector3D<"torso">, sigma: number): void {
    const error = this.#error;
    const force = rotate(this.#orientation, reading);
    const innovation = this.#acceleration.times(-1).plus(force).plus(GRAVITY_VECTOR);
    // A bump that the guess did not allow for is the guess's fault. The rest of the state must not take the blame.
    this.addAccelerationNoise(
      Math.max(0, innovation.dot(innovation) - ACCELERATION_GATE * error.at(ACCELERATION, ACCELERATION)),
    );
    const f = force.toArray();
    const values = innovation.toArray();
    for (let k = 0; k < 3; k++) {
      error.row[ACCELERATION + k] = 1;
      error.row[ROTATION + ((k + 1) % 3)] = -f[(k + 2) % 3]!;
      error.row[ROTATION + ((k + 2) % 3)] = f[(k + 1) % 3]!;
      error.measure(values[k]!, this.accelerometerNoise.sigma ** 2 + sigma * sigma);
    }
    this.#applyCorrection();
  }

  /** Turns the torso by one cycle of the gyro, in radians in its own frame. `sigma` is its error beyond the rounding. */
  turn(turn: Vector3D<"torso">, sigma: number): void {
    this.#orientation = normalize(multiply(this.#orientation, stepRotation(turn)));
    // The cubic term is what another integrator than the server's would differ by.
    const variance =
      (this.gyroNoise.sigma * RADIANS_PER_DEGREE * DT) ** 2 +
      sigma * sigma +
      turn.dot(turn) ** 3 / STEP_ERROR_DIVISOR ** 2;
    for (let k = 0; k < 3; k++) this.#error.add(ROTATION + k, ROTATION + k, variance);
  }

  /** Moves on by one cycle, with a guess of its acceleration in m/s² that is good to `sigma` on each axis. */
  move(acceleration: Vector3D<"team">, sigma: number): void {
    const error = this.#error;
    this.#acceleration = acceleration;
    this.velocity = this.velocity.plus(acceleration.times(DT));
    this.#position = this.#position.plus(this.velocity.times(DT));
    this.#forget(ACCELERATION, 0);
    for (let k = 0; k < 3; k++) {
      error.accumulate(POSITION + k, VELOCITY + k, DT);
      error.add(POSITION + k, POSITION + k, POSITION_NOISE_SIGMA ** 2);
    }
    this.addAccelerationNoise(sigma * sigma);
  }

  /** Takes this cycle's neck. */
  setNeck(neck: Neck): void {
    this.#neck = neck;
    this.#neckBend = ZERO;
    this.#forget(NECK_BEND, neck.sigma);
  }

  /** Adds process noise of this variance to the newest step's acceleration, and so to the velocity and position that it led to. */
  addAccelerationNoise(variance: number): void {
    const error = this.#error;
    for (let k = 0; k < 3; k++) {
      error.add(ACCELERATION + k, ACCELERATION + k, variance);
      error.add(ACCELERATION + k, VELOCITY + k, variance * DT);
      error.add(ACCELERATION + k, POSITION + k, variance * DT * DT);
      error.add(VELOCITY + k, VELOCITY + k, variance * DT * DT);
      error.add(VELOCITY + k, POSITION + k, variance * DT ** 3);
      error.add(POSITION + k, POSITION + k, variance * DT ** 4);
    }
  }

  /** Adds process noise of this variance to the position along the ground, in m². */
  addGroundNoise(variance: number): void {
    for (let k = 0; k < 2; k++) this.#error.add(POSITION + k, POSITION + k, variance);
  }

  /** Adds process noise of this variance to this cycle's neck, in rad². */
  addNeckNoise(variance: number): void {
    for (let k = 0; k < 3; k++) this.#error.add(NECK_BEND + k, NECK_BEND + k, variance);
  }

  /**
   * Takes a view's measurement, linearized at {@link camera}, unless the squared Mahalanobis distance of its innovation
   * exceeds `gate`. Returns that distance if it took it. `learnsNoise` blames the inertial sensors for the correction.
   */
  measureView(measurement: PoseMeasurement, gate: number, learnsNoise = false): number | undefined {
    const error = this.#error;
    const { row } = error;
    const { camera } = this;
    const arm = camera.position.minus(this.#position);
    const toCamera = conjugate(camera.orientation);
    const bend = rotate(this.#orientation, this.#neck.bend);
    let squaredDistance = 0;
    error.save();
    for (let k = 0; k < POSE_SIZE; k++) {
      const { shift, turn, innovation } = measurement.row(k);
      write(row, POSITION, shift);
      write(row, ROTATION, arm.cross(shift).plus(turn));
      write(row, CALIBRATION, rotate(toCamera, shift).times(-1));
      write(row, NECK_BEND, turn);
      row[JOINT_YIELD] = turn.dot(bend);
      squaredDistance += error.measure(innovation, 1);
    }
    if (!(squaredDistance <= gate)) {
      error.undo();
      return undefined;
    }
    const normalized = (at: number): Vector3D<"team"> =>
      Vector3D.cartesian(
        error.normalizedCorrection(at),
        error.normalizedCorrection(at + 1),
        error.normalizedCorrection(at + 2),
      );
    if (learnsNoise) {
      this.gyroNoise.learn(normalized(ROTATION));
      this.accelerometerNoise.learn(normalized(POSITION));
    }
    this.#applyCorrection();
    return squaredDistance;
  }

  /** Takes a direct reading of the calibration along a unit vector of the camera frame, in metres. */
  measureCalibration(axis: Vector3D<"camera">, value: number, variance: number): void {
    write(this.#error.row, CALIBRATION, axis);
    this.#error.measure(value - this.calibration.dot(axis), variance);
    this.#applyCorrection();
  }

  /** Takes a velocity of 0 that is good to `sigma` m/s, unless the robot is known to move. */
  measureStandstill(sigma: number): void {
    const error = this.#error;
    let squaredDistance = 0;
    error.save();
    this.velocity.toArray().forEach((speed, k) => {
      error.row[VELOCITY + k] = 1;
      squaredDistance += error.measure(-speed, sigma * sigma);
    });
    if (squaredDistance <= GROUND_GATE) this.#applyCorrection();
    else error.undo();
  }

  /** Takes a foot at this place to stand on the ground, unless it is known to be elsewhere. */
  measureFootHeight(foot: Vector3D<"torso">): void {
    const error = this.#error;
    const arm = rotate(this.#orientation, foot);
    error.save();
    write(error.row, POSITION, UP);
    write(error.row, ROTATION, arm.cross(UP));
    const innovation = FOOT_HEIGHT.mean - this.#position.z - arm.z;
    if (error.measure(innovation, FOOT_HEIGHT.sigma ** 2) <= GROUND_GATE) this.#applyCorrection();
    else error.undo();
  }

  #place(
    torso: Pose<"team", "torso">,
    sigmas: [ground: number, height: number, tilt: number, heading: number],
    velocitySigma: number,
  ): void {
    const [ground, height, tilt, heading] = sigmas;
    this.#position = torso.position;
    this.#orientation = torso.orientation;
    this.velocity = this.#acceleration = this.#neckBend = ZERO;
    this.#forget(POSITION, ground);
    this.#error.forget(POSITION + 2, height ** 2);
    this.#forget(VELOCITY, velocitySigma);
    this.#forget(ROTATION, tilt);
    this.#error.forget(ROTATION + 2, heading ** 2);
    this.#forget(ACCELERATION, START_SIGMA.acceleration);
    this.#forget(NECK_BEND, this.#neck.sigma);
  }

  #applyCorrection(): void {
    const { correction } = this.#error;
    const part = (at: number): Vector3D<never> =>
      Vector3D.cartesian(correction[at]!, correction[at + 1]!, correction[at + 2]!);
    const turn = part(ROTATION);
    this.#position = this.#position.plus(part(POSITION));
    this.velocity = this.velocity.plus(part(VELOCITY));
    this.#orientation = multiply(fromRotationVector(turn.x, turn.y, turn.z), this.#orientation);
    this.calibration = this.calibration.plus(part(CALIBRATION));
    this.#acceleration = this.#acceleration.plus(part(ACCELERATION));
    this.#neckBend = this.#neckBend.plus(part(NECK_BEND));
    if (correction[JOINT_YIELD] !== 0) {
      this.jointYield += correction[JOINT_YIELD]!;
      this.#neckBend = this.#neckBend.plus(rotate(this.#orientation, this.#neck.bend).times(correction[JOINT_YIELD]!));
    }
    correction.fill(0);
  }

  #forget(at: number, sigma: number): void {
    for (let k = 0; k < 3; k++) this.#error.forget(at + k, sigma * sigma);
  }
}

function write(row: Float64Array, at: number, v: Vector3D): void {
  row[at] = v.x;
  row[at + 1] = v.y;
  row[at + 2] = v.z;
}
