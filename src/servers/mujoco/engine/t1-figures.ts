// What physics needs of the T1 beyond its RobotModel. The figures are Booster Robotics' (booster_gym, Apache-2.0), as
// rcsssmj 0.2.1 models the robot. Metres and kilograms, in each part's frame with the origin at its joint.
import type { Quaternion } from "../../../core/geometry/quaternion.js";
import type { Triple } from "../../../core/geometry/vector.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";

type ByPart<Value> = { readonly [Part in BodyPartName]?: Value };
type Inertia = readonly [mass: number, centre: Triple, principalMoments: Triple, principalAxes: Quaternion];

/** A solid. Its `size` is a radius, a radius and half a length along z, or a box's half sides. */
export interface Shape {
  readonly type: "sphere" | "capsule" | "cylinder" | "box";
  readonly size: readonly number[];
  readonly pos: Triple;
  readonly quat?: Quaternion;
  /** MuJoCo's contact impedance, where it is not the default. */
  readonly solimp?: Triple;
}

/** In full: the model's rounded and mirrored masses would let a walk drift from the server's. */
// prettier-ignore
export const INERTIAS: ByPart<Inertia> = {
  torso: [11.7, [0.0551365, -1.42058e-6, 0.105062], [0.0915404, 0.0767787, 0.0556055], [0.99996, 1.40561e-5, -0.00899532, -1.39249e-5]],
  neck: [0.44391, [-0.000508, -0.001403, 0.057432], [0.000241549, 0.00022351, 0.000149941], [0.763881, -0.0132172, 0.00173419, 0.645219]],
  head: [0.631019, [0.007802, 0.001262, 0.098631], [0.00203553, 0.00192467, 0.00172381], [0.988453, 0.106172, -0.0745686, -0.0782786]],
  lshoulder: [0.53, [-0.000677, 0.044974, 0], [0.001367, 0.00129329, 0.000292711], [0.50423, 0.495734, -0.50423, 0.495734]],
  lupperarm: [0.16, [0.003862, 0.037976, 0], [0.000401, 0.00034538, 0.00017662], [0.487991, 0.511727, -0.487991, 0.511727]],
  lelbow: [1.02, [0, 0.085353, -9.9e-5], [0.012869, 0.012798, 0.000620953], [0.70641, 0.707803, 0, 0]],
  llowerarm: [0.327214, [-0.000108, 0.109573, 0.000591], [0.008159, 0.00813104, 0.000214962], [0.707866, 0.706347, -5.22939e-5, -0.000214913]],
  rshoulder: [0.53, [-0.000677, -0.044974, 0], [0.001367, 0.00129329, 0.000292711], [0.50423, 0.495734, -0.50423, 0.495734]],
  rupperarm: [0.16, [0.003862, -0.037976, 0], [0.000401, 0.00034538, 0.00017662], [0.511727, 0.487991, -0.511727, 0.487991]],
  relbow: [1.02, [0, -0.085353, -9.9e-5], [0.012869, 0.012798, 0.000620953], [0.707803, 0.70641, 0, 0]],
  rlowerarm: [0.327214, [-0.000108, -0.109573, 0.000591], [0.008159, 0.00813104, 0.000214962], [0.706347, 0.707866, 0.000214913, 5.22939e-5]],
  waist: [2.581, [0.002284, 3e-6, 0.007301], [0.00536742, 0.005299, 0.00474258], [0.983649, 0.000360386, -0.180076, 0.00269791]],
  lhip1: [1.021, [0.000534, -0.007296, -0.018083], [0.00180547, 0.00145926, 0.00125327], [0.975141, 0.2211, 0.0145808, 0.0017406]],
  lhip2: [0.385, [0.001101, 2.4e-5, -0.05375], [0.001743, 0.00151729, 0.000514712], [0.707081, -0.00599604, -0.00599604, 0.707081]],
  lthigh: [2.166, [-0.007233, 0.000206, -0.089184], [0.0257334, 0.0253024, 0.00259215], [0.696808, -0.033953, -0.0315708, 0.715758]],
  lshank: [1.73, [-0.006012, 0.000259, -0.124318], [0.0346951, 0.0345375, 0.00185844], [0.997573, 0.00144024, -0.023949, 0.0653706]],
  lankle: [0.073, [-0.003722, 0, -0.007981], [2.9e-5, 2.56589e-5, 1.13411e-5], [0.443136, 0.551027, 0.551027, 0.443136]],
  lfoot: [0.685, [-0.000249, 0, -0.00914], [0.00268212, 0.002385, 0.000726885], [0, 0.679927, 0, 0.733279]],
  rhip1: [1.021, [0.000534, 0.007514, -0.018082], [0.00180552, 0.0014632, 0.00124928], [0.973446, -0.228403, 0.0147148, -0.00419349]],
  rhip2: [0.385, [0.001099, 2.4e-5, -0.053748], [0.001743, 0.00151729, 0.000514712], [0.707081, -0.00599604, -0.00599604, 0.707081]],
  rthigh: [2.17, [-0.007191, -0.000149, -0.08922], [0.0257623, 0.0253298, 0.00259389], [0.714468, -0.0315638, -0.0336391, 0.698146]],
  rshank: [1.79, [-0.005741, -0.000541, -0.122602], [0.0351717, 0.0349574, 0.00196589], [0.99926, -0.000580963, -0.023461, -0.0304754]],
  rankle: [0.073, [-0.003722, 0, -0.007981], [2.9e-5, 2.56589e-5, 1.13411e-5], [0.443136, 0.551027, 0.551027, 0.443136]],
  rfoot: [0.685, [-0.000248, 0, -0.00914], [0.00268212, 0.002385, 0.000726885], [0, 0.679927, 0, 0.733279]],
};

const arm = (y: number, halfLength: number): Shape => ({
  type: "capsule",
  size: [0.03, halfLength],
  pos: [0, y, 0],
  quat: [0.707105, 0.707108, 0, 0],
});
const THIGH: Shape = { type: "capsule", size: [0.05, 0.08], pos: [0, 0, -0.08] };
const CALF: Shape = { type: "capsule", size: [0.05, 0.075], pos: [0, 0, -0.12] };
const FOOT: Shape = { type: "box", size: [0.1115, 0.05, 0.015], pos: [0.01, 0, -0.015], solimp: [0.015, 1, 0.015] };

/** What collides, in the order of the model's links. */
export const SHAPES: ByPart<Shape> = {
  torso: { type: "box", size: [0.075, 0.1, 0.15], pos: [0.06, 0, 0.12] },
  head: { type: "sphere", size: [0.08], pos: [0.01, 0, 0.11] },
  lelbow: arm(0.05, 0.075),
  llowerarm: arm(0.13, 0.0875),
  relbow: arm(-0.05, 0.075),
  rlowerarm: arm(-0.13, 0.0875),
  lhip2: THIGH,
  lshank: CALF,
  lfoot: FOOT,
  rhip2: THIGH,
  rshank: CALF,
  rfoot: FOOT,
};

/** Parts that pass through each other, besides a part and its parent. */
export const OVERLAPPING_PARTS = [
  ["lhip2", "lshank"],
  ["lshank", "lfoot"],
  ["rhip2", "rshank"],
  ["rshank", "rfoot"],
] as const;

const SHOULDER_TILT: Quaternion = [1, 0, 0.000440565, 0];
/** Parts that are turned against their parent with the joint at 0. */
export const TILTS: ByPart<Quaternion> = { lshoulder: SHOULDER_TILT, rshoulder: SHOULDER_TILT };

/** Of every joint: N·m·s, kg·m² and N·m. */
export const JOINT = { damping: 0.01, armature: 0.01, frictionloss: 0.1 };
/** Sliding, spinning and rolling. */
export const FRICTION: Triple = [1, 0.01, 0.005];

/** From the neck's pitch joint. */
export const SPEAKER: Triple = [0, 0, 0.06];
export const MICROPHONE: Triple = [0, 0, 0.13];
