import type { Pose } from "../core/geometry/pose.js";
import type { JointAngles, RobotModel } from "../core/soccer/robot.js";
import { type BodyPoses, TORSO_ITSELF } from "./kinematics.js";

/** A robot's joints in one cycle, in the order of its links. Nothing in it may change afterwards. */
export interface Limbs {
  readonly model: RobotModel;
  /** Degrees and deg/s. `NaN` counts as 0. */
  readonly angles: readonly number[];
  readonly speeds: readonly number[];
  readonly poses: readonly Pose<"torso", never>[];
}

/**
 * A robot's joints and parts in one cycle, in the frame `F`. Few agents read them in every cycle, and they would be
 * a tenth of its cost, so each is built when first read. They are own properties, which spreading and JSON keep.
 */
export class LimbState<F extends "torso" | "team"> {
  declare readonly parts: BodyPoses<F>;
  declare readonly jointAngles: JointAngles;
  declare readonly jointSpeeds: JointAngles;

  readonly #limbs: Limbs;
  readonly #torso: Pose<F, "torso">;
  readonly #head: Pose<F, "camera">;
  #parts: BodyPoses<F> | undefined;
  #jointAngles: JointAngles | undefined;
  #jointSpeeds: JointAngles | undefined;

  // All instances share these functions, and so one shape in V8.
  static readonly #PARTS = lazyProperty((state: LimbState<"torso" | "team">) => (state.#parts ??= state.#placeParts()));
  static readonly #ANGLES = lazyProperty(
    (state: LimbState<"torso" | "team">) => (state.#jointAngles ??= state.#byJoint(state.#limbs.angles)),
  );
  static readonly #SPEEDS = lazyProperty(
    (state: LimbState<"torso" | "team">) => (state.#jointSpeeds ??= state.#byJoint(state.#limbs.speeds)),
  );

  constructor(limbs: Limbs, torso: Pose<F, "torso">, head: Pose<F, "camera">) {
    this.#limbs = limbs;
    this.#torso = torso;
    this.#head = head;
    Object.defineProperty(this, "parts", LimbState.#PARTS);
    Object.defineProperty(this, "jointAngles", LimbState.#ANGLES);
    Object.defineProperty(this, "jointSpeeds", LimbState.#SPEEDS);
  }

  #placeParts(): BodyPoses<F> {
    const { model, poses } = this.#limbs;
    const parts: Record<string, unknown> = { ...blankRecordsOf(model).parts };
    const torso = (parts.torso = this.#torso);
    model.links.forEach(({ part }, k) => (parts[part] = torso === TORSO_ITSELF ? poses[k] : torso.compose(poses[k]!)));
    parts.head = this.#head;
    return parts as BodyPoses<F>;
  }

  #byJoint(values: readonly number[]): JointAngles {
    const { model } = this.#limbs;
    const byJoint = { ...blankRecordsOf(model).joints };
    model.links.forEach(({ joint }, k) => (byJoint[joint] = values[k]! || 0));
    return byJoint;
  }
}

type BlankRecords = Record<"parts" | "joints", Record<string, number>>;
const blankRecords = new WeakMap<RobotModel, BlankRecords>();

/** Records with every key, to copy and fill. Adding two dozen keys one by one makes V8 use a slow hash table. */
function blankRecordsOf(model: RobotModel): BlankRecords {
  let blanks = blankRecords.get(model);
  if (!blanks) {
    const blank = (keys: string[]): Record<string, number> => Object.fromEntries(keys.map((key) => [key, 0]));
    const { links } = model;
    blanks = {
      parts: blank(["torso", ...links.map(({ part }) => part)]),
      joints: blank(links.map(({ joint }) => joint)),
    };
    blankRecords.set(model, blanks);
  }
  return blanks;
}

/** An own, enumerable property that calls `read`. */
export function lazyProperty<State>(read: (state: State) => unknown): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: State) {
      return read(this);
    },
  };
}
