import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { type Matrix3, matrixOf } from "../../../core/geometry/matrix.js";
import type { Pose } from "../../../core/geometry/pose.js";
import { UP, Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import { BEAM } from "../beam.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { TORSO_ITSELF } from "../../../world/kinematics.js";
import { type Limbs, LimbState } from "../../../world/limb-state.js";
import { type BodyEstimate, postureOf, type SelfEstimate } from "../../../world/self-estimate.js";
import type { BodySenses } from "./body-senses.js";
import { unit } from "../../../world/localization/ground-plane.js";
import type { Localizer } from "./localizer.js";
import type { NaoFilter } from "./nao-filter.js";
import { TELEPORT } from "./tuning.js";

const BETWEEN_BEAMS = { position: (2 * BEAM.positionNoise ** 2) / 3, heading: (2 * BEAM.headingNoise ** 2) / 3 };
const { ground, height, tilt, heading } = TELEPORT.sigma;
/** What a move that the filter knows nothing of adds to the variance on each axis: m² and deg². */
const MOVE_VARIANCE = {
  anywhere: {
    position: [ground, ground, height].map((sigma) => sigma ** 2),
    orientation: [tilt, tilt, heading].map((sigma) => (sigma * DEGREES_PER_RADIAN) ** 2),
  },
  "beamed-again": {
    position: [BETWEEN_BEAMS.position, BETWEEN_BEAMS.position, 0],
    orientation: [0, 0, BETWEEN_BEAMS.heading],
  },
};

function limbsOf({ skeleton: { model, poses, angles, speeds } }: BodySenses): Limbs {
  return { model, poses: poses.slice(), angles: angles.slice(), speeds: speeds.slice() };
}

function footContactOf(forces: ParsedData["forces"]): BodyEstimate<"torso">["footContact"] {
  return { left: (forces.lf ?? forces.lf1) !== undefined, right: (forces.rf ?? forces.rf1) !== undefined };
}

/** The body in the torso frame. `torso` is its pose on the pitch, if that is known. */
export function describeBody(
  body: BodySenses,
  data: ParsedData,
  torso: Pose<"team", "torso"> | undefined,
): BodyEstimate<"torso"> {
  const up = torso?.directionToLocal(UP) ?? (body.up && unit(body.up));
  return Object.assign(new LimbState(limbsOf(body), TORSO_ITSELF, body.skeleton.head), {
    centreOfMass: body.skeleton.centreOfMass,
    angularVelocity: body.angularVelocity,
    up,
    footContact: footContactOf(data.forces),
    posture: up && postureOf(up),
  });
}

function covariancesOf({ filter, possibleMove }: Localizer): ReturnType<NaoFilter["covariances"]> {
  const filtered = filter.covariances();
  if (!possibleMove) return filtered;
  const widened = (name: "position" | "orientation"): Matrix3 =>
    matrixOf((i, j) => filtered[name][i]![j]! + (i === j ? MOVE_VARIANCE[possibleMove][name][i]! : 0));
  return { ...filtered, position: widened("position"), orientation: widened("orientation") };
}

/** The robot on the pitch. The localizer must have a pose. */
export function describeSelf(body: BodySenses, data: ParsedData, localizer: Localizer): SelfEstimate {
  const { filter, cyclesSinceFix } = localizer;
  const { torso, head } = filter;
  const up = torso.directionToLocal(UP);
  const { position, orientation, velocity } = covariancesOf(localizer);
  return Object.assign(new LimbState(limbsOf(body), torso, head), {
    head,
    camera: head,
    torso,
    velocity: filter.velocity,
    positionSigma: Vector3D.cartesian(Math.sqrt(position[0][0]), Math.sqrt(position[1][1]), Math.sqrt(position[2][2])),
    covariance: position,
    orientationCovariance: orientation,
    velocityCovariance: velocity,
    age: cyclesSinceFix * CYCLE_SECONDS,
    centreOfMass: torso.toParent(body.skeleton.centreOfMass),
    angularVelocity: torso.directionToParent(body.angularVelocity),
    up,
    footContact: footContactOf(data.forces),
    posture: postureOf(up),
  });
}
