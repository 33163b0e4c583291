import { CYCLE_SECONDS } from "../core/soccer/physics.js";
import { type Measurement, type PlanarFilter, squaredMahalanobis } from "./planar-filter.js";
import { OBSERVATION_TUNING } from "./tuning.js";

/**
 * Where an estimate's newest observation came from: the agent's own camera, the rules of a restart, or the name that was
 * given to {@link WorldModel.observe}.
 *
 * @category World model
 */
export type ObservationSource = "vision" | "referee" | (string & {});

/** An observation as the trackers take it, whatever its source. */
export interface TrackObservation {
  readonly source: ObservationSource;
  /** How long before this cycle it was made. */
  readonly cyclesLate: number;
  readonly position: Measurement;
  readonly velocity: Measurement | undefined;
  /** Of a player, with its standard deviation. Degrees in the team frame. */
  readonly heading?: { readonly value: number; readonly sigma: number };
}

/** What the agent's own camera measured. */
export function sighted(position: Measurement, cyclesLate = 0): TrackObservation {
  return { source: "vision", cyclesLate, position, velocity: undefined };
}

/** Whether its errors may repeat those of earlier observations, as when it is someone else's estimate. */
export function isFromOutside({ source }: Pick<TrackObservation, "source">): boolean {
  return source !== "vision" && source !== "referee";
}

/** Cycles since something that has not happened. Unlike `Infinity`, it keeps the counters small integers, which are faster. */
const NEVER = 500_000_000;

/** When and from where one track was updated, which decides what a late or repeated observation is still worth. */
export class TrackHistory {
  source: ObservationSource = "vision";
  cyclesSinceUpdate = NEVER;
  cyclesSinceSighting = NEVER;
  /** Since the object was found not to be where it was believed. */
  cyclesSinceLoss = NEVER;
  /** The views in a row that should have shown it. */
  misses = 0;
  /** The newest observation, if it came from outside. Its error may be shared by all before it, so it is not averaged away. */
  errorFloor: Measurement | undefined;

  /** Seconds since the newest observation was made. */
  get age(): number {
    return this.cyclesSinceUpdate * CYCLE_SECONDS;
  }

  /** Seconds since the agent itself saw the object. */
  get sightingAge(): number | undefined {
    return this.cyclesSinceSighting < NEVER ? this.cyclesSinceSighting * CYCLE_SECONDS : undefined;
  }

  advance(cycles: number): void {
    this.cyclesSinceUpdate = Math.min(this.cyclesSinceUpdate + cycles, NEVER);
    this.cyclesSinceSighting = Math.min(this.cyclesSinceSighting + cycles, NEVER);
    this.cyclesSinceLoss = Math.min(this.cyclesSinceLoss + cycles, NEVER);
  }

  record(observation: TrackObservation): void {
    this.source = observation.source;
    this.cyclesSinceUpdate = observation.cyclesLate;
    this.errorFloor = isFromOutside(observation) ? observation.position : undefined;
    this.misses = 0;
    if (observation.source === "vision") this.cyclesSinceSighting = observation.cyclesLate;
  }

  /** Whether an image that was taken so many cycles ago shows something that has since been superseded. */
  isNewerThan(cyclesLate: number): boolean {
    return Math.min(this.cyclesSinceUpdate, this.cyclesSinceLoss) < cyclesLate;
  }

  recordLoss(): void {
    this.cyclesSinceLoss = 0;
    this.errorFloor = undefined;
  }

  /**
   * An observation from outside, if it is news. One that is no newer than the track counts only if it is much sharper
   * than the last, even after allowing for the way that an object of this `speed` (m/s) has gone since.
   */
  inSequence(observation: TrackObservation, speed: number): TrackObservation | undefined {
    const { cyclesLate, position, source } = observation;
    if (cyclesLate > this.cyclesSinceLoss) return undefined;
    if (cyclesLate < this.cyclesSinceUpdate) return observation;
    const lag = (cyclesLate - this.cyclesSinceUpdate) * CYCLE_SECONDS;
    const moved = ((speed + OBSERVATION_TUNING.speedMargin) * lag) ** 2;
    const aged = { ...position, xx: position.xx + moved, yy: position.yy + moved, zz: position.zz + moved };
    const last = this.errorFloor;
    if (!last || (aged.xx + aged.yy) * OBSERVATION_TUNING.worstVarianceRatio > last.xx + last.yy) return undefined;
    const velocity = lag === 0 ? observation.velocity : undefined;
    return { source, cyclesLate: this.cyclesSinceUpdate, position: aged, velocity };
  }
}

/** Whether an observation is about as sure as a track at the same moment, or else contradicts it. */
export function isInformative({ position, velocity }: TrackObservation, track: PlanarFilter): boolean {
  const { worstVarianceRatio, gate } = OBSERVATION_TUNING;
  if (position.xx + position.yy <= worstVarianceRatio * (track.xx + track.yy)) return true;
  if (track.squaredMahalanobis(position) > gate) return true;
  if (!velocity) return false;
  const { x, y, xx, xy, yy } = velocity;
  return squaredMahalanobis(x - track.u, y - track.v, xx + track.uu, xy + track.uv, yy + track.vv) > gate;
}
