import type { Pose } from "../core/geometry/pose.js";
import type { JointAngles, RobotModel } from "../core/soccer/robot.js";
import { type BodyPoses, byJoint, byPart, TORSO_ITSELF } from "./kinematics.js";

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
    (state: LimbState<"torso" | "team">) => (state.#jointAngles ??= byJoint(state.#limbs.model, state.#limbs.angles)),
  );
  static readonly #SPEEDS = lazyProperty(
    (state: LimbState<"torso" | "team">) => (state.#jointSpeeds ??= byJoint(state.#limbs.model, state.#limbs.speeds)),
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
    const torso = this.#torso;
    const placed =
      torso === TORSO_ITSELF ? (poses as readonly Pose[] as Pose<F>[]) : poses.map((pose) => torso.compose(pose));
    return Object.assign(byPart<F>(model, torso, placed), { head: this.#head });
  }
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
