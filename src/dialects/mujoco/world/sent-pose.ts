import { RADIANS_PER_DEGREE } from "../../../geometry/angles.js";
import { type Matrix3, matrixOf } from "../../../geometry/matrix.js";
import { Pose } from "../../../geometry/pose.js";
import { fromRotationVector, IDENTITY, type Quaternion } from "../../../geometry/quaternion.js";
import { UP, Vector3D, ZERO } from "../../../geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { Field } from "../../../soccer/field.js";
import { CYCLE_SECONDS } from "../../../soccer/physics.js";
import type { JointAngles, RobotModel } from "../../../soccer/robot.js";
import { type Side, toTeamFrame } from "../../../soccer/side.js";
import { centreOfMass, forwardKinematics, headOnTorso, TORSO_ITSELF } from "../../../world/kinematics.js";
import type { CameraEstimate, PoseSource } from "../../../world/pose-source.js";
import { type BodyEstimate, type LostReason, postureOf, type SelfEstimate } from "../../../world/self-estimate.js";

const POSITION_SIGMA = 0.001;
const ANGLE_SIGMA = 0.1;
const SOLE_CLEARANCE = 0.003;
const diagonal = (sigma: number): Matrix3 => matrixOf((i, j) => (i === j ? sigma ** 2 : 0));

/** The pose of a robot on the MuJoCo server, which sends it. */
export class SentPose implements PoseSource {
  torsoTurn: Quaternion = IDENTITY;
  #side: Side | undefined;
  #global: Pose<"global", "torso"> | undefined;
  #velocity: Vector3D<"global"> = ZERO;
  #rate: Vector3D<"torso"> = ZERO;
  #angles: JointAngles;
  #speeds: JointAngles;

  constructor(
    private readonly robot: RobotModel,
    readonly field: Field,
  ) {
    this.#angles = this.#speeds = Object.fromEntries(robot.links.map(({ joint }) => [joint, 0]));
  }

  get lostReason(): LostReason | undefined {
    return !this.#side ? "side-unknown" : this.#global ? undefined : "drifted";
  }

  get torso(): Pose<"team", "torso"> | undefined {
    return this.#side && this.#global && toTeamFrame(this.#global, this.#side);
  }

  get headOnTorso(): Pose<"torso", "camera"> {
    const head = headOnTorso(this.robot, this.#angles);
    return new Pose(head.toParent(this.robot.cameraOffset), head.orientation);
  }

  get camera(): CameraEstimate | undefined {
    const pose = this.torso?.compose(this.headOnTorso);
    const angleVariance = (ANGLE_SIGMA * RADIANS_PER_DEGREE) ** 2;
    return pose && { pose, positionVariance: POSITION_SIGMA ** 2, angleVariance, noiseScale: 1 };
  }

  update(data: ParsedData, cycles: number): void {
    const before = this.#global;
    this.#global = data.torsoPose ?? before;
    if (before && cycles > 0) {
      const velocity = this.#global!.position.minus(before.position).times(1 / (cycles * CYCLE_SECONDS));
      this.#velocity = velocity.r < 10 ? velocity : ZERO;
    }
    this.#rate = data.gyroscope ?? this.#rate;
    this.torsoTurn = fromRotationVector(...this.#rate.times(RADIANS_PER_DEGREE * CYCLE_SECONDS).toArray());
    this.#angles = { ...this.#angles, ...data.joints };
    this.#speeds = { ...this.#speeds, ...data.jointSpeeds };
  }

  setSide(side: Side): void {
    this.#side = side;
  }

  expectBeam(): void {
    // The next percept says where the robot is.
  }

  reset(): void {
    this.#global = undefined;
    this.#velocity = ZERO;
  }

  describeSelf(): SelfEstimate | undefined {
    const { torso } = this;
    if (!torso) return undefined;
    const body = this.#describe(torso);
    return {
      ...body,
      up: body.up!,
      posture: body.posture!,
      torso,
      head: body.parts.head,
      velocity: toTeamFrame(this.#velocity, this.#side!),
      positionSigma: Vector3D.cartesian(POSITION_SIGMA, POSITION_SIGMA, POSITION_SIGMA),
      covariance: diagonal(POSITION_SIGMA),
      orientationCovariance: diagonal(ANGLE_SIGMA),
      velocityCovariance: diagonal(0.03),
      age: 0,
    };
  }

  describeBody(): BodyEstimate<"torso"> {
    return this.#describe(TORSO_ITSELF);
  }

  #describe<F extends "torso" | "team">(torso: Pose<F, "torso">): BodyEstimate<F> {
    const parts = forwardKinematics(this.robot, this.#angles, torso);
    const up = this.#global?.directionToLocal(UP);
    const { centre, length, width } = this.robot.sole;
    const isDown = (foot: Pose<F, "part">): boolean => {
      if (!up) return false;
      const vertical = foot.directionToLocal(torso.directionToParent(up) as never);
      const height = this.#global!.toParent(torso.toLocal(foot.toParent(centre) as never)).z;
      return height - (Math.abs(vertical.x) * length + Math.abs(vertical.y) * width) / 2 < SOLE_CLEARANCE;
    };
    return {
      parts,
      centreOfMass: centreOfMass(this.robot, parts),
      jointAngles: this.#angles,
      jointSpeeds: this.#speeds,
      angularVelocity: torso.directionToParent(this.#rate),
      up,
      footContact: { left: isDown(parts.lfoot), right: isDown(parts.rfoot) },
      posture: up && postureOf(up),
    };
  }
}
