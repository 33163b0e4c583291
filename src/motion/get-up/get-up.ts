import { validate } from "../../core/errors/validate.js";
import { KeyframePlayer } from "../keyframes/keyframe-player.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import { type GetUpParameters, getUpParameters, getUpSchema } from "./parameters.js";
import { isStanding } from "./standing.js";

/** deg/s. A torso or joint that turns more slowly has come to rest. */
const RESTING_TURN_RATE = 40;
/** Rest must last this long, because a rocking body is still for a moment at each turn. */
const RESTING_CYCLES = 3;
const MOST_WAITING_CYCLES = 50;
/** Rolls and rises in one attempt. */
const MOST_MOVES = 5;

/**
 * Gets a fallen robot back on its feet. It stretches out, waits until it lies still, rolls off its side if need be,
 * and rises from its front or back. If it falls again, or is moved, it starts over.
 *
 * It is `"done"` when the robot stands, and `"failed"` after five moves that did not get it there. It needs no pose.
 *
 * @category Motion
 */
export class GetUp implements Skill {
  /** A robot that needs it is past halting. */
  readonly startsAtSpeed = true;

  readonly #agent: MotionAgent;
  readonly #players: Record<"stretch" | "front" | "back" | "left" | "right", KeyframePlayer>;
  #playing: KeyframePlayer | undefined;
  #moves = 0;
  #waited = 0;
  #rested = 0;
  #teleports = 0;

  /** Without `parameters` it takes the robot's own, and throws `INVALID_OPTIONS` if there are none. */
  constructor(agent: MotionAgent, parameters: GetUpParameters = getUpParameters(agent.robot.type)) {
    validate(getUpSchema, parameters, "parameters for getting up");
    const { stretch, front, back, roll, gains } = parameters;
    this.#agent = agent;
    this.#players = {
      stretch: new KeyframePlayer(agent, stretch, { gains }),
      front: new KeyframePlayer(agent, front, { gains }),
      back: new KeyframePlayer(agent, back, { gains }),
      left: new KeyframePlayer(agent, roll, { gains }),
      right: new KeyframePlayer(agent, roll, { gains, mirrored: true }),
    };
  }

  /** False from its first move to its end. */
  get isInterruptible(): boolean {
    return !this.#playing;
  }

  /** Forgets the last attempt. */
  start(): void {
    this.#playing = undefined;
    this.#moves = 0;
  }

  /** Commands the joints for one cycle. */
  step(): MotionStatus {
    const { stretch, left, right } = this.#players;
    const { teleports } = this.#agent.world;
    const wasMoved = teleports !== this.#teleports;
    this.#teleports = teleports;
    if (!this.#playing && isStanding(this.#agent)) return this.#end("done");

    const playing = !this.#playing || wasMoved ? this.#play(stretch) : this.#playing;
    const isRolling = playing === left || playing === right;
    if (playing.step() === "running" || !(isRolling || this.#hasSettled())) return "running";
    if (isStanding(this.#agent)) return this.#end("done");
    if (playing !== stretch) this.#play(stretch);
    else if (++this.#moves > MOST_MOVES) return this.#end("failed");
    else this.#play(this.#moveFromHere());
    return "running";
  }

  #moveFromHere(): KeyframePlayer {
    const { front, back, left, right } = this.#players;
    const { posture } = this.#agent.world.body;
    if (posture === "fallenLeft") return left;
    if (posture === "fallenRight") return right;
    return posture === "fallenFront" ? front : back;
  }

  #hasSettled(): boolean {
    const { angularVelocity, jointSpeeds } = this.#agent.world.body;
    const limbSpeeds = Object.entries(jointSpeeds).map(([joint, speed = 0]) => (joint.startsWith("h") ? 0 : speed));
    const isStill = [angularVelocity.r, ...limbSpeeds].every((speed) => Math.abs(speed) < RESTING_TURN_RATE);
    this.#rested = isStill ? this.#rested + 1 : 0;
    return this.#rested >= RESTING_CYCLES || ++this.#waited > MOST_WAITING_CYCLES;
  }

  #play(player: KeyframePlayer): KeyframePlayer {
    player.start();
    this.#waited = this.#rested = 0;
    return (this.#playing = player);
  }

  #end(status: MotionStatus): MotionStatus {
    this.start();
    return status;
  }
}
