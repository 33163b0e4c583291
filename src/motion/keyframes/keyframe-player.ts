import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { JointAngles, JointName } from "../../core/soccer/robot.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import { type Keyframe, type ResolvedKeyframe, resolveKeyframes } from "./keyframe.js";

/**
 * The options of a {@link KeyframePlayer}.
 *
 * @category Motion
 */
export interface KeyframeOptions {
  /** Plays the mirror image, with left and right swapped. Default false. */
  readonly mirrored?: boolean;
  /** For the MuJoCo server's motors, in N·m/rad and N·m·s/rad. Default: those of `setJointTargets`. */
  readonly gains?: { readonly kp: number; readonly kd: number };
}

/** A joint's way through the keyframes. Its first angle is the one that the joint has at the start. */
interface Track {
  readonly joint: JointName;
  readonly angles: readonly number[];
}

/**
 * Moves the joints from where they are through a list of poses, at an even speed between two. It goes by the server's
 * clock, so a late answer does not slow it down. It is `"done"` at the last pose, which the joints then hold.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue" });
 * const wave = new KeyframePlayer(agent, [
 *   { seconds: 0.5, angles: { raj1: 80 } },
 *   { seconds: 0.5, angles: { raj1: -90 } },
 * ]);
 * while (wave.step() === "running") await agent.step();
 * ```
 * @category Motion
 */
export class KeyframePlayer implements Skill {
  readonly #agent: MotionAgent;
  readonly #keyframes: readonly ResolvedKeyframe[];
  readonly #gains: KeyframeOptions["gains"];
  #tracks: readonly Track[] | undefined;
  #firstCycle: number | undefined;

  /** Throws `INVALID_OPTIONS` for a joint that the robot lacks, or a number that is not finite. */
  constructor(agent: MotionAgent, keyframes: readonly Keyframe[], options: KeyframeOptions = {}) {
    this.#agent = agent;
    this.#keyframes = resolveKeyframes(agent.robot, keyframes, options.mirrored ?? false);
    this.#gains = options.gains;
  }

  /** Rewinds. */
  start(): void {
    this.#tracks = this.#firstCycle = undefined;
  }

  /** Commands the joints for one cycle. */
  step(): MotionStatus {
    const { cycle, body } = this.#agent.world;
    const tracks = (this.#tracks ??= tracksFrom(body.jointAngles, this.#keyframes));
    const cycles = cycle - (this.#firstCycle ??= cycle) + 1;

    let index = 0;
    let seconds = cycles * CYCLE_SECONDS + Number.EPSILON * cycles;
    while (index < this.#keyframes.length - 1 && seconds >= this.#keyframes[index]!.seconds) {
      seconds -= this.#keyframes[index++]!.seconds;
    }
    const duration = this.#keyframes[index]!.seconds;
    const share = seconds < duration ? seconds / duration : 1;
    for (const { joint, angles } of tracks) {
      this.#command(joint, angles[index]! + share * (angles[index + 1]! - angles[index]!));
    }
    return share < 1 ? "running" : "done";
  }

  #command(joint: JointName, angle: number): void {
    if (!this.#gains) return this.#agent.setJointTargets({ [joint]: angle });
    const { minAngle, maxAngle } = this.#agent.robot.joints.get(joint)!;
    const reachable = Math.max(minAngle, Math.min(maxAngle, angle));
    this.#agent.setMotor(joint, { angle: reachable, speed: 0, torque: 0, ...this.#gains });
  }
}

function tracksFrom(start: JointAngles, keyframes: readonly ResolvedKeyframe[]): Track[] {
  const joints = new Set(keyframes.flatMap(({ angles }) => [...angles.keys()]));
  return [...joints].map((joint) => {
    const angles = [start[joint] ?? 0];
    for (const keyframe of keyframes) angles.push(keyframe.angles.get(joint) ?? angles.at(-1)!);
    return { joint, angles };
  });
}
