import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import type { Matrix3 } from "../../../core/geometry/matrix.js";
import { Pose } from "../../../core/geometry/pose.js";
import { fromRotationVector, multiply, type Quaternion } from "../../../core/geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { Field } from "../../field.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { RobotModel } from "../../../core/soccer/robot.js";
import { type Side, toTeamFrame } from "../../../core/soccer/side.js";
import { TORSO_ITSELF } from "../../../world/kinematics.js";
import type { CameraEstimate, PoseSource } from "../../../world/pose-source.js";
import { type BodyEstimate, type LostReason, postureOf, type SelfEstimate } from "../../../world/self-estimate.js";
import { FARTHEST } from "../../../world/sighting.js";
import type { VisionModel } from "../../../world/vision-model.js";
import { type Correction, LandmarkFit } from "./landmark-fit.js";
import { PitchSurvey } from "./pitch-survey.js";
import { SentLimbs, SentLimbState } from "./sent-limbs.js";
import { TorsoVelocity } from "./torso-velocity.js";
import { SENT_VARIANCE, untruncatedPose } from "./truncation.js";
import { EXACT_VISION, noisyVision, recognizeVision } from "./vision.js";

/** A gyro reading past this many deg/s is junk. */
const LARGEST_RATE = 1e4;
/** While percepts lack the pose: how fast it goes stale in m/s and rad/s, and the cycles after which it is lost. */
const STALE = { speed: 1, rate: 1, cycles: 25 };
/** From the torso to the head, in metres: the arm by which an error of the orientation moves it. */
const HEAD_ARM = 0.4;
const UNCORRECTED = [SENT_VARIANCE.angle, SENT_VARIANCE.angle, SENT_VARIANCE.angle];

/** The pose of a robot on the MuJoCo server, which sends it with few digits. Exact vision adds the rest. */
export class SentPose implements PoseSource {
  vision: VisionModel = EXACT_VISION;
  readonly beamsAnywhere = false;

  #side: Side | undefined;
  #limbs: SentLimbs;
  #torso: Pose<"global", "torso"> | undefined;
  /** Since a percept had the pose. */
  #staleCycles = 0;
  /** The cycle before, if its percept had the pose. */
  #before: { torso: Pose<"global", "torso">; limbs: SentLimbs } | undefined;
  #sentOrientation: Quaternion | undefined;
  #correction: Correction | undefined;
  #velocity = new TorsoVelocity();
  /** deg/s. */
  #rate: Vector3D<"torso"> = ZERO;
  #fit: LandmarkFit;
  #noisyVision: VisionModel;
  readonly #survey: PitchSurvey;

  constructor(robot: RobotModel, field: Field) {
    this.#limbs = new SentLimbs(robot);
    this.#fit = new LandmarkFit(field);
    this.#noisyVision = noisyVision(field);
    this.#survey = new PitchSurvey(field);
  }

  get field(): Field {
    return this.#survey.field;
  }

  get lostReason(): LostReason | undefined {
    return !this.#side ? "side-unknown" : this.#torso ? undefined : "drifted";
  }

  get torso(): Pose<"team", "torso"> | undefined {
    return this.#side && this.#torso && toTeamFrame(this.#torso, this.#side);
  }

  get torsoTurn(): Quaternion {
    return this.#turnIn(CYCLE_SECONDS);
  }

  get headOnTorso(): Pose<"torso", "camera"> {
    return this.#limbs.camera;
  }

  get camera(): CameraEstimate | undefined {
    if (!this.#side || !this.#torso) return undefined;
    const { cyclesLate } = this.vision;
    const known = cyclesLate === 0 ? { torso: this.#torso, limbs: this.#limbs } : this.#before;
    const { torso, limbs } = known ?? this.#tracedBack(this.#torso, cyclesLate * CYCLE_SECONDS);
    const stale = (this.#staleCycles + (known ? 0 : cyclesLate)) * CYCLE_SECONDS;
    return {
      pose: toTeamFrame(torso.compose(limbs.camera), this.#side),
      positionVariance: SENT_VARIANCE.position + (STALE.speed * stale) ** 2,
      angleVariance: Math.max(...(this.#correction?.variances ?? UNCORRECTED)) + (STALE.rate * stale) ** 2,
      noiseScale: 1,
    };
  }

  update(data: ParsedData, cycles: number): void {
    const { torsoPosition, torsoOrientation, gyroscope } = data;
    const isNext = cycles === 1 && this.#staleCycles === 0;
    if (cycles > 0) this.#before = isNext && this.#torso ? { torso: this.#torso, limbs: this.#limbs } : undefined;
    this.#limbs = this.#limbs.after(data);
    if (gyroscope && gyroscope.r <= LARGEST_RATE) this.#rate = gyroscope;

    const elapsed = (this.#staleCycles += cycles);
    if (torsoPosition && torsoOrientation && torsoPosition.r <= FARTHEST) {
      const sent = untruncatedPose(torsoPosition, torsoOrientation);
      if (this.#survey.isDue(data)) this.#surveyFrom(sent, data);
      this.#torso = this.#corrected(sent, data);
      this.#staleCycles = 0;
      if (elapsed > 0) this.#velocity.update(this.#torso, data.accelerometer, elapsed * CYCLE_SECONDS);
    } else if (elapsed > STALE.cycles) {
      this.#torso = undefined;
    }
    const kind = data.hasVision && recognizeVision(data);
    if (kind) this.vision = kind === "noisy" ? this.#noisyVision : EXACT_VISION;
  }

  setSide(side: Side): void {
    this.#side = side;
  }

  expectBeam(): void {
    // The next percept says where the robot is.
  }

  expectMove(): void {
    // Likewise.
  }

  reset(): void {
    this.#torso = this.#before = undefined;
    this.#velocity = new TorsoVelocity();
  }

  describeSelf(): SelfEstimate | undefined {
    const { torso } = this;
    if (!torso) return undefined;
    const head = torso.compose(this.#limbs.head);
    const up = torso.directionToLocal(UP);
    const age = this.#staleCycles * CYCLE_SECONDS;
    const [aboutX = 0, aboutY = 0, aboutZ = 0] = this.#correction?.variances ?? UNCORRECTED;
    const inDegrees = (variance: number): number => (variance + (STALE.rate * age) ** 2) * DEGREES_PER_RADIAN ** 2;
    const variance = SENT_VARIANCE.position + HEAD_ARM ** 2 * Math.max(aboutX, aboutY) + (STALE.speed * age) ** 2;
    const sigma = Math.sqrt(variance);
    return Object.assign(new SentLimbState(this.#limbs, torso, head, this.#torso), {
      head,
      camera: this.camera!.pose,
      torso,
      velocity: toTeamFrame(this.#velocity.value, this.#side!),
      positionSigma: Vector3D.cartesian(sigma, sigma, sigma),
      covariance: diagonal(variance),
      orientationCovariance: diagonal(inDegrees(aboutX), inDegrees(aboutY), inDegrees(aboutZ)),
      velocityCovariance: diagonal(this.#velocity.sigma ** 2 + (STALE.speed * age) ** 2),
      age,
      angularVelocity: torso.directionToParent(this.#rate),
      up,
      posture: postureOf(up),
    });
  }

  describeBody(): BodyEstimate<"torso"> {
    const up = this.#torso?.directionToLocal(UP);
    return Object.assign(new SentLimbState(this.#limbs, TORSO_ITSELF, this.#limbs.head, this.#torso), {
      angularVelocity: this.#rate,
      up,
      posture: up && postureOf(up),
    });
  }

  #surveyFrom(sent: Pose<"global", "torso">, data: ParsedData): void {
    const { field } = this;
    // The vision without names sends the image of the cycle before.
    const { torso, limbs } = (data.fixedObjects.size === 0 && this.#before) || { torso: sent, limbs: this.#limbs };
    this.#survey.see(data, torso.compose(limbs.camera));
    if (this.field === field) return;
    this.#fit = new LandmarkFit(this.field);
    this.#noisyVision = noisyVision(this.field);
  }

  /** The sent pose, turned to fit the landmarks. A robot that stands still keeps the turn between views. */
  #corrected(sent: Pose<"global", "torso">, { fixedObjects, torsoOrientation }: ParsedData): Pose<"global", "torso"> {
    const last = this.#sentOrientation;
    this.#sentOrientation = torsoOrientation;
    if (fixedObjects.size > 0) this.#correction = this.#fit.fit(sent.compose(this.#limbs.camera), fixedObjects);
    else if (!last?.every((value, k) => Object.is(value, torsoOrientation![k]))) this.#correction = undefined;
    return this.#correction ? new Pose(sent.position, multiply(this.#correction.turn, sent.orientation)) : sent;
  }

  /** The robot so many seconds ago by its speeds, for an image whose own percept was missed. */
  #tracedBack(now: Pose<"global", "torso">, seconds: number): { torso: Pose<"global", "torso">; limbs: SentLimbs } {
    const position = now.position.minus(this.#velocity.value.times(seconds));
    const torso = new Pose<"global", "torso">(position, multiply(now.orientation, this.#turnIn(-seconds)));
    return { torso, limbs: this.#limbs.before(seconds) };
  }

  #turnIn(seconds: number): Quaternion {
    const { x, y, z } = this.#rate.times(seconds * RADIANS_PER_DEGREE);
    return fromRotationVector(x, y, z);
  }
}

function diagonal(x: number, y = x, z = x): Matrix3 {
  return [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ];
}
