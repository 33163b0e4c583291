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
  toRotationVector,
} from "../../core/geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS, GRAVITY_VECTOR } from "../../core/soccer/physics.js";
import type { CameraEstimate } from "../pose-source.js";
import { ErrorState } from "./error-state.js";
import { POSE_SIZE, type PoseMeasurement } from "./pose-measurement.js";
import { InertialNoise } from "./sensor-noise.js";
import {
  ACCELERATION_GATE,
  GROUND_GATE,
  INERTIAL_NOISE,
  KINEMATICS_SIGMA,
  POSITION_NOISE_SIGMA,
  type PoseTolerance,
  SENT_GATE,
  SLIP_GATE,
  START_SIGMA,
} from "./tuning.js";

// Where each vector of the error state starts. All are in the filter's frame.
const POSITION = 0;
/** The mean over the newest step. */
const VELOCITY = 3;
/** A small turn of the torso, in radians. */
export const ROTATION = 6;
/** The change of that velocity in the newest step. */
const ACCELERATION = 9;
/** States of a robot's own follow from here. */
export const TORSO_STATES = 12;

const DT = CYCLE_SECONDS;
/** A step turns by 2 atan(a / 2) where an exact one turns by a, and the two differ by a³ over this. */
const STEP_ERROR_DIVISOR = 12;

/** Standard deviations of a pose, in metres and radians. */
export type PoseSigmas = readonly [ground: number, height: number, tilt: number, heading: number];

/** The turn of one step, given the angular velocity times the step, in radians. It is SimSpark's own, and right to second order. */
export function stepRotation(turn: Vector3D): Quaternion {
  return normalize([1, turn.x / 2, turn.y / 2, turn.z / 2]);
}

/**
 * An error-state Kalman filter over a torso's pose and velocity on the pitch. Each server decides what it is given to
 * measure. A robot whose camera has unknowns of its own adds them as further states.
 */
export class PoseFilter {
  velocity: Vector3D<"team"> = ZERO;
  /** The camera on the torso. */
  mount: Pose<"torso", "camera"> = new Pose(ZERO, IDENTITY);
  readonly gyroNoise = new InertialNoise(INERTIAL_NOISE.largestGyroSigma);
  readonly accelerometerNoise = new InertialNoise(INERTIAL_NOISE.largestAccelerometerSigma);
  protected readonly error: ErrorState;
  #position: Vector3D<"team"> = ZERO;
  #orientation: Quaternion = IDENTITY;
  #acceleration: Vector3D<"team"> = ZERO;

  constructor(cameraStates = 0) {
    this.error = new ErrorState(TORSO_STATES + cameraStates);
  }

  get torso(): Pose<"team", "torso"> {
    return new Pose(this.#position, this.#orientation);
  }

  /** The pose from which the camera's readings are exact. */
  get camera(): Pose<"team", "camera"> {
    return this.torso.compose(this.mount);
  }

  /** The variance of the worst axis: of the position in m², and of the head's orientation in rad². */
  get worstVariance(): { position: number; angle: number } {
    return { position: this.worstOf(POSITION), angle: this.worstOf(ROTATION) };
  }

  /** Whether the pose is known to these sigmas. */
  isWithin({ metres, radians }: PoseTolerance): boolean {
    const { position, angle } = this.worstVariance;
    return position <= metres ** 2 && angle <= radians ** 2;
  }

  /** The camera as the trackers take it. */
  cameraEstimate(noiseScale = 1): CameraEstimate {
    const { position, angle } = this.worstVariance;
    return { pose: this.camera, positionVariance: position, angleVariance: angle, noiseScale };
  }

  /** Of the velocity, summed over its axes, in m²/s². */
  get velocityVariance(): number {
    const { error } = this;
    return error.at(VELOCITY, VELOCITY) + error.at(VELOCITY + 1, VELOCITY + 1) + error.at(VELOCITY + 2, VELOCITY + 2);
  }

  /** Of the torso's height, in m². */
  get heightVariance(): number {
    return this.error.at(POSITION + 2, POSITION + 2);
  }

  /** The variance of the torso's tilt about the worse of the two level axes, in rad². */
  get tiltVariance(): number {
    const { error } = this;
    return Math.max(error.at(ROTATION, ROTATION), error.at(ROTATION + 1, ROTATION + 1));
  }

  /** The covariances of the head's position (m²), its orientation (deg²) and the torso's velocity (m²/s²). */
  covariances(): { position: Matrix3; orientation: Matrix3; velocity: Matrix3 } {
    const { error } = this;
    // A turn of the torso moves the head too.
    const swing = this.mount.position.r ** 2 * this.worstVariance.angle;
    return {
      position: matrixOf(
        (i, j) => error.at(POSITION + i, POSITION + j) + (i === j ? swing + KINEMATICS_SIGMA ** 2 : 0),
      ),
      orientation: matrixOf((i, j) => this.headCovariance(i, j) / RADIANS_PER_DEGREE ** 2),
      velocity: matrixOf((i, j) => error.at(VELOCITY + i, VELOCITY + j)),
    };
  }

  /** Starts anew at this pose and velocity. What is known of the sensors is kept. */
  place(
    torso: Pose<"team", "torso">,
    sigmas: PoseSigmas,
    velocitySigma: number,
    velocity: Vector3D<"team"> = ZERO,
  ): void {
    const [ground, height, tilt, heading] = sigmas;
    this.#position = torso.position;
    this.#orientation = torso.orientation;
    this.velocity = velocity;
    this.#acceleration = ZERO;
    this.forget(POSITION, ground);
    this.error.forget(POSITION + 2, height ** 2);
    this.forget(VELOCITY, velocitySigma);
    this.forget(ROTATION, tilt);
    this.error.forget(ROTATION + 2, heading ** 2);
    this.forget(ACCELERATION, START_SIGMA.acceleration);
  }

  /** Takes the accelerometer's reading for the newest {@link move}, in m/s² in the torso's present axes. */
  measureAcceleration(reading: Vector3D<"torso">, sigma: number): void {
    const { error } = this;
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
    this.applyCorrection();
  }

  /** Turns the torso by one cycle of the gyro, in radians in its own frame. `sigma` is its error beyond the rounding. */
  turn(turn: Vector3D<"torso">, sigma: number): void {
    this.#orientation = normalize(multiply(this.#orientation, stepRotation(turn)));
    // The cubic term is what an exact integrator would differ by.
    const variance =
      (this.gyroNoise.sigma * RADIANS_PER_DEGREE * DT) ** 2 +
      sigma * sigma +
      turn.dot(turn) ** 3 / STEP_ERROR_DIVISOR ** 2;
    for (let k = 0; k < 3; k++) this.error.add(ROTATION + k, ROTATION + k, variance);
  }

  /** Moves on by one cycle, with a guess of its acceleration in m/s² that is good to `sigma` on each axis. */
  move(acceleration: Vector3D<"team">, sigma: number): void {
    const { error } = this;
    this.#acceleration = acceleration;
    this.velocity = this.velocity.plus(acceleration.times(DT));
    this.#position = this.#position.plus(this.velocity.times(DT));
    this.forget(ACCELERATION, 0);
    for (let k = 0; k < 3; k++) {
      error.accumulate(POSITION + k, VELOCITY + k, DT);
      error.add(POSITION + k, POSITION + k, POSITION_NOISE_SIGMA ** 2);
    }
    this.addAccelerationNoise(sigma * sigma);
  }

  /** Adds process noise of this variance to the newest step's acceleration, and so to the velocity and position that it led to. */
  addAccelerationNoise(variance: number): void {
    const { error } = this;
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
    for (let k = 0; k < 2; k++) this.error.add(POSITION + k, POSITION + k, variance);
  }

  /** Adds process noise of these sigmas to each axis of the position, the orientation and the velocity. */
  widen(metres: number, radians: number, speed: number): void {
    for (let k = 0; k < 3; k++) {
      this.error.add(POSITION + k, POSITION + k, metres ** 2);
      this.error.add(ROTATION + k, ROTATION + k, radians ** 2);
      this.error.add(VELOCITY + k, VELOCITY + k, speed ** 2);
    }
  }

  /**
   * Takes a view's measurement, linearized at {@link camera}, unless the squared Mahalanobis distance of its innovation
   * exceeds `gate`. Returns that distance if it took it. `learnsNoise` blames the inertial sensors for the correction.
   */
  measureView(measurement: PoseMeasurement, gate: number, learnsNoise = false): number | undefined {
    const { error } = this;
    const { row } = error;
    const { camera } = this;
    const arm = camera.position.minus(this.#position);
    let squaredDistance = 0;
    error.save();
    for (let k = 0; k < POSE_SIZE; k++) {
      const { shift, turn, innovation } = measurement.row(k);
      write(row, POSITION, shift);
      write(row, ROTATION, arm.cross(shift).plus(turn));
      this.writeCameraStates?.(shift, turn, camera);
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
    this.applyCorrection();
    return squaredDistance;
  }

  /** Takes a velocity of 0 that is good to `sigma` m/s, unless the robot is known to move. */
  measureStandstill(sigma: number): void {
    const { error } = this;
    let squaredDistance = 0;
    error.save();
    this.velocity.toArray().forEach((speed, k) => {
      error.row[VELOCITY + k] = 1;
      squaredDistance += error.measure(-speed, sigma * sigma);
    });
    if (squaredDistance <= GROUND_GATE) this.applyCorrection();
    else error.undo();
  }

  /** Takes a point of the body to be at this height, in metres, unless it is known to be elsewhere. */
  measureHeight(point: Vector3D<"torso">, { mean, sigma }: { mean: number; sigma: number }): void {
    const { error } = this;
    const arm = rotate(this.#orientation, point);
    error.save();
    write(error.row, POSITION, UP);
    write(error.row, ROTATION, arm.cross(UP));
    if (error.measure(mean - this.#position.z - arm.z, sigma ** 2) <= GROUND_GATE) this.applyCorrection();
    else error.undo();
  }

  /**
   * Takes a foot that stood through the newest step, in which it moved by `stride` metres against the torso. On soft
   * ground it gives way by `creep` metres per m/s² of acceleration. Slips have long tails, so a surprise widens `sigma`.
   */
  measureFoothold(stride: Vector3D<"torso">, creep: number, sigma: number): void {
    const { error } = this;
    const { x, y, z } = rotate(this.#orientation, stride);
    const slip = this.velocity.times(DT).plus(this.#acceleration.times(creep));
    const [alongX, alongY] = [slip.x + x, slip.y + y];
    const expected = DT * DT * error.at(VELOCITY, VELOCITY) + creep * creep * error.at(ACCELERATION, ACCELERATION);
    const variance = Math.max(sigma ** 2, (alongX ** 2 + alongY ** 2) / SLIP_GATE - expected);
    for (let k = 0; k < 2; k++) {
      error.row[VELOCITY + k] = DT;
      error.row[ACCELERATION + k] = creep;
      error.row[ROTATION + 1 - k] = k === 0 ? z : -z;
      error.row[ROTATION + 2] = k === 0 ? -y : x;
      error.measure(k === 0 ? -alongX : -alongY, variance);
    }
    this.applyCorrection();
  }

  /**
   * Takes a pose that the server sent, with the variances of its cut digits in m² and rad². Their errors repeat, so they
   * are not averaged away. The server is never wrong: if it contradicts the prediction, that gives way.
   */
  measurePose({ position, orientation }: Pose<"team", "torso">, variance: { position: number; angle: number }): void {
    const { error } = this;
    const shift = position.minus(this.#position);
    const turn = toRotationVector(multiply(orientation, conjugate(this.#orientation)));
    const surprise = shift.dot(shift) - SENT_GATE * (variance.position + error.at(POSITION, POSITION));
    if (surprise > 0) this.addAccelerationNoise(shift.dot(shift) / DT ** 4);
    if (turn.dot(turn) > SENT_GATE * variance.angle) this.widen(0, 10 * turn.r, 0);
    const measure = (at: number, value: number, sent: number): void => {
      if (error.at(at, at) < sent / 2) return;
      error.row[at] = 1;
      error.measure(value, sent);
    };
    shift.toArray().forEach((value, k) => measure(POSITION + k, value, variance.position));
    turn.toArray().forEach((value, k) => measure(ROTATION + k, value, variance.angle));
    this.applyCorrection();
  }

  /** Writes the camera's own states into the row of a view's measurement. */
  protected writeCameraStates?(shift: Vector3D<"team">, turn: Vector3D<"team">, camera: Pose<"team", "camera">): void;

  /** Applies their share of a correction. */
  protected correctCameraStates?(): void;

  /** One element of the covariance of the head's orientation, in rad². */
  protected headCovariance(i: number, j: number): number {
    return this.error.at(ROTATION + i, ROTATION + j);
  }

  protected worstOf(at: number): number {
    return Math.max(this.error.at(at, at), this.error.at(at + 1, at + 1), this.error.at(at + 2, at + 2));
  }

  protected correctionOf(at: number): Vector3D<never> {
    const { correction } = this.error;
    return Vector3D.cartesian(correction[at]!, correction[at + 1]!, correction[at + 2]!);
  }

  protected applyCorrection(): void {
    const turn = this.correctionOf(ROTATION);
    this.#position = this.#position.plus(this.correctionOf(POSITION));
    this.velocity = this.velocity.plus(this.correctionOf(VELOCITY));
    this.#orientation = multiply(fromRotationVector(turn.x, turn.y, turn.z), this.#orientation);
    this.#acceleration = this.#acceleration.plus(this.correctionOf(ACCELERATION));
    this.correctCameraStates?.();
    this.error.correction.fill(0);
  }

  protected forget(at: number, sigma: number): void {
    for (let k = 0; k < 3; k++) this.error.forget(at + k, sigma * sigma);
  }
}

export function write(row: Float64Array, at: number, v: Vector3D): void {
  row[at] = v.x;
  row[at + 1] = v.y;
  row[at + 2] = v.z;
}
