import { clamp } from "../geometry/angles.js";
import { CAMERA } from "../soccer/camera.js";
import type { FieldDimensions } from "../soccer/field.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import type { JointAngles, RobotModel } from "../soccer/robot.js";
import type { Surroundings } from "../world/play-rules.js";
import { BallWatch, type BallWindow } from "./ball-watch.js";
import { type Gaze, Neck, panRange } from "./neck.js";
import { checkedWeight, type LookAroundOptions } from "./options.js";
import { SECTOR_WIDTH, Sectors } from "./sectors.js";
import { Sweep } from "./sweep.js";

/** Seconds for which the head follows the last plan before a new one acts. */
const COMMAND_DELAY = CYCLE_SECONDS;
/** Seconds that any look takes on top of the turn: the wait for an image, and for the answer to it. */
const LOOK_SECONDS = 0.12;
/** A second with a wrong ball costs as much as this many stale players are worth. */
const BALL_COST = 150;
/** Degrees: a sector is aimed at this far inside the image's edge, and counts as seen from this far. */
const INSIDE_EDGE = { aimed: 6, seen: 2 };
/** Degrees down, while there is no ball to keep in view. */
const LEVEL_TILT = 8;
/** A pose that vision has not confirmed for this many seconds needs landmarks. */
const POSE_AGE = 0.5;
/** Seconds. If a search does not bring the pose back, the ball gets its turn before the next. */
const POSE_SEARCH = { lasts: 1.5, every: 4 };

/**
 * Chooses where the head looks next. It sweeps while the ball or the pose is lost. Otherwise it takes the turn with the
 * best gain per second: the worth of the directions that come into view, less the risk while the ball is out of it.
 * It reads no clock and draws no random number. Angles are in degrees and times in seconds.
 */
export class GazePlanner {
  readonly #neck: Neck;
  readonly #sweep: Sweep;
  readonly #ball: BallWatch;
  readonly #sectors: Sectors;
  #goal: Gaze | undefined;
  /** The torso's, when it was last known. */
  #heading = 0;
  #poseLostAt: number | undefined;

  constructor(robot: RobotModel, field: FieldDimensions) {
    this.#neck = new Neck(robot);
    this.#sweep = new Sweep(this.#neck);
    this.#ball = new BallWatch(this.#neck);
    this.#sectors = new Sectors(field);
  }

  /** The neck's targets after an image, from the joint angles that came with it and the estimates that have taken it. */
  plan(
    world: Surroundings,
    joints: JointAngles,
    time: number,
    options: LookAroundOptions,
  ): { hj1: number; hj2: number } {
    const image = { pan: joints.hj1 ?? 0, tilt: this.#neck.down * (joints.hj2 ?? 0) };
    const { self } = world;
    const torso = self?.posture === "upright" ? self.torso : undefined;
    this.#heading = torso?.heading ?? this.#heading;
    const seen = panRange(0, image.tilt, CAMERA.halfAngle) - INSIDE_EDGE.seen;
    this.#sectors.markSeen(this.#heading + image.pan, seen, time);
    this.#poseLostAt = self && self.age < POSE_AGE ? undefined : (this.#poseLostAt ?? time);

    const ballWeight = checkedWeight(options.ball ?? 1, "ball");
    const ball = ballWeight > 0 ? this.#ball.update(world, image, time) : undefined;
    const needsPose = (time - (this.#poseLostAt ?? NaN)) % POSE_SEARCH.every < POSE_SEARCH.lasts;
    if (needsPose || (ballWeight > 0 && !ball)) {
      this.#goal = this.#sweep.next(image.pan, time, this.#ball.lastPan);
    } else {
      this.#sweep.end();
      this.#sectors.appraise(torso?.position, world.players, options.players ?? 1, time);
      const start = this.#neck.panAfter(image.pan, this.#goal?.pan ?? image.pan, COMMAND_DELAY);
      const tilt = ball?.tilt ?? LEVEL_TILT;
      this.#goal = { pan: this.#bestPan(start, tilt, ball, ballWeight), tilt };
    }
    return { hj1: this.#goal.pan, hj2: this.#neck.down * this.#goal.tilt };
  }

  #bestPan(start: number, tilt: number, ball: BallWindow | undefined, ballWeight: number): number {
    const { reach, speed } = this.#neck;
    const halfWidth = panRange(0, tilt, CAMERA.halfAngle);
    const aimed = halfWidth - INSIDE_EDGE.aimed;
    // A ball that no pan can show is not lost by any.
    const isInReach =
      ball !== undefined && ball.least - INSIDE_EDGE.aimed < reach && ball.most + INSIDE_EDGE.aimed > -reach;
    const least = isInReach ? Math.min(ball.least, reach) : -reach;
    const most = isInReach ? Math.max(ball.most, -reach) : reach;
    const secondsToBall = (pan: number): number => Math.max(least - pan, pan - most, 0) / speed;
    const [age, away] = [ball?.age ?? 0, secondsToBall(start)];
    const soonest = age + away;
    const costRate = isInReach ? BALL_COST * ballWeight * ball.hazard : 0;

    // With nothing to gain, the head rests on the ball.
    let best = clamp(ball?.centre ?? start, -reach, reach);
    let bestRate = 0;
    for (let side = -1; side <= 1; side += 2) {
      let gain = 0;
      // The sectors outside the image on this side, the nearest first.
      let sector = side * Math.ceil((side * (this.#heading + start) + aimed) / SECTOR_WIDTH);
      for (; ; sector += side) {
        const wanted = sector * SECTOR_WIDTH - this.#heading - side * aimed;
        if (side * wanted > reach + INSIDE_EDGE.aimed - 2 * INSIDE_EDGE.seen) break;
        const pan = clamp(wanted, -reach, reach);
        gain += this.#sectors.worthOf(sector);
        const turn = Math.abs(pan - start) / speed;
        const back = secondsToBall(pan);
        // A touch at any moment of the time unseen leaves the ball wrong for the rest of it: hazard · unseen² / 2.
        const unseen = back === 0 ? soonest : age + (back > away ? 2 * back - away : away) + LOOK_SECONDS;
        const rate = (gain - (costRate * (unseen * unseen - soonest * soonest)) / 2) / (turn + LOOK_SECONDS);
        if (rate > bestRate) [best, bestRate] = [pan, rate];
      }
    }
    return best;
  }
}
