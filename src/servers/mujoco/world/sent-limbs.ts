import { Pose } from "../../../core/geometry/pose.js";
import { UP, type Vector3D } from "../../../core/geometry/vector.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { JointAngles, RobotModel } from "../../../core/soccer/robot.js";
import { centreOfLinks, linkPoses, poseOfLink, TORSO_ITSELF } from "../../../world/kinematics.js";
import { lazyProperty, type Limbs, LimbState } from "../../../world/limb-state.js";
import type { BodyEstimate } from "../../../world/self-estimate.js";

/** Readings past these are junk: degrees and deg/s. */
const LARGEST = { angle: 360, speed: 1e5 };
/** A sole whose lowest corner is below this many metres is on the ground. It is three sigmas of that height. */
const SOLE_CLEARANCE = 0.0015;

/** The joints of one percept. What follows from them is worked out when first read. Immutable. */
export class SentLimbs implements Limbs {
  #head: Pose<"torso", "camera"> | undefined;
  #poses: Pose<"torso", never>[] | undefined;
  #centreOfMass: Vector3D<"torso"> | undefined;

  constructor(
    readonly model: RobotModel,
    readonly angles: readonly number[] = model.links.map(() => 0),
    readonly speeds: readonly number[] = angles,
  ) {}

  /** The limbs in the next percept. A joint that it lacks stays as it was. */
  after({ joints, jointSpeeds }: ParsedData): SentLimbs {
    const read = (values: JointAngles, before: readonly number[], largest: number): number[] =>
      this.model.links.map(({ joint }, k) => {
        const value = values[joint];
        return value !== undefined && Math.abs(value) <= largest ? value : before[k]!;
      });
    return new SentLimbs(
      this.model,
      read(joints, this.angles, LARGEST.angle),
      read(jointSpeeds, this.speeds, LARGEST.speed),
    );
  }

  /** The limbs so many seconds earlier, if the joints kept their speeds. */
  before(seconds: number): SentLimbs {
    const angles = this.angles.map((angle, k) => angle - seconds * this.speeds[k]!);
    return new SentLimbs(this.model, angles, this.speeds);
  }

  /** The neck's two joints are a model's first links. */
  get head(): Pose<"torso", "camera"> {
    const { links } = this.model;
    return (this.#head ??= poseOfLink(
      poseOfLink(TORSO_ITSELF, links[0]!, this.angles[0]!),
      links[1]!,
      this.angles[1]!,
    ));
  }

  get camera(): Pose<"torso", "camera"> {
    return new Pose(this.head.toParent(this.model.cameraOffset), this.head.orientation);
  }

  get poses(): readonly Pose<"torso", never>[] {
    return (this.#poses ??= linkPoses(this.model, this.angles, TORSO_ITSELF));
  }

  get centreOfMass(): Vector3D<"torso"> {
    return (this.#centreOfMass ??= centreOfLinks(this.model, TORSO_ITSELF, this.poses));
  }

  poseOf(foot: "lfoot" | "rfoot"): Pose<"torso", "part"> {
    return this.poses[this.model.links.findIndex(({ part }) => part === foot)]!;
  }

  /** Whether a foot is on the ground, if the torso has this pose. These robots have no force sensors. */
  isOnGround(foot: "lfoot" | "rfoot", torso: Pose<"team", "torso">): boolean {
    const { centre, length, width } = this.model.sole;
    const pose = torso.compose(this.poseOf(foot));
    const up = pose.directionToLocal(UP);
    return pose.toParent(centre).z - (Math.abs(up.x) * length + Math.abs(up.y) * width) / 2 < SOLE_CLEARANCE;
  }
}

/** A {@link LimbState} whose centre of mass and foot contact are also left until they are read. */
export class SentLimbState<F extends "torso" | "team"> extends LimbState<F> {
  declare readonly centreOfMass: Vector3D<F>;
  declare readonly footContact: BodyEstimate<F>["footContact"];

  readonly #limbs: SentLimbs;
  readonly #torso: Pose<F, "torso">;
  readonly #onPitch: Pose<"team", "torso"> | undefined;
  #footContact: BodyEstimate<F>["footContact"] | undefined;

  static readonly #CENTRE = lazyProperty((state: SentLimbState<"torso" | "team">) =>
    state.#torso.toParent(state.#limbs.centreOfMass),
  );
  static readonly #CONTACT = lazyProperty(
    (state: SentLimbState<"torso" | "team">) =>
      (state.#footContact ??= { left: state.#isDown("lfoot"), right: state.#isDown("rfoot") }),
  );

  constructor(limbs: SentLimbs, torso: Pose<F, "torso">, head: Pose<F, "camera">, onPitch?: Pose<"team", "torso">) {
    super(limbs, torso, head);
    this.#limbs = limbs;
    this.#torso = torso;
    this.#onPitch = onPitch;
    Object.defineProperty(this, "centreOfMass", SentLimbState.#CENTRE);
    Object.defineProperty(this, "footContact", SentLimbState.#CONTACT);
  }

  #isDown(foot: "lfoot" | "rfoot"): boolean {
    return this.#onPitch !== undefined && this.#limbs.isOnGround(foot, this.#onPitch);
  }
}
