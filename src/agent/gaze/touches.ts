import type { RobotModel } from "../../core/soccer/robot.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";
import type { Place } from "../../world/place.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";
import type { SelfEstimate } from "../../world/self-estimate.js";

/** Seconds: how far ahead a touch is looked for, and in what steps. */
const FORECAST = { horizon: 1.5, step: 0.1 };
/** In m/s, the fastest walk and how fast a robot strays from its course. It has strayed unseen for at most `seconds`. */
const WALK = { fastest: 1, stray: 0.2, seconds: 1 };

/**
 * Seconds until the first robot may touch the ball, if all keep their course. A robot reaches about as far as its
 * torso is high.
 */
export function secondsToTouch(
  ball: BallEstimate,
  self: SelfEstimate,
  players: readonly PlayerEstimate[],
  { standingHeight }: RobotModel,
): number {
  const farthest = standingHeight + (ball.velocity.r + WALK.fastest) * FORECAST.horizon;
  const secondsFor = ({ x, y }: Place, velocity: Place | undefined, age: number, latest: number): number => {
    const dx = x - ball.position.x;
    const dy = y - ball.position.y;
    if (dx * dx + dy * dy > farthest * farthest) return latest;
    for (let seconds = 0; seconds < latest; seconds += FORECAST.step) {
      // A rough law of friction: the ball rolls as far as two seconds at its present speed would take it.
      const rolled = seconds / (1 + seconds / 2);
      const gapX = dx + (velocity?.x ?? 0) * seconds - ball.velocity.x * rolled;
      const gapY = dy + (velocity?.y ?? 0) * seconds - ball.velocity.y * rolled;
      const reach = standingHeight + WALK.stray * (seconds + Math.min(age, WALK.seconds));
      if (gapX * gapX + gapY * gapY < reach * reach) return seconds;
    }
    return latest;
  };
  let soonest = secondsFor(self.torso.position, self.velocity, 0, FORECAST.horizon);
  for (const { position, velocity, age } of players) soonest = secondsFor(position, velocity, age, soonest);
  return soonest;
}

/** What is assumed at first: so many touches in so many seconds with a robot at the ball. */
const PRIOR = { touches: 2, seconds: 1 };
/** What was learnt fades over this many seconds with a robot at the ball. */
const MEMORY = 20;
/** A touch adds at least this many m/s. The estimate may take `seconds` to follow it, in which it counts once. */
const TOUCH = { speed: 0.7, seconds: 0.4 };
/** Seconds. Of a longer time without the ball, nothing is known. */
const LONGEST_GAP = 1.5;

/** Learns how often a robot at the ball sends it off: at once in some matches, and after seconds of lining up in others. */
export class TouchRate {
  #touches = 0;
  #seconds = 0;
  #touchedAt = -Infinity;
  #last: { ball: BallEstimate; time: number } | undefined;

  get perSecond(): number {
    return (PRIOR.touches + this.#touches) / (PRIOR.seconds + this.#seconds);
  }

  /** Takes a newly observed ball. A robot has been, or will be, at it from the time `contestedFrom`. */
  observe(ball: BallEstimate, time: number, contestedFrom: number): void {
    const last = this.#last;
    this.#last = { ball, time };
    if (!last || time - last.time > LONGEST_GAP) return;
    const seconds = Math.max(0, time - Math.max(last.time, contestedFrom));
    const kept = 1 - seconds / MEMORY;
    const isTouched = ball.velocity.r > last.ball.velocity.r + TOUCH.speed && time > this.#touchedAt + TOUCH.seconds;
    if (isTouched) this.#touchedAt = time;
    this.#touches = kept * this.#touches + (isTouched ? 1 : 0);
    this.#seconds = kept * this.#seconds + seconds;
  }
}
