import { CYCLE_SECONDS, GRAVITY } from "../core/soccer/physics.js";
import { length } from "./math.js";
import type { MotionAgent } from "./skill.js";
import type { WalkVelocity } from "./walker.js";

/** The goal with which a walk halts. */
export const NO_VELOCITY: Required<WalkVelocity> = Object.freeze({ forward: 0, left: 0, turn: 0 });

/** A calm body: its capture point in standing heights from between the feet, its turn in deg/s, its soles in degrees. */
const CALM = { heights: 0.12, turnRate: 40, soleTilt: 8 };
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

  /** Call it in each cycle of the halt. A robot that is down has nothing to wait for, but one that stumbles has. */
  isOver(): boolean {
    const { cycle, body } = this.agent.world;
    const seconds = (cycle - (this.#since ??= cycle)) * CYCLE_SECONDS;
    return body.posture !== "upright" || seconds >= SECONDS.most || (seconds >= SECONDS.least && this.#isCalm());
  }

  #isCalm(): boolean {
    const { standingHeight } = this.agent.robot;
    const { self, body } = this.agent.world;
    const { footContact, angularVelocity, centreOfMass, parts, up } = body;
    const speed = self ? length(self.velocity.x, self.velocity.y) : 0;
    const feet = [parts.lfoot, parts.rfoot];
    const offset = centreOfMass.minus(parts.lfoot.position.plus(parts.rfoot.position).times(0.5)).cross(up!).r;
    return (
      footContact.left &&
      footContact.right &&
      feet.every((foot) => foot.directionToLocal(up!).theta > 90 - CALM.soleTilt) &&
      angularVelocity.r < CALM.turnRate &&
      offset + speed * Math.sqrt(standingHeight / GRAVITY) < CALM.heights * standingHeight
    );
  }
}
