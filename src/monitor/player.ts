import type { BaseAgent } from "../agent/base-agent.js";
import { Pose } from "../core/geometry/pose.js";
import { IDENTITY } from "../core/geometry/quaternion.js";
import { ZERO } from "../core/geometry/vector.js";
import type { BodyPartName, RobotType } from "../core/soccer/robot.js";
import type { Side } from "../core/soccer/side.js";
import type { BodyPoses } from "../world/kinematics.js";
import { poseOfNode } from "./state/node-pose.js";
import type { SceneGraphPart } from "./parsing/scene-graph-part-parser.js";
import type { RobotLayout } from "./state/scene-layout.js";

/** The agent that the manager has found for a robot. It is shared by that robot's `Player` in every frame. */
export const agentOfRobot = new WeakMap<RobotLayout, BaseAgent>();

/**
 * One robot in one frame. Poses are in the global frame: centres in metres, axes x forward, y left, z up.
 * They are all `undefined` while one of the robot's matrices holds junk such as `nan`.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue", monitor: true });
 * await agent.run(() => console.log(agent.player?.head?.position, agent.player?.torso?.heading));
 * ```
 * @category Monitor
 */
export class Player {
  /** The side that it plays on in this frame. `undefined` until the server has accepted the robot's `init`. */
  readonly side: Side | undefined;
  /** Its team's name, which stays when the teams swap sides. */
  readonly teamName: string | undefined;
  /** The shirt number. `undefined` until the server has accepted the robot's `init`. */
  readonly unum: number | undefined;
  /** `undefined` for a type that the SDK does not know. */
  readonly robotType: RobotType | undefined;

  readonly #robot: RobotLayout;
  readonly #matrices: SceneGraphPart["matrices"];
  // A frame has 500 poses and most are never read, so each is made when it is first asked for.
  #root: Pose | null | undefined;
  readonly #poses: Partial<Record<BodyPartName, Pose>> = {};

  /** @internal */
  constructor(robot: RobotLayout, matrices: SceneGraphPart["matrices"]) {
    this.side = robot.side;
    this.teamName = robot.teamName;
    this.unum = robot.unum;
    this.robotType = robot.robotType;
    this.#robot = robot;
    this.#matrices = matrices;
    Object.freeze(this);
  }

  /** The point that other robots see as its head, with its camera's axes. A Nao's camera is there too. */
  get head(): Pose<"global", "camera"> | undefined {
    return this.#pose("head") as Pose<"global", "camera"> | undefined;
  }

  /** The torso. Its `heading` is the way that the robot faces. */
  get torso(): Pose<"global", "torso"> | undefined {
    return this.#pose("torso") as Pose<"global", "torso"> | undefined;
  }

  /** Every part by name. `undefined` also for a robot whose build the SDK does not know. */
  get bodyParts(): BodyPoses<"global"> | undefined {
    if (!this.#robot.parts.has("neck")) return undefined;
    const parts = [...this.#robot.parts.keys()].map((part) => [part, this.#pose(part)] as const);
    return parts.every(([, pose]) => pose) ? (Object.fromEntries(parts) as BodyPoses<"global">) : undefined;
  }

  /** One part, such as `lfoot`. `undefined` if this robot has none: only Nao type 4 has toes, and the T1 a waist. */
  getBodyPart(part: BodyPartName): Pose<"global", "part"> | undefined {
    return this.#pose(part) as Pose<"global", "part"> | undefined;
  }

  /** The agent of this process that plays this robot, for as long as that agent has its link. */
  getAssociatedAgent(): BaseAgent | undefined {
    const agent = agentOfRobot.get(this.#robot);
    return agent && agent.getSceneGraphPlayer() >= 0 ? agent : undefined;
  }

  /** Identity, head, torso, and the torso's heading in degrees. */
  toJSON(): object {
    const { side, unum, robotType, head, torso } = this;
    return { side, unum, robotType, head, torso, heading: torso?.heading };
  }

  #pose(part: BodyPartName): Pose | undefined {
    const layout = this.#robot.parts.get(part);
    const matrix = layout && this.#matrices[layout.node];
    if (this.#root === undefined) this.#root = this.#rootPose();
    if (!layout || !matrix || !this.#root) return undefined;
    const parent = layout.parent ? this.#pose(layout.parent) : this.#root;
    return (this.#poses[part] ??= parent?.compose(layout.localPose(matrix)));
  }

  /** `null` if the robot's pose is unknown. */
  #rootPose(): Pose | null {
    const { root, end } = this.#robot;
    for (let node = root; node < end; node++) if (this.#matrices[node] === null) return null;
    const matrix = this.#matrices[root];
    return matrix ? poseOfNode(matrix) : new Pose(ZERO, IDENTITY);
  }
}
