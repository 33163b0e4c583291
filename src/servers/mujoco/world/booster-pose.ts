import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { type Matrix3, matrixOf } from "../../../core/geometry/matrix.js";
import { Pose } from "../../../core/geometry/pose.js";
import { fromRotationVector, multiply, type Quaternion } from "../../../core/geometry/quaternion.js";
import { UP, Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import { type Side, toGlobalFrame, toTeamFrame } from "../../../core/soccer/side.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { TORSO_ITSELF } from "../../../world/kinematics.js";
import { MIRROR } from "../../../world/localization/tuning.js";
import type { MatchSettings } from "../../../world/match-settings.js";
import type { Place } from "../../../world/place.js";
import type { CameraEstimate, PoseSource } from "../../../world/pose-source.js";
import { type BodyEstimate, type LostReason, postureOf, type SelfEstimate } from "../../../world/self-estimate.js";
import type { VisionModel } from "../../../world/vision-model.js";
import type { Field } from "../../field.js";
import { BoosterLocalizer } from "./localizer.js";
import { SentLimbState } from "./sent-limbs.js";
import { TRACING_SIGMA, WALKING_SPEED } from "./tuning.js";

/** The pose of a robot on the MuJoCo server, filtered from its senses and from the pose that the server may send. */
export class BoosterPose implements PoseSource {
  readonly beamsAnywhere = false;
  readonly #localizer: BoosterLocalizer;

  constructor(
    private readonly robot: RobotModel,
    field: Field,
    usesSentPose: boolean,
  ) {
    this.#localizer = new BoosterLocalizer(robot, field, usesSentPose);
  }

  get field(): Field {
    return this.#localizer.views.field;
  }

  get vision(): VisionModel {
    return this.#localizer.views.vision;
  }

  get wasMoved(): boolean | undefined {
    return this.#localizer.wasMoved;
  }

  get lostReason(): LostReason | undefined {
    return this.#localizer.side ? this.#localizer.lostReason : "side-unknown";
  }

  get torso(): Pose<"team", "torso"> | undefined {
    return this.lostReason ? undefined : this.#inTeamFrame(this.#localizer.filter.torso);
  }

  get torsoTurn(): Quaternion {
    return this.#turnIn(CYCLE_SECONDS);
  }

  get headOnTorso(): Pose<"torso", "camera"> {
    return this.#localizer.odometer.limbs.camera;
  }

  get camera(): CameraEstimate | undefined {
    // A late image that comes with a beam is from the place before it.
    const { wasMoved, cameraBefore } = this.#localizer;
    if (this.lostReason || (wasMoved && !cameraBefore && this.vision.cyclesLate > 0)) return undefined;
    const camera = this.#imageCamera;
    return { ...camera, pose: this.#inTeamFrame(camera.pose) };
  }

  update(data: ParsedData, cycles: number): void {
    this.#localizer.update(data, cycles);
  }

  configure({ shootOut }: MatchSettings): void {
    const { arrivals } = this.#localizer;
    arrivals.isShootOut = shootOut ?? arrivals.isShootOut;
  }

  setSide(side: Side): void {
    this.#localizer.side = side;
  }

  expectBeam(x: number, y: number, heading: number): void {
    const { side, arrivals } = this.#localizer;
    if (!side || !Number.isFinite(x + y + heading)) return;
    const target = Pose.fromHeading<"team", "torso">([-Math.abs(x), y, this.robot.beamHeight], heading);
    arrivals.expectBeam(toGlobalFrame(target, side) as Pose as Pose<"team", "torso">);
  }

  compareSighting(seen: Vector3D<"camera">, known: Place, sigma: number): void {
    if (!this.#localizer.isTracking) return;
    this.#hear(this.#imageCamera.pose.toParent(seen), known, 3 * sigma + MIRROR.witness.perMetre * seen.r);
  }

  compareSelf(known: Place, sigma: number, cyclesLate: number): void {
    const { isTracking, cyclesSinceArrival, filter } = this.#localizer;
    if (!isTracking || cyclesLate >= cyclesSinceArrival) return;
    this.#hear(filter.camera.position, known, 3 * sigma + WALKING_SPEED * cyclesLate * CYCLE_SECONDS, MIRROR.decisive);
  }

  reset(): void {
    this.#localizer.reset();
  }

  describeSelf(): SelfEstimate | undefined {
    const { torso } = this;
    if (!torso) return undefined;
    const { filter, odometer, cyclesSinceFix } = this.#localizer;
    const { limbs, rate, velocity } = odometer;
    const head = torso.compose(limbs.head);
    const up = torso.directionToLocal(UP);
    const covariances = filter.covariances();
    const sign = this.#frameSide === "left" ? 1 : -1;
    const turned = (matrix: Matrix3, more = 0): Matrix3 =>
      matrixOf((i, j) => (i === j ? matrix[i]![j]! + more : matrix[i]![j]! * (i === 2 || j === 2 ? sign : 1)));
    const covariance = turned(covariances.position);
    return Object.assign(new SentLimbState(limbs, torso, head, torso), {
      head,
      camera: this.#inTeamFrame(this.#imageCamera.pose),
      torso,
      velocity: toTeamFrame(velocity.value as Vector3D as Vector3D<"global">, this.#frameSide),
      positionSigma: Vector3D.cartesian(
        Math.sqrt(covariance[0][0]),
        Math.sqrt(covariance[1][1]),
        Math.sqrt(covariance[2][2]),
      ),
      covariance,
      orientationCovariance: turned(covariances.orientation),
      velocityCovariance: turned(covariances.velocity, velocity.variance),
      age: cyclesSinceFix * CYCLE_SECONDS,
      angularVelocity: torso.directionToParent(rate),
      up,
      posture: postureOf(up),
    });
  }

  describeBody(): BodyEstimate<"torso"> {
    const { limbs, rate, isLevelled, filter } = this.#localizer.odometer;
    const torso = isLevelled ? filter.torso : undefined;
    const up = torso?.directionToLocal(UP);
    return Object.assign(new SentLimbState(limbs, TORSO_ITSELF, limbs.head, torso), {
      angularVelocity: rate,
      up,
      posture: up && postureOf(up),
    });
  }

  /** The side for whose team the filter's frame is the global one. */
  get #frameSide(): Side {
    const { side, mirror } = this.#localizer;
    return (side === "left") === mirror.isFlipped ? "right" : "left";
  }

  #inTeamFrame<Local extends "torso" | "camera">(pose: Pose<"team", Local>): Pose<"team", Local> {
    return toTeamFrame(pose as Pose as Pose<"global", Local>, this.#frameSide);
  }

  /** In the filter's frame. For a late image whose own percept was missed, the robot is traced back by its speeds. */
  get #imageCamera(): CameraEstimate {
    const { cameraBefore, filter, odometer } = this.#localizer;
    const seconds = this.vision.cyclesLate * CYCLE_SECONDS;
    if (seconds > 0 && cameraBefore) return cameraBefore;
    const camera = filter.cameraEstimate();
    if (seconds === 0) return camera;
    const { position, orientation } = filter.torso;
    const torso = new Pose<"team", "torso">(
      position.minus(filter.velocity.times(seconds)),
      multiply(orientation, this.#turnIn(-seconds)),
    );
    return {
      ...camera,
      pose: torso.compose(odometer.limbs.before(seconds).camera),
      positionVariance: camera.positionVariance + (TRACING_SIGMA.speed * seconds) ** 2,
      angleVariance: camera.angleVariance + (TRACING_SIGMA.rate * seconds) ** 2,
    };
  }

  /** `seen` is in the filter's frame, and `known` in the team's. */
  #hear(seen: Place, { x, y }: Place, metres: number, votes = 1): void {
    const { side, mirror } = this.#localizer;
    if (side)
      mirror.hear(
        {
          seen,
          known: toGlobalFrame(Vector3D.cartesian(x, y, 0), side),
          tolerance: MIRROR.witness.metres + metres,
        },
        votes,
      );
  }

  #turnIn(seconds: number): Quaternion {
    const { x, y, z } = this.#localizer.odometer.rate.times(seconds * RADIANS_PER_DEGREE);
    return fromRotationVector(x, y, z);
  }
}
