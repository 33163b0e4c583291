import { z } from "zod";
import { validate } from "../../core/errors/validate.js";
import { DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import type { Frame } from "../../core/geometry/frame.js";
import { type Triple, Vector3D, ZERO } from "../../core/geometry/vector.js";
import {
  type BodyPartName,
  type JointName,
  type RobotLink,
  type RobotModel,
  type RobotType,
} from "../../core/soccer/robot.js";
import { BEAM } from "./beam.js";

/** One of the five Nao types. */
export const naoTypeSchema = z.literal([0, 1, 2, 3, 4]);

/** From the Nao's own axes (x right, y forward, z up) to the SDK's (x forward, y left, z up). */
export function fromNaoAxes<F extends Frame = never>(right: number, forward: number, up: number): Vector3D<F> {
  return Vector3D.cartesian(forward, 0 - right, up);
}

/** What differs between the types. Lengths are in metres and speeds in rad/s. */
interface Build {
  hipOffset: number;
  thighDrop: number;
  ankleDrop: number;
  elbowReach: number;
  anklePitchSpeed: number;
  ankleRollSpeed: number;
  hasToes: boolean;
}

const MOTOR_SPEED = 6.1395;
/** N·m. */
const MOTOR_TORQUE = 10;
const STANDARD: Build = {
  hipOffset: 0.055,
  thighDrop: 0.04,
  ankleDrop: 0.055,
  elbowReach: 0.07,
  anklePitchSpeed: MOTOR_SPEED,
  ankleRollSpeed: MOTOR_SPEED,
  hasToes: false,
};
const BUILDS: readonly Build[] = [
  STANDARD,
  { ...STANDARD, thighDrop: 0.05832, ankleDrop: 0.07332, elbowReach: 0.10664 },
  { ...STANDARD, anklePitchSpeed: 8.80667, ankleRollSpeed: 3.47234 },
  { ...STANDARD, hipOffset: 0.072954143, thighDrop: 0.067868424, ankleDrop: 0.082868424, elbowReach: 0.125736848 },
  { ...STANDARD, hasToes: true },
];

/** One link in the Nao's own axes, as the server's robot files give it. */
type Row = [
  part: BodyPartName,
  joint: JointName,
  translation: Triple,
  anchor: Triple,
  axis: Triple,
  limits: [number, number],
  mass: number,
  speed?: number,
];

const CENTRE: Triple = [0, 0, 0];
const X: Triple = [1, 0, 0];
const Y: Triple = [0, 1, 0];
const Z: Triple = [0, 0, 1];

const HEAD: Row[] = [
  ["neck", "hj1", [0, 0, 0.09], CENTRE, Z, [-120, 120], 0.05],
  ["head", "hj2", [0, 0, 0.065], [0, 0, -0.005], X, [-45, 45], 0.35],
];

function arm(side: "l" | "r", build: Build): Row[] {
  const s = side === "r" ? 1 : -1;
  return [
    [`${side}shoulder`, `${side}aj1`, [0.098 * s, 0, 0.075], CENTRE, X, [-120, 120], 0.07],
    [`${side}upperarm`, `${side}aj2`, [0.01 * s, 0.02, 0], [-0.01 * s, -0.02, 0], Z, s > 0 ? [-95, 1] : [-1, 95], 0.15],
    [`${side}elbow`, `${side}aj3`, [-0.01 * s, build.elbowReach, 0.009], CENTRE, Y, [-120, 120], 0.035],
    [`${side}lowerarm`, `${side}aj4`, [0, 0.05, 0], [0, -0.05, 0], Z, s > 0 ? [-1, 90] : [-90, 1], 0.2],
  ];
}

function leg(side: "l" | "r", build: Build): Row[] {
  const s = side === "r" ? 1 : -1;
  const hipAxis: Triple = [-Math.SQRT1_2, 0, Math.SQRT1_2 * s];
  const foot: Triple = [0, build.hasToes ? 0.012241172 : 0.03, -0.04];
  const footMass = build.hasToes ? 0.177801 : 0.2;
  const toe: Row = [`${side}toe`, `${side}lj7`, [0, 0.08, -0.005], [0, -0.017758828, -0.005], X, [-1, 70], 0.022199];
  return [
    [`${side}hip1`, `${side}lj1`, [build.hipOffset * s, -0.01, -0.115], CENTRE, hipAxis, [-90, 1], 0.09],
    [`${side}hip2`, `${side}lj2`, CENTRE, CENTRE, Y, s > 0 ? [-45, 25] : [-25, 45], 0.125],
    [`${side}thigh`, `${side}lj3`, [0, 0.01, -build.thighDrop], [0, -0.01, build.thighDrop], X, [-25, 100], 0.275],
    [`${side}shank`, `${side}lj4`, [0, 0.005, -0.125], [0, -0.01, 0.045], X, [-130, 1], 0.225],
    [`${side}ankle`, `${side}lj5`, [0, -0.01, -build.ankleDrop], CENTRE, X, [-45, 75], 0.125, build.anklePitchSpeed],
    [
      `${side}foot`,
      `${side}lj6`,
      foot,
      [0, -0.03, 0.035],
      Y,
      s > 0 ? [-25, 45] : [-45, 25],
      footMass,
      build.ankleRollSpeed,
    ],
    ...(build.hasToes ? [toe] : []),
  ];
}

/** Hangs each row on the one before it, and the first on the torso. */
function chain(rows: Row[]): RobotLink[] {
  return rows.map(([part, joint, translation, anchor, axis, [minAngle, maxAngle], mass, speed = MOTOR_SPEED], k) => ({
    part,
    parent: rows[k - 1]?.[0] ?? "torso",
    joint,
    effector: joint.replace("j", "e"),
    translation: fromNaoAxes(...translation),
    anchor: fromNaoAxes(...anchor),
    axis: fromNaoAxes(...axis).toArray(),
    minAngle,
    maxAngle,
    maxSpeed: speed * DEGREES_PER_RADIAN,
    maxTorque: MOTOR_TORQUE,
    mass,
    centreOfMass: ZERO,
  }));
}

/** From a foot's centre down to its sole, in metres. */
export const SOLE_DEPTH = 0.01;

const SPLIT_SOLE: RobotModel["splitSole"] = {
  foot: { centre: Vector3D.cartesian(0, 0, -SOLE_DEPTH), length: 0.124482344, width: 0.08 },
  toe: { centre: Vector3D.cartesian(0, 0, -0.005), length: 0.035517656, width: 0.08 },
};

/** By type. */
export const NAO_MODELS = BUILDS.map((build, type): RobotModel => {
  const links = [HEAD, arm("r", build), arm("l", build), leg("r", build), leg("l", build)].flatMap(chain);
  const legLinks = links.filter(({ joint }) => /^rlj[1-6]/.test(joint));
  return {
    type: type as RobotType,
    torsoMass: 1.2171,
    torsoCentreOfMass: ZERO,
    cameraOffset: ZERO,
    // A toe is cut from the front of the same sole, which moves the foot's centre back.
    sole: { centre: Vector3D.cartesian(build.hasToes ? 0.017758828 : 0, 0, -SOLE_DEPTH), length: 0.16, width: 0.08 },
    ...(build.hasToes && { splitSole: SPLIT_SOLE }),
    motor: { kind: "speed" },
    beamHeight: BEAM.height,
    standingHeight: legLinks.reduce((height, link) => height - link.translation.z, SOLE_DEPTH),
    links,
    joints: new Map(links.map((link) => [link.joint, link])),
  };
});

/**
 * The body of a Nao type: its links, joint limits and masses.
 *
 * @category Field and robots
 */
export function naoModel(type: RobotType): RobotModel {
  return NAO_MODELS[validate(naoTypeSchema, type, "robotType")]!;
}
