import { mean, std } from "mathjs";
import { cosDegrees, DEGREES_PER_RADIAN, sinDegrees, turnBetween } from "../../../core/geometry/angles.js";
import type { Triple, Vector3D } from "../../../core/geometry/vector.js";
import { DIALECTS } from "../../../servers/index.js";
import type { Field, FixedObject } from "../../../servers/field.js";
import type { Moment } from "../truth/moment.js";
import type { FittedValue } from "../report.js";
import { fitsTruth } from "../truth/truth-check.js";
import type { TruthTrack } from "../truth/truth-track.js";
import { leastSquares, withResult } from "./least-squares.js";

const CAMERA = DIALECTS.simspark.standard!.camera;

/** The three readings of a sighting, each with the sigma of a standard server. */
export const NOISES = [
  { name: "distanceNoise", unit: "%", standard: 100 * CAMERA.distanceSigma },
  { name: "horizontalNoise", unit: "deg", standard: CAMERA.phiSigma },
  { name: "verticalNoise", unit: "deg", standard: CAMERA.thetaSigma },
] as const;

const ROUNDING_VARIANCE = CAMERA.resolution ** 2 / 12;
/** Nearer than this many metres, the rounding of a distance drowns its noise. */
const NEAREST = 3;
/** With fewer, a sigma's standard error is above 5 %. */
const FEWEST_SIGHTINGS = 200;
/** Enough to fit the offset's three numbers without taking noise for offset. */
const FEWEST_FOR_OFFSET = 50;

/** How one landmark was misread, in the units of {@link NOISES}. */
export interface Misreading {
  readonly errors: readonly number[];
  /** Where it should have been seen. */
  readonly expected: Vector3D<"camera">;
}

/** Collects how one robot misread the landmarks. */
export class LandmarkErrors {
  readonly #direct: Misreading[] = [];
  readonly #differenced: Misreading[] = [];
  /** The misreadings of the image before, while the monitor's pose has stayed the same. */
  readonly #unpaired = new Map<FixedObject, Misreading>();

  constructor(
    private readonly track: TruthTrack,
    private readonly field: Field,
    /** It stops at about this many. */
    private readonly mostSightings: number,
  ) {}

  add(moment: Moment): void {
    if (this.#direct.length + this.#differenced.length >= this.mostSightings) return;
    const { data, head, index, ownKey } = moment;
    // The monitor sends a pose exactly when it has changed enough. One that it repeats can be 0.3° off, twice the
    // noise, but that cancels in the difference of two images.
    const [before, now] = [index - 1, index].map((k) => this.track.frames[k]?.head(ownKey));
    const isExact = !this.track.isFromMonitor || now!.some((value, k) => before && value !== before[k]);
    if (isExact) this.#unpaired.clear();
    if (!head) return;
    for (const [name, seen] of data.fixedObjects) {
      const expected = head.toLocal(this.field.landmarks[name]);
      if (expected.r < NEAREST || !fitsTruth(moment, seen, this.field.landmarks[name])) continue;
      const errors = [
        100 * (seen.r / expected.r - 1),
        turnBetween(expected.phi, seen.phi),
        seen.theta - expected.theta,
      ];
      const earlier = this.#unpaired.get(name);
      if (isExact) this.#direct.push({ errors, expected });
      else if (!earlier) this.#unpaired.set(name, { errors, expected });
      else
        this.#differenced.push({
          errors: errors.map((error, k) => (error - earlier.errors[k]!) / Math.SQRT2),
          expected,
        });
      if (earlier) this.#unpaired.delete(name);
    }
  }

  /** Fits the robot's fixed camera offset, and returns the noise that is left without it. */
  separate(): { offset: Triple | undefined; noise: Misreading[] } {
    if (this.#direct.length < FEWEST_FOR_OFFSET) return { offset: undefined, noise: this.#differenced };
    const weighted = (values: readonly number[], k: number): number[] => values.map((v) => v / NOISES[k]!.standard);
    const { parameters, residuals } = leastSquares(
      this.#direct.flatMap(({ expected }) => readingsPerMetre(expected).map(weighted)),
      this.#direct.flatMap(({ errors }) => errors.map((error, k) => error / NOISES[k]!.standard)),
    );
    const noise = this.#direct.map(({ expected }, n) => ({
      expected,
      errors: NOISES.map(({ standard }, k) => residuals[3 * n + k]! * standard),
    }));
    return { offset: [parameters[0]!, parameters[1]!, parameters[2]!], noise: [...noise, ...this.#differenced] };
  }
}

/** How each reading of a point changes as the point moves along the camera's x, y and z. */
function readingsPerMetre({ x, y, z, r, phi, theta }: Vector3D): number[][] {
  const [cos, sin, up] = [cosDegrees(phi), sinDegrees(phi), sinDegrees(theta)];
  return [
    [x, y, z].map((value) => (100 * value) / r ** 2),
    [-sin, cos, 0].map((value) => (DEGREES_PER_RADIAN * value) / (r * cosDegrees(theta))),
    [-up * cos, -up * sin, cosDegrees(theta)].map((value) => (DEGREES_PER_RADIAN * value) / r),
  ];
}

/** The sigma of reading `k` of {@link NOISES}, without what rounding adds. */
export function fitNoise(noise: readonly Misreading[], k: 0 | 1 | 2): FittedValue {
  const fit = { unit: NOISES[k].unit, n: noise.length, standard: NOISES[k].standard };
  if (fit.n < FEWEST_SIGHTINGS) {
    return { ...fit, reason: `too little data: it needs ${FEWEST_SIGHTINGS} sightings of landmarks from a known pose` };
  }
  const variances = noise.map(
    ({ errors, expected }) => errors[k]! ** 2 - ROUNDING_VARIANCE * (k === 0 ? (100 / expected.r) ** 2 : 1),
  );
  const variance = Math.max(0, mean(variances));
  const standardError = Number(std(variances)) / Math.sqrt(fit.n);
  return withResult(fit, Math.sqrt(variance), Math.sqrt(variance + standardError) - Math.sqrt(variance));
}
