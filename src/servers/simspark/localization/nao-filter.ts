import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { IDENTITY, multiply } from "../../../core/geometry/quaternion.js";
import { type Vector3D, ZERO } from "../../../core/geometry/vector.js";
import {
  PoseFilter,
  type PoseSigmas,
  ROTATION,
  stepRotation,
  TORSO_STATES,
  write,
} from "../../../world/localization/pose-filter.js";
import { START_SIGMA } from "../../../world/localization/tuning.js";
import { BEAM } from "../beam.js";
import { CAMERA } from "../camera.js";
import { BEAM_SIGMA, JOINT_YIELD_SIGMA } from "./tuning.js";

/** The camera's fixed offset, in its own frame. */
const CALIBRATION = TORSO_STATES;
/** The part of the neck's bend that its model misses, in radians in the team frame. It is new in every cycle. */
const NECK_BEND = CALIBRATION + 3;
/** One number: how much of the modelled bend this server's joints show. */
const JOINT_YIELD = NECK_BEND + 3;

/** The head on the torso, and how far its orientation may be off, in radians. */
export interface Neck {
  readonly head: Pose<"torso", "camera">;
  /** What yielding in full does to the head, in radians. */
  readonly bend: Vector3D<"torso">;
  readonly sigma: number;
}

/** The pose filter with the unknowns of a Nao's camera: its calibration offset, and a neck that bends. */
export class NaoFilter extends PoseFilter {
  /** The camera sees every point moved by this, in metres. */
  calibration: Vector3D<"camera"> = ZERO;
  /** 1 on SimSpark. A simulator with rigid joints, such as the practice server, drives it to 0. */
  jointYield = 1;
  #neckBend: Vector3D<"team"> = ZERO;
  #neck: Neck = { head: new Pose(ZERO, IDENTITY), bend: ZERO, sigma: 0 };

  constructor() {
    super(JOINT_YIELD + 1 - TORSO_STATES);
    this.forget(CALIBRATION, CAMERA.calibrationError / Math.sqrt(3));
    this.error.forget(JOINT_YIELD, JOINT_YIELD_SIGMA ** 2);
  }

  get head(): Pose<"team", "camera"> {
    const { position, orientation } = super.camera;
    const bend = this.#neckBend;
    return new Pose(position, bend === ZERO ? orientation : multiply(stepRotation(bend), orientation));
  }

  /** The head's pose, less the calibration offset. */
  override get camera(): Pose<"team", "camera"> {
    const { head } = this;
    return new Pose(head.toParent(this.calibration.times(-1)), head.orientation);
  }

  override get worstVariance(): { position: number; angle: number } {
    const { position, angle } = super.worstVariance;
    const fromYield = this.error.at(JOINT_YIELD, JOINT_YIELD) * this.#neck.bend.r ** 2;
    return { position, angle: angle + this.worstOf(NECK_BEND) + fromYield };
  }

  override get tiltVariance(): number {
    return super.tiltVariance + this.error.at(NECK_BEND, NECK_BEND);
  }

  override place(torso: Pose<"team", "torso">, sigmas: PoseSigmas, velocitySigma: number): void {
    super.place(torso, sigmas, velocitySigma);
    this.setNeck(this.#neck);
  }

  /** Starts anew near a camera pose, whose tilt may be known to `tiltSigma` radians. */
  restart(camera: Pose<"team", "camera">, tiltSigma = START_SIGMA.angle): void {
    const head = new Pose<"team", "camera">(camera.toParent(this.calibration), camera.orientation);
    const { position, angle, velocity } = START_SIGMA;
    this.place(head.compose(this.mount.inverse()), [position, position, tiltSigma, angle], velocity);
  }

  /** Starts anew as a beam to `target` leaves the torso, before the step in which it acts. */
  beam(target: Pose<"team", "torso">): void {
    const uniform = (halfWidth: number): number => halfWidth / Math.sqrt(3);
    const heading = uniform(BEAM.headingNoise * RADIANS_PER_DEGREE);
    this.place(target, [uniform(BEAM.positionNoise), BEAM_SIGMA.height, BEAM_SIGMA.tilt, heading], 0);
  }

  /** Takes this cycle's neck. */
  setNeck(neck: Neck): void {
    this.#neck = neck;
    this.mount = neck.head;
    this.#neckBend = ZERO;
    this.forget(NECK_BEND, neck.sigma);
  }

  /** Adds process noise of this variance to this cycle's neck, in rad². */
  addNeckNoise(variance: number): void {
    for (let k = 0; k < 3; k++) this.error.add(NECK_BEND + k, NECK_BEND + k, variance);
  }

  /** Takes a direct reading of the calibration along a unit vector of the camera frame, in metres. */
  measureCalibration(axis: Vector3D<"camera">, value: number, variance: number): void {
    write(this.error.row, CALIBRATION, axis);
    this.error.measure(value - this.calibration.dot(axis), variance);
    this.applyCorrection();
  }

  protected override writeCameraStates(
    shift: Vector3D<"team">,
    turn: Vector3D<"team">,
    camera: Pose<"team", "camera">,
  ): void {
    const { row } = this.error;
    write(row, CALIBRATION, camera.directionToLocal(shift).times(-1));
    write(row, NECK_BEND, turn);
    row[JOINT_YIELD] = turn.dot(this.torso.directionToParent(this.#neck.bend));
  }

  protected override correctCameraStates(): void {
    const moreYield = this.error.correction[JOINT_YIELD]!;
    this.calibration = this.calibration.plus(this.correctionOf(CALIBRATION));
    this.#neckBend = this.#neckBend.plus(this.correctionOf(NECK_BEND));
    if (moreYield === 0) return;
    this.jointYield += moreYield;
    this.#neckBend = this.#neckBend.plus(this.torso.directionToParent(this.#neck.bend).times(moreYield));
  }

  protected override headCovariance(i: number, j: number): number {
    const withHead = (at: number): number => this.error.at(at, ROTATION + j) + this.error.at(at, NECK_BEND + j);
    return withHead(ROTATION + i) + withHead(NECK_BEND + i);
  }
}
