import type { Pose } from "../../geometry/pose.js";
import type { BodyPartName, JointAngles, RobotLink } from "../../soccer/robot.js";
import type { BodyPoses } from "../kinematics.js";
import type { Skeleton } from "./skeleton.js";

/**
 * A skeleton's joints and parts in one cycle, in the frame `F`. Few agents read them in every cycle, and they would be
 * a tenth of its cost, so each is built when first read. They are own properties, which spreading and JSON keep.
 */
export class LimbState<F extends "torso" | "team"> {
  declare readonly parts: BodyPoses<F>;
  declare readonly jointAngles: JointAngles;
  declare readonly jointSpeeds: JointAngles;

  readonly #links: readonly RobotLink[];
  readonly #poses: readonly Pose<"torso", never>[];
  readonly #angles: readonly number[];
  readonly #speeds: readonly number[];
  readonly #torso: Pose<F, "torso">;
  readonly #head: Pose<F, "camera">;
  #parts: BodyPoses<F> | undefined;
  #jointAngles: JointAngles | undefined;
  #jointSpeeds: JointAngles | undefined;

  // All instances share these functions, and so one shape in V8.
  static readonly #PARTS = getter((state) => (state.#parts ??= state.#placeParts()));
  static readonly #ANGLES = getter((state) => (state.#jointAngles ??= state.#byJoint(state.#angles)));
  static readonly #SPEEDS = getter((state) => (state.#jointSpeeds ??= state.#byJoint(state.#speeds)));

  constructor({ model, poses, angles, speeds }: Skeleton, torso: Pose<F, "torso">, head: Pose<F, "camera">) {
    this.#links = model.links;
    this.#poses = poses.slice();
    this.#angles = angles.slice();
    this.#speeds = speeds.slice();
    this.#torso = torso;
    this.#head = head;
    Object.defineProperty(this, "parts", LimbState.#PARTS);
    Object.defineProperty(this, "jointAngles", LimbState.#ANGLES);
    Object.defineProperty(this, "jointSpeeds", LimbState.#SPEEDS);
  }

  #placeParts(): BodyPoses<F> {
    const parts: Partial<Record<BodyPartName, Pose>> = { torso: this.#torso };
    this.#links.forEach(({ part }, k) => (parts[part] = this.#torso.compose(this.#poses[k]!)));
    parts.head = this.#head;
    return parts as BodyPoses<F>;
  }

  #byJoint(values: readonly number[]): JointAngles {
    const byJoint: Record<string, number> = {};
    this.#links.forEach(({ joint }, k) => (byJoint[joint] = values[k]! || 0));
    return byJoint;
  }
}

function getter(read: (state: LimbState<"torso" | "team">) => unknown): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: LimbState<"torso" | "team">) {
      return read(this);
    },
  };
}
