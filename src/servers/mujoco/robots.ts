// Sizes, limits and masses of Booster Robotics' T1 and K1, as rcsssmj 0.2.1 models them.
import { DEGREES_PER_RADIAN } from "../../core/geometry/angles.js";
import { type Triple, Vector3D, ZERO } from "../../core/geometry/vector.js";
import type { BodyPartName, JointName, RobotLink, RobotModel } from "../../core/soccer/robot.js";

/** One joint of the middle or left side. Lengths are metres from the joint before, or from this one for the mass. */
type Row = [offset: Triple, axis: Triple, radians: [number, number], torque: number, mass: number, massAt: Triple];

interface Build {
  torsoMass: number;
  torsoMassAt: Triple;
  neck: [Row, Row];
  /** From the neck's pitch joint to the point that cameras see as `head`, and to the robot's own camera. */
  headMarker: Triple;
  camera: Triple;
  arm: Row[];
  waist?: Row;
  leg: Row[];
  sole: { centre: Triple; length: number; width: number };
  gains: { kp: number; kd: number };
  beamHeight: number;
}

const X: Triple = [1, 0, 0];
const Y: Triple = [0, 1, 0];
const Z: Triple = [0, 0, 1];
const ARM_PARTS = ["shoulder", "upperarm", "elbow", "lowerarm"] as const;
const LEG_PARTS = ["hip1", "hip2", "thigh", "shank", "ankle", "foot"] as const;

const T1: Build = {
  torsoMass: 11.7,
  torsoMassAt: [0.0551, 0, 0.1051],
  neck: [
    [[0.0625, 0, 0.243], Z, [-1.57, 1.57], 7, 0.444, [-0.0005, -0.0014, 0.0574]],
    [[0, 0, 0.06185], Y, [-0.35, 1.22], 7, 0.631, [0.0078, 0.0013, 0.0986]],
  ],
  headMarker: [0.01, 0, 0.11],
  camera: [0.05, 0, 0.12],
  arm: [
    [[0.0575, 0.1063, 0.219], Y, [-3.31, 1.22], 18, 0.53, [-0.0007, 0.045, 0]],
    [[0, 0.047, 0], X, [-1.74, 1.57], 18, 0.16, [0.0039, 0.038, 0]],
    [[0.00025, 0.0605, 0], Y, [-2.27, 2.27], 18, 1.02, [0, 0.0854, 0]],
    [[0, 0.1471, 0], Z, [-2.44, 0], 18, 0.327, [0, 0.1096, 0.0006]],
  ],
  waist: [[0.0625, 0, -0.1155], Z, [-1.57, 1.57], 30, 2.581, [0.0023, 0, 0.0073]],
  leg: [
    [[0, 0.106, 0], Y, [-1.8, 1.57], 45, 1.021, [0.0005, -0.0074, -0.0181]],
    [[0, 0, -0.02], X, [-0.2, 1.57], 30, 0.385, [0.0011, 0, -0.0537]],
    [[0, 0, -0.081854], Z, [-1, 1], 30, 2.168, [-0.0072, 0.0002, -0.0892]],
    // The mean of the two shanks, which differ by 60 g.
    [[-0.014, 0, -0.134], Y, [0, 2.34], 60, 1.76, [-0.0059, 0.0004, -0.1235]],
    [[0, 0, -0.28], Y, [-0.87, 0.35], 20, 0.073, [-0.0037, 0, -0.008]],
    [[0, 0.00025, -0.012], X, [-0.44, 0.44], 15, 0.685, [-0.0002, 0, -0.0091]],
  ],
  sole: { centre: [0.01, 0, -0.03], length: 0.223, width: 0.1 },
  gains: { kp: 150, kd: 1 },
  beamHeight: 0.6735,
};

const K1: Build = {
  torsoMass: 6.5,
  torsoMassAt: [-0.0043, -0.0007, 0.0657],
  neck: [
    [[0.0056, 0, 0.2149], Z, [-1, 1], 6, 0.3, [-0.0007, -0.0004, 0.0317]],
    [[0, 0, 0.033], Y, [-0.349, 0.855], 6, 0.7, [0.011, -0.0009, 0.0807]],
  ],
  headMarker: [0, 0, 0.08],
  camera: [0.06, 0, 0.08],
  arm: [
    [[0, 0.077, 0.1845], Y, [-3.316, 1.22], 14, 0.5, [-0.0027, 0.0624, -0.012]],
    [[0.0025, 0.068, -0.0135], X, [-1.74, 1.57], 14, 0.09, [0.0173, 0.0183, 0]],
    [[0, 0.044428, 0], Y, [-2.27, 2.27], 14, 0.8, [-0.0004, 0.0726, -0.0007]],
    [[0, 0.1215, 0], Z, [-2.44, 0], 14, 0.19, [-0.0015, 0.0846, 0.0087]],
  ],
  leg: [
    [[0, 0.096, -0.077], Y, [-3, 2.21], 30, 0.69, [-0.0101, -0.002, -0.0247]],
    [[0, 0, -0.026], X, [-0.4, 1.57], 35, 0.13, [0.0236, 0, -0.025]],
    [[0.012, 0, -0.0485], Z, [-1, 1], 20, 1.65, [-0.0085, -0.004, -0.0879]],
    [[-0.014, 0, -0.117], Y, [0, 2.23], 40, 1.5, [-0.0008, 0.0031, -0.1092]],
    [[0.000197, 0.0002, -0.24519], Y, [-0.87, 0.345], 20, 0.039, [0, 0, 0]],
    [[0, 0, 0], X, [-0.345, 0.345], 20, 0.494, [0.0117, 0.0002, -0.0144]],
  ],
  sole: { centre: [0.026, 0, -0.038], length: 0.18, width: 0.07 },
  gains: { kp: 60, kd: 0.3 },
  beamHeight: 1,
};

/** `centre` is the part's centre as seen from its joint. Only the head, which has no child, has one of its own. */
function link(
  part: BodyPartName,
  parent: BodyPartName,
  joint: JointName,
  row: Row,
  centre: Vector3D<never> = ZERO,
): RobotLink {
  const [offset, axis, [min, max], maxTorque, mass, massAt] = row;
  return {
    part,
    parent,
    joint,
    effector: joint.replace("j", "e"),
    translation: Vector3D.from(offset).plus(centre),
    anchor: ZERO.minus(centre),
    axis,
    minAngle: min * DEGREES_PER_RADIAN,
    maxAngle: max * DEGREES_PER_RADIAN,
    maxSpeed: Infinity,
    maxTorque,
    mass,
    centreOfMass: Vector3D.from(massAt).minus(centre),
  };
}

/** The right side's row. Axes are not mirrored, so the stops of roll and yaw joints are. */
function mirrored([offset, axis, [min, max], torque, mass, massAt]: Row): Row {
  const flip = ([x, y, z]: Triple): Triple => [x, 0 - y, z];
  return [flip(offset), axis, axis === Y ? [min, max] : [0 - max, 0 - min], torque, mass, flip(massAt)];
}

function limbs(kind: "a" | "l", rows: Row[], root: BodyPartName): RobotLink[] {
  const parts = kind === "a" ? ARM_PARTS : LEG_PARTS;
  return (["l", "r"] as const).flatMap((side) =>
    parts.map((part, k) => {
      const parent: BodyPartName = k === 0 ? root : `${side}${parts[k - 1]!}`;
      const row = side === "l" ? rows[k]! : mirrored(rows[k]!);
      return link(`${side}${part}`, parent, `${side}${kind}j${k + 1}` as JointName, row);
    }),
  );
}

function modelOf(type: "T1" | "K1", build: Build): RobotModel {
  const { neck, waist, leg, sole } = build;
  const headMarker = Vector3D.from(build.headMarker);
  const links = [
    link("neck", "torso", "hj1", neck[0]),
    link("head", "neck", "hj2", neck[1], headMarker),
    ...limbs("a", build.arm, "torso"),
    ...(waist ? [link("waist", "torso", "tj1", waist)] : []),
    ...limbs("l", leg, waist ? "waist" : "torso"),
  ];
  return {
    type,
    torsoMass: build.torsoMass,
    torsoCentreOfMass: Vector3D.from(build.torsoMassAt),
    cameraOffset: Vector3D.from(build.camera).minus(headMarker),
    sole: { ...sole, centre: Vector3D.from(sole.centre) },
    motor: { kind: "servo", ...build.gains },
    beamHeight: build.beamHeight,
    standingHeight: [...(waist ? [waist] : []), ...leg].reduce((height, [[, , z]]) => height - z, -sole.centre[2]),
    links,
    joints: new Map(links.map((each) => [each.joint, each])),
  };
}

/** The MuJoCo server's robots. Every joint at 0 is upright, with straight legs and the arms stretched out sideways. */
export const BOOSTER_MODELS = { T1: modelOf("T1", T1), K1: modelOf("K1", K1) } as const;
