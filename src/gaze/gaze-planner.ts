import { clamp } from "../geometry/angles.js";
import { VIEW_HALF_ANGLE } from "../soccer/camera.js";
import type { FieldDimensions } from "../soccer/field.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import type { JointAngles, RobotModel } from "../soccer/robot.js";
import type { Surroundings } from "../world/play-rules.js";
import { ballRisk, BallWatch, type BallWindow } from "./ball-watch.js";
import { type Gaze, Neck, panRange } from "./neck.js";
import { checkedWeight, type LookAroundOptions } from "./options.js";
import { SECTOR_WIDTH, Sectors } from "./sectors.js";
import { Sweep } from "./sweep.js";

/** Seconds for which the head follows the last plan before a new one acts. */
const COMMAND_DELAY = CYCLE_SECONDS;
/** A second of delay costs this share of what all directions are worth. */
const DELAY_COST = 0.2;
/** A second with a wrong ball costs as much as this many stale players are worth. */
const BALL_COST = 200;
/** Degrees: a sector is aimed at this far inside the image's edge, and counts as seen from this far. */
const INSIDE_EDGE = { aimed: 6, seen: 2 };
/** Degrees down, while there is no ball to keep in view. */
const LEVEL_TILT = 8;
/** A pose that vision has not confirmed for this many seconds needs landmarks. */
const POSE_AGE = 0.5;
/** Seconds. If a search does not bring the pose back, the ball gets its turn before the next. */
const POSE_SEARCH = { lasts: 1.5, every: 4 };

/**
 * Chooses where the head looks next. It sweeps while the ball or the pose is lost. Otherwise it pans to and fro, as far
 * as pays: the worth of the directions that come into view, less the risk to the ball and the delay to the rest.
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
  /** 1 while the head goes left, and -1 right. */
  #side = 1;
  #poseLostAt: number | undefined;

  constructor(robot: RobotModel, field: FieldDimensions) {
    this.#neck = new Neck(robot);
    this.#sweep = new Sweep(this.#neck);
    this.#ball = new BallWatch(this.#neck, robot);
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
    const seen = panRange(0, image.tilt, VIEW_HALF_ANGLE) - INSIDE_EDGE.seen;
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

  /** The head keeps its direction while going on pays for the delay to all else, and then turns. */
  #bestPan(start: number, tilt: number, ball: BallWindow | undefined, ballWeight: number): number {
    const aimed = panRange(0, tilt, VIEW_HALF_ANGLE) - INSIDE_EDGE.aimed;
    const costOf = (pan: number): number =>
      ball ? BALL_COST * ballWeight * ballRisk(ball, start, pan, this.#neck) : 0;
    const onward = this.#bestToward(this.#side, start, aimed, costOf, DELAY_COST * this.#sectors.totalWorth);
    if (onward !== undefined) return onward;
    const back = this.#bestToward(-this.#side, start, aimed, costOf, 0);
    if (back !== undefined) this.#side = -this.#side;
    // With nothing to gain, the head rests on the ball.
    return back ?? clamp(ball?.centre ?? start, -this.#neck.reach, this.#neck.reach);
  }

  /** The pan on one side with the greatest net gain, if any has one. `delayCost` is per second there and back. */
  #bestToward(
    side: number,
    start: number,
    aimed: number,
    costOf: (pan: number) => number,
    delayCost: number,
  ): number | undefined {
    const { reach, speed } = this.#neck;
    let best: number | undefined;
    let bestNet = 0;
    let gain = 0;
    // The sectors outside the image on this side, the nearest first.
    for (let sector = side * Math.ceil((side * (this.#heading + start) + aimed) / SECTOR_WIDTH); ; sector += side) {
      const wanted = sector * SECTOR_WIDTH - this.#heading - side * aimed;
      if (side * wanted > reach + INSIDE_EDGE.aimed - INSIDE_EDGE.seen) return best;
      const pan = clamp(wanted, -reach, reach);
      gain += this.#sectors.worthOf(sector);
      const net = gain - costOf(pan) - (delayCost * 2 * Math.abs(pan - start)) / speed;
      if (net > bestNet) [best, bestNet] = [pan, net];
    }
  }
}
