import type { Vector3D } from "../core/geometry/vector.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData } from "../perception/seen-data.js";
import type { Side } from "../core/soccer/side.js";
import { BallGate } from "./ball/ball-gate.js";
import { BallTracker } from "./ball/ball-tracker.js";
import { MIRROR } from "./localization/tuning.js";
import type { Observation } from "./observation.js";
import type { Place } from "./place.js";
import { PlayerTracker } from "./players/player-tracker.js";
import type { CameraEstimate, PoseSource } from "./pose-source.js";
import { Referee } from "./referee.js";
import type { Call } from "./rules.js";
import { isInRange, Sighting } from "./sighting.js";
import { sighted, type TrackObservation } from "./track-history.js";
import type { TrackingModel } from "./tracking-model.js";
import { OBSERVATION_TUNING } from "./tuning.js";
import type { VisionModel } from "./vision-model.js";

/** Follows the ball and the other players, from the camera, the referee's calls and observations from outside. */
export class ObjectTracker {
  ball: BallTracker;
  players: PlayerTracker;
  readonly referee: Referee;
  #sighting: Sighting | undefined;
  #gate = new BallGate();
  #side: Side | undefined;
  /** Where the agent's camera last was. */
  #self: Vector3D<"team"> | undefined;
  #cyclesSinceReset = Infinity;

  constructor(
    private model: TrackingModel,
    private readonly teamName: string,
  ) {
    this.ball = new BallTracker(model, (x, y) => this.#isAttended(x, y));
    this.players = new PlayerTracker(model);
    this.referee = new Referee(model.rules);
  }

  /** Forgets everything, and refuses observations from before. */
  reset(): void {
    this.ball = new BallTracker(this.model, (x, y) => this.#isAttended(x, y));
    this.players = new PlayerTracker(this.model);
    this.#gate = new BallGate();
    this.#cyclesSinceReset = 0;
  }

  /** Starts afresh on another pitch. */
  setModel(model: TrackingModel): void {
    this.model = model;
    this.referee.reconsider(this.ball, model.rules);
    this.reset();
  }

  /** Starts afresh in the team frame of the other side. */
  swapSide(): void {
    this.reset();
    this.referee.repeatPlacement();
  }

  /** Lets cycles pass under the referee's latest call. Returns whether that may have moved the agent from `self`. */
  advance(cycles: number, call: Call | undefined, side: Side | undefined, self: Place | undefined): boolean {
    this.#cyclesSinceReset += cycles;
    this.ball.advance(cycles, this.referee.holdsBall);
    this.players.advance(cycles);
    this.#gate.advance(cycles);
    this.#side = side;
    return side !== undefined && this.referee.update(call, cycles, side, this, self);
  }

  /** What this vision calls the agent's team. */
  ourTeamIn({ teamLabels }: VisionModel): string {
    return (this.#side && teamLabels?.[this.#side]) ?? this.teamName;
  }

  /** Takes a view from a known pose. Returns the sighting that it took for the ball. */
  see(
    data: ParsedData,
    ownLimbs: PlayerData | undefined,
    camera: CameraEstimate,
    vision: VisionModel,
  ): Vector3D<"camera"> | undefined {
    const { cyclesLate, decoys } = vision;
    if (this.#sighting?.model !== vision.camera) this.#sighting = new Sighting(vision.camera);
    const sighting = this.#sighting;
    this.#self = camera.pose.position;
    sighting.lookFrom(camera.pose, camera.positionVariance, camera.angleVariance, camera.noiseScale);
    // What a damaged view lacks may just have been dropped.
    const isWhole = data.issues.length === 0;
    const ourTeam = this.ourTeamIn(vision);
    for (const player of data.players)
      if (player !== ownLimbs) this.players.see(player, player.team === ourTeam, sighting, cyclesLate);
    if (isWhole) this.players.missOthers(sighting, vision);

    if (this.ball.history.isNewerThan(cyclesLate)) return undefined;
    const seen = decoys
      ? (this.#gate.pick(data.ballCandidates, sighting, decoys, this.ball, cyclesLate) ??
        this.#gate.pickMisnamed(data.anonymousLandmarks, sighting, decoys, this.ball.expectedAt(cyclesLate)))
      : data.ball;
    if (!seen && isWhole) this.ball.miss(sighting, vision.missesToLose);
    if (!isInRange(seen)) return undefined;
    sighting.place(seen);
    this.ball.observe(sighted(sighting.toMeasurement(), cyclesLate));
    return seen;
  }

  /** For a pose that may be mirrored: compares a view with what the referee, teammates or earlier views have told. */
  testify(data: ParsedData, pose: PoseSource): void {
    const compare = (seen: Vector3D<"camera"> | undefined, known: Place, sigma: number): void => {
      if (isInRange(seen) && sigma < MIRROR.witness.sigma) pose.compareSighting?.(seen, known, sigma);
    };
    const ball = this.ball.estimate();
    if (ball) compare(data.ball, ball.position, Math.sqrt(Math.max(ball.covariance[0][0], ball.covariance[1][1])));
    const ourTeam = this.ourTeamIn(pose.vision);
    for (const { teammate, unum, position, positionSigma } of this.players.estimates()) {
      const seen = data.players.find((player) => player.unum === unum && (player.team === ourTeam) === teammate);
      compare(seen?.bodyParts.head, position, positionSigma);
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
