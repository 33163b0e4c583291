import { CYCLE_SECONDS, GRAVITY } from "../core/soccer/physics.js";
import { isStanding } from "./get-up/standing.js";
import { length } from "./math.js";
import type { MotionAgent } from "./skill.js";
import type { WalkVelocity } from "./walker.js";

/** The goal with which a walk halts. */
export const NO_VELOCITY: Required<WalkVelocity> = Object.freeze({ forward: 0, left: 0, turn: 0 });

/** A calm torso: its capture point is within so many standing heights, and it turns by fewer deg/s. */
const CALM = { heights: 0.06, turnRate: 40 };
/** A walk is halted for at least and at most so many seconds. One that marches on the spot may never be calm. */
const SECONDS = { least: 0.2, most: 3 };

/** Watches a skill come to rest, and picks the cycle in which another can take the body over. */
export class Halt {
  #since: number | undefined;

  constructor(private readonly agent: MotionAgent) {}

  /** The skill moves on, so the next halt starts anew. */
  cancel(): void {
    this.#since = undefined;
  }

  /** Call it in each cycle of the halt. A robot that is down has nothing to wait for. */
  isOver(): boolean {
    const { cycle } = this.agent.world;
    const seconds = (cycle - (this.#since ??= cycle)) * CYCLE_SECONDS;
    return !isStanding(this.agent) || seconds >= SECONDS.most || (seconds >= SECONDS.least && this.#isCalm());
  }

  #isCalm(): boolean {
    const { robot, world } = this.agent;
    const { footContact, angularVelocity } = world.body;
    const speed = world.self ? length(world.self.velocity.x, world.self.velocity.y) : 0;
    return (
      footContact.left &&
      footContact.right &&
      angularVelocity.r < CALM.turnRate &&
      speed < CALM.heights * Math.sqrt(GRAVITY * robot.standingHeight)
    );
  }
}
