import type { ParsedData } from "../perception/parsed-data.js";
import type { WorldModel } from "../pipeline/world-model.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import type { BallEstimate } from "../world/ball/ball-estimate.js";
import type { PlayerEstimate } from "../world/players/player-estimate.js";
import { OLDEST_SIGHTING } from "./codec.js";
import { type BallReport, keyOf, type PlayerReport, type PoseReport } from "./message.js";

/** The own velocity is the way gone in this many cycles, which is about one step to each side and so cancels the sway. */
const STRIDE_CYCLES = 15;
/** In m/s. A faster head was teleported. */
const FASTEST_WALK = 3;

interface Seen<Estimate> {
  readonly cycle: number;
  readonly estimate: Estimate;
}

/** What the agent's own camera last showed of each thing. Nothing that was heard is kept, so nothing is echoed. */
export class OwnSightings {
  #ball: Seen<BallEstimate> | undefined;
  readonly #players = new Map<number, Seen<PlayerEstimate>>();
  /** Where the own head was at the views of the last stride, oldest first. */
  readonly #trail: { cycle: number; x: number; y: number }[] = [];

  constructor(private readonly world: WorldModel) {}

  /** Takes the estimates that the percept of this cycle has just updated. */
  update(data: ParsedData, cycle: number): void {
    if (!data.hasVision) return;
    const { self, ball, players } = this.world;
    if (!self) return void (this.#trail.length = 0);
    if (ball?.source === "vision" && ball.age === 0) this.#ball = { cycle, estimate: ball };
    for (const estimate of players) {
      if (estimate.sightingAge === 0) this.#players.set(keyOf(estimate.teammate, estimate.unum), { cycle, estimate });
    }
    this.#trail.push({ cycle, x: self.head.position.x, y: self.head.position.y });
    while (this.#trail[0]!.cycle < cycle - STRIDE_CYCLES) this.#trail.shift();
  }

  /** Whether the own camera saw this player when a teammate did, or since. */
  supersedes({ teammate, unum, cycle }: PlayerReport): boolean {
    return (this.#players.get(keyOf(teammate, unum))?.cycle ?? -Infinity) >= cycle;
  }

  /** With its estimate, for predictions. */
  ball(now: number): { report: BallReport; estimate: BallEstimate } | undefined {
    // The referee may have placed it since, or a view shown it gone.
    if (!this.#ball || now - this.#ball.cycle > OLDEST_SIGHTING || this.world.ball?.source !== "vision")
      return undefined;
    const { cycle, estimate } = this.#ball;
    const { position, velocity, covariance, velocityCovariance, motion } = estimate;
    const sigma = Math.sqrt(Math.max(covariance[0][0], covariance[1][1]));
    const speedSigma = Math.sqrt(Math.max(velocityCovariance[0][0], velocityCovariance[1][1]));
    const [x, y, z, u, v, w] = [position.x, position.y, position.z, velocity.x, velocity.y, velocity.z];
    return { report: { cycle, x, y, u, v, sigma, motion, z, w, speedSigma }, estimate };
  }

  players(now: number): PlayerReport[] {
    const reports: PlayerReport[] = [];
    for (const { cycle, estimate } of this.#players.values()) {
      if (now - cycle > OLDEST_SIGHTING) continue;
      const { position, velocity, positionSigma: sigma, teammate, unum, fallen = false } = estimate;
      const [u, v] = [velocity?.x ?? 0, velocity?.y ?? 0];
      reports.push({ cycle, x: position.x, y: position.y, u, v, sigma, teammate, unum, fallen });
    }
    return reports;
  }

  pose(unum: number, now: number): PoseReport | undefined {
    const { self } = this.world;
    if (!self) return undefined;
    const { x, y } = self.head.position;
    const from = this.#trail[0];
    const seconds = from ? (now - from.cycle) * CYCLE_SECONDS : 0;
    const isWalking = from && Math.hypot(x - from.x, y - from.y) < FASTEST_WALK * seconds;
    const [u, v] = isWalking ? [(x - from.x) / seconds, (y - from.y) / seconds] : [0, 0];
    const sigma = Math.max(self.positionSigma.x, self.positionSigma.y);
    const [fallen, heading, gaze] = [self.posture !== "upright", self.torso.heading, self.head.heading];
    return { cycle: now, x, y, u, v, sigma, teammate: true, unum, fallen, heading, gaze };
  }
}
