import type { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { type Measurement, squaredMahalanobis } from "../planar-filter.js";
import { isInRange, type Sighting } from "../sighting.js";
import { GATE_TUNING } from "../tuning.js";
import type { BallTracker } from "./ball-tracker.js";

const { gate, fastestBall, freshCycles, worstVarianceRatio, confirmations } = GATE_TUNING;

/** A sighting that no track explains yet, and how many views have shown something there. */
interface Tentative {
  readonly position: Measurement;
  readonly cycle: number;
  readonly views: number;
}

/**
 * Picks the ball from sightings that may be false. One that the track explains passes at once. Any other starts a
 * tentative track, and passes only when later views confirm it. Phantoms are rare, so it puts the track in doubt.
 */
export class BallGate {
  #cycle = 0;
  #tentatives: Tentative[] = [];

  advance(cycles: number): void {
    this.#cycle += cycles;
  }

  /** The sighting that is the ball, if any is. `decoys` are the points that false ones gather at. */
  pick(
    sightings: readonly Vector3D<"camera">[],
    camera: Sighting,
    decoys: readonly Vector3D[],
    track: BallTracker,
    cyclesLate: number,
  ): Vector3D<"camera"> | undefined {
    if (sightings.length === 0) return undefined;
    const candidates = sightings.filter(isInRange).map((seen) => {
      camera.place(seen);
      const position = camera.toMeasurement();
      return { seen, position, isAtDecoy: decoys.some((decoy) => isWithinGate(position, decoy)) };
    });

    const expected = track.expectedAt(cyclesLate);
    let best: Vector3D<"camera"> | undefined;
    let least: number = gate;
    const unseen = track.history.cyclesSinceUpdate - cyclesLate;
    for (const { seen, position, isAtDecoy } of candidates) {
      const mayBeKicked = !isAtDecoy && unseen <= freshCycles;
      // A vague track would explain anything.
      if (!expected || (!mayBeKicked && expected.xx + expected.yy > worstVarianceRatio * (position.xx + position.yy)))
        continue;
      const distance = distanceBetween(position, expected, mayBeKicked ? kickVariance(unseen) : 0);
      if (distance < least) [best, least] = [seen, distance];
    }
    if (best) return this.#accept(best);

    const earlier = this.#tentatives.filter(({ cycle }) => this.#cycle - cycle <= freshCycles);
    this.#tentatives = earlier.slice(-GATE_TUNING.mostTentatives);
    for (const { seen, position, isAtDecoy } of candidates) {
      let views = 1;
      for (const tentative of earlier) {
        const gap = this.#cycle - tentative.cycle;
        const isSame = gap > 0 && distanceBetween(position, tentative.position, kickVariance(gap)) < gate;
        if (isSame) views = Math.max(views, tentative.views + 1);
      }
      if (views >= (isAtDecoy ? confirmations.atDecoy : confirmations.elsewhere)) return this.#accept(seen);
      if (!isAtDecoy) track.doubt();
      this.#tentatives.push({ position, cycle: this.#cycle, views });
    }
    return undefined;
  }

  /** A ball that took a landmark's name: a mark where the track expects the ball, and where there is no landmark. */
  pickMisnamed(
    marks: readonly { readonly position: Vector3D<"camera"> }[],
    camera: Sighting,
    decoys: readonly Vector3D[],
    expected: Measurement | undefined,
  ): Vector3D<"camera"> | undefined {
    if (!expected) return undefined;
    const reach = kickVariance(2);
    return marks.find(({ position: seen }) => {
      if (!isInRange(seen)) return false;
      camera.place(seen);
      if ((camera.x - expected.x) ** 2 + (camera.y - expected.y) ** 2 > GATE_TUNING.misnamedWithin ** 2) return false;
      const position = camera.toMeasurement();
      return (
        distanceBetween(position, expected, reach) < gate && !decoys.some((decoy) => isWithinGate(position, decoy))
      );
    })?.position;
  }

  #accept(seen: Vector3D<"camera">): Vector3D<"camera"> {
    this.#tentatives.length = 0;
    return seen;
  }
}

/** The variance on each axis that puts the way of the fastest ball on the gate's edge. */
function kickVariance(cycles: number): number {
  return (fastestBall * cycles * CYCLE_SECONDS) ** 2 / gate;
}

/** The squared Mahalanobis distance between two measurements, with `variance` more on each axis. */
function distanceBetween(a: Measurement, b: Measurement, variance: number): number {
  const level = squaredMahalanobis(a.x - b.x, a.y - b.y, a.xx + b.xx + variance, a.xy + b.xy, a.yy + b.yy + variance);
  return level + (a.z - b.z) ** 2 / (a.zz + b.zz + variance);
}

function isWithinGate({ x, y, z, xx, xy, yy, zz }: Measurement, point: Vector3D): boolean {
  const dx = x - point.x;
  return dx * dx < gate * xx && squaredMahalanobis(dx, y - point.y, xx, xy, yy) + (z - point.z) ** 2 / zz < gate;
}
