import type { ParsedData } from "../../perception/parsed-data.js";
import type { WorldModel } from "../../world/world-model.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";
import type { PlayerEstimate } from "../../world/players/player-estimate.js";
import { OLDEST_SIGHTING } from "./codec.js";
import { Course } from "./course.js";
import { type BallReport, keyOf, type PlayerReport, type PoseReport } from "./message.js";

/** Whether the view that has just come showed it. Some servers' views are a cycle old when they come. */
function isInView({ source, age }: BallEstimate | PlayerEstimate): boolean {
  return source === "vision" && age <= CYCLE_SECONDS;
}

/** What the agent's own camera last showed of each thing. Nothing that was heard is kept, so nothing is echoed. */
export class OwnSightings {
  #ball: { readonly cycle: number; readonly estimate: BallEstimate } | undefined;
  readonly #players = new Map<number, { estimate: PlayerEstimate; readonly course: Course }>();
  #ownCourse = new Course();
  #teleports = 0;

  constructor(private readonly world: WorldModel) {}

  /** Takes the estimates that the percept of this cycle has just updated. */
  update(data: ParsedData, cycle: number): void {
    // A teleport stops the robot.
    if (this.world.teleports !== this.#teleports) this.#ownCourse = new Course();
    this.#teleports = this.world.teleports;
    if (!data.hasVision) return;
    const { self, ball, players } = this.world;
    if (!self) return;
    this.#ownCourse.add(cycle, self.velocity);
    if (ball && isInView(ball)) this.#ball = { cycle, estimate: ball };
    for (const estimate of players) {
      if (!isInView(estimate)) continue;
      const key = keyOf(estimate.teammate, estimate.unum);
      let seen = this.#players.get(key);
      if (!seen) this.#players.set(key, (seen = { estimate, course: new Course() }));
      seen.estimate = estimate;
      seen.course.add(cycle, estimate.velocity);
    }
  }

  /** Whether the own camera saw this player when a teammate did, or since. */
  supersedes({ teammate, unum, cycle }: PlayerReport): boolean {
    return (this.#players.get(keyOf(teammate, unum))?.course.cycle ?? -Infinity) >= cycle;
  }

  ball(now: number): BallReport | undefined {
    // The referee may have placed it since, or a view shown it gone.
    if (!this.#ball || now - this.#ball.cycle > OLDEST_SIGHTING || this.world.ball?.source !== "vision")
      return undefined;
    const { cycle, estimate } = this.#ball;
    const { position, velocity, covariance, velocityCovariance, motion } = estimate;
    const sigma = Math.sqrt(Math.max(covariance[0][0], covariance[1][1]));
    const speedSigma = Math.sqrt(Math.max(velocityCovariance[0][0], velocityCovariance[1][1]));
    const { x, y, z } = position;
    return { cycle, x, y, u: velocity.x, v: velocity.y, sigma, motion, z, w: velocity.z, speedSigma };
  }

  players(now: number): PlayerReport[] {
    const reports: PlayerReport[] = [];
    for (const { course, estimate } of this.#players.values()) {
      const { cycle, u, v } = course;
      if (now - cycle > OLDEST_SIGHTING) continue;
      const { position, positionSigma: sigma, teammate, unum, fallen = false } = estimate;
      reports.push({ cycle, x: position.x, y: position.y, u, v, sigma, teammate, unum, fallen });
    }
    return reports;
  }

  pose(unum: number, now: number): PoseReport | undefined {
    const { self } = this.world;
    if (!self) return undefined;
    const { x, y } = self.head.position;
    const { u, v } = this.#ownCourse;
    const sigma = Math.max(self.positionSigma.x, self.positionSigma.y);
    const [fallen, heading, gaze] = [self.posture !== "upright", self.torso.heading, self.head.heading];
    return { cycle: now, x, y, u, v, sigma, teammate: true, unum, fallen, heading, gaze };
  }
}
