import type { Vector3D } from "../geometry/vector.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData } from "../perception/seen-data.js";
import type { Side } from "../soccer/side.js";
import { BallTracker } from "./ball/ball-tracker.js";
import type { Observation } from "./observation.js";
import { PlayerTracker } from "./players/player-tracker.js";
import type { CameraEstimate } from "./pose-source.js";
import { Referee } from "./referee.js";
import type { Call } from "./rules.js";
import { isInRange, Sighting } from "./sighting.js";
import { sighted, type TrackObservation } from "./track-history.js";
import type { TrackingModel } from "./tracking-model.js";
import { OBSERVATION_TUNING } from "./tuning.js";

/** Follows the ball and the other players, from the camera, the referee's calls and observations from outside. */
export class ObjectTracker {
  ball: BallTracker;
  players: PlayerTracker;
  readonly #referee: Referee;
  readonly #sighting: Sighting;
  /** Where the agent's camera last was. */
  #self: Vector3D<"team"> | undefined;
  #cyclesSinceReset = Infinity;

  constructor(
    private readonly model: TrackingModel,
    private readonly teamName: string,
  ) {
    this.ball = new BallTracker(model, (x, y) => this.#isAttended(x, y));
    this.players = new PlayerTracker(model, teamName);
    this.#referee = new Referee(model.rules);
    this.#sighting = new Sighting(model.camera);
  }

  /** Forgets everything, and refuses observations from before. */
  reset(): void {
    this.ball = new BallTracker(this.model, (x, y) => this.#isAttended(x, y));
    this.players = new PlayerTracker(this.model, this.teamName);
    this.#cyclesSinceReset = 0;
  }

  /** Starts afresh in the team frame of the other side. */
  swapSide(): void {
    this.reset();
    this.#referee.repeatPlacement();
  }

  /** Lets cycles pass under the referee's latest call. */
  advance(cycles: number, call: Call | undefined, side: Side | undefined): void {
    this.#cyclesSinceReset += cycles;
    this.ball.advance(cycles, this.#referee.holdsBall);
    this.players.advance(cycles);
    if (side) this.#referee.update(call, cycles, side, this.ball, this.players);
  }

  /** Takes a view from a known pose. */
  see(data: ParsedData, ownLimbs: PlayerData | undefined, camera: CameraEstimate): void {
    const sighting = this.#sighting;
    this.#self = camera.pose.position;
    sighting.lookFrom(camera.pose, camera.positionVariance, camera.angleVariance, camera.noiseScale);
    // What a damaged view lacks may just have been dropped.
    const isWhole = data.issues.length === 0;
    for (const player of data.players) if (player !== ownLimbs) this.players.see(player, sighting);
    if (isWhole) this.players.missOthers(sighting);
    if (isInRange(data.ball)) {
      sighting.place(data.ball);
      this.ball.observe(sighted(sighting.toMeasurement()));
    } else if (isWhole && !data.ball) {
      this.ball.miss(sighting);
    }
  }

  /** Takes an observation from outside of this ball or player, and says if it was used. */
  observe(subject: Observation, observation: TrackObservation): boolean {
    if (observation.cyclesLate > Math.min(this.#cyclesSinceReset, OBSERVATION_TUNING.oldestCycles)) return false;
    if (subject.kind === "ball") return this.ball.observe(observation);
    return this.players.observe(subject.teammate, subject.unum, observation);
  }

  #isAttended(x: number, y: number): boolean {
    const self = this.#self;
    const isOurs = self !== undefined && (x - self.x) ** 2 + (y - self.y) ** 2 < this.model.robots.ownReach ** 2;
    return isOurs || this.players.isAnyoneAt(x, y);
  }
}
