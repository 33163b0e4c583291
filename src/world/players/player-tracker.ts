import type { Vector3D } from "../../core/geometry/vector.js";
import type { PlayerData } from "../../perception/seen-data.js";
import { isInRange, type Sighting } from "../sighting.js";
import type { TrackObservation } from "../track-history.js";
import type { TrackingModel } from "../tracking-model.js";
import type { VisionModel } from "../vision-model.js";
import type { PlayerEstimate } from "./player-estimate.js";
import { PlayerMotion } from "./player-motion.js";
import { PlayerTrack } from "./player-track.js";

/** How many sigmas around its track a robot may be, when it may be at the ball and when it must be in view. */
const SIGMAS = { atBall: 2 * Math.SQRT2, inView: 4 };

/** Keeps one track for each other robot, by team and number. */
export class PlayerTracker {
  /** Of every robot that was ever observed: teammates first, each team by number. */
  readonly #tracks: PlayerTrack[] = [];
  readonly #byKey = new Map<number, PlayerTrack>();
  readonly #motion: PlayerMotion;

  constructor(private readonly model: TrackingModel) {
    this.#motion = new PlayerMotion(model.robots.speedChangeSigma);
  }

  estimates(): PlayerEstimate[] {
    const estimates: PlayerEstimate[] = [];
    for (const track of this.#tracks) if (track.isKnown) estimates.push(track.estimate());
    return estimates;
  }

  /** Whether a robot may be touching a ball at (x, y). */
  isAnyoneAt(x: number, y: number): boolean {
    const { reach } = this.model.robots;
    const isAtBall = (track: PlayerTrack): boolean =>
      (track.x - x) ** 2 + (track.y - y) ** 2 < reach * reach + SIGMAS.atBall ** 2 * track.variance;
    return this.#tracks.some((track) => track.isKnown && isAtBall(track.coast()));
  }

  /** Lets cycles pass. */
  advance(cycles: number): void {
    for (const track of this.#tracks) track.advance(cycles);
  }

  /** Takes another robot of a view. */
  see(player: PlayerData, teammate: boolean, camera: Sighting, cyclesLate: number): void {
    if (isUsable(player)) this.#trackOf(teammate, player.unum)?.see(player, camera, cyclesLate);
  }

  /** Ends a view. A robot that it should have shown and did not has left or was moved. */
  missOthers(camera: Sighting, { cyclesLate, missesToLose }: VisionModel): void {
    const { robots } = this.model;
    for (const track of this.#tracks) {
      if (!track.isKnown || track.history.cyclesSinceSighting <= cyclesLate) continue;
      const margin = robots.reach + SIGMAS.inView * Math.sqrt(track.coast().variance);
      if (camera.mustSee(track.x, track.y, track.height, margin) && ++track.history.misses >= missesToLose)
        track.lose();
    }
  }

  /** Takes an observation from outside, and says if it was used. */
  observe(teammate: boolean, unum: number, observation: TrackObservation): boolean {
    return this.#trackOf(teammate, unum)?.observe(observation) ?? false;
  }

  /** Allows for a teleport, of `sigmaOf` metres, of each robot that has gone unobserved for `leastCycles`. */
  displace(leastCycles: number, sigmaOf: (track: PlayerTrack) => number): void {
    for (const track of this.#tracks) {
      if (!track.isKnown || track.history.cyclesSinceUpdate < leastCycles) continue;
      track.displacement = Math.max(track.displacement, sigmaOf(track.coast()));
    }
  }

  /** `undefined` for a number that no player can have. */
  #trackOf(teammate: boolean, unum: number): PlayerTrack | undefined {
    const key = 2 * unum + +teammate;
    let track = this.#byKey.get(key);
    const { least, most } = this.model.rules.shirtNumbers;
    if (!track && Number.isInteger(unum) && unum >= least && unum <= most) {
      this.#byKey.set(key, (track = new PlayerTrack(teammate, unum, this.model.robots, this.#motion)));
      this.#tracks.push(track);
      this.#tracks.sort((a, b) => +b.teammate - +a.teammate || a.unum - b.unum);
    }
    return track;
  }
}

function isUsable({ bodyParts: { head, llowerarm, rlowerarm, lfoot, rfoot } }: PlayerData): boolean {
  const hasPart = (head ?? llowerarm ?? rlowerarm ?? lfoot ?? rfoot) !== undefined;
  return hasPart && isSound(head) && isSound(llowerarm) && isSound(rlowerarm) && isSound(lfoot) && isSound(rfoot);
}

function isSound(part: Vector3D | undefined): boolean {
  return part === undefined || isInRange(part);
}
