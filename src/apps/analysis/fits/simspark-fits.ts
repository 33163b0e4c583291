// The way into this folder. Its models and standard values are those of SimSpark's camera and ball, and scoring
// depends on none of it.
import { resolve } from "node:path";
import type { Triple } from "../../../core/geometry/vector.js";
import type { Field } from "../../../servers/field.js";
import type { Plot, Report } from "../report.js";
import type { TruthTrack } from "../truth/truth-track.js";
import { findFreeRuns, fitDrag, type FreeRun, type Phase } from "./ball-drag.js";
import { fitPlots } from "./fit-plots.js";
import { fitNoise, LandmarkErrors, type Misreading } from "./vision-noise.js";

/** The sightings of landmarks that are kept. 20,000 already fix a sigma to 0.5 %. */
const SIGHTINGS = { perRecording: 20_000, perReport: 100_000, fewestPerRecording: 200 };

/** The reason of every fit in a report without a SimSpark recording. */
export const NOT_FITTED = "only SimSpark's settings are fitted";

/** Fits the camera's noise and the ball's drag from percepts and truth alone. */
export class SimSparkFits {
  readonly #noise: Misreading[][] = [];
  /** By truth file, so that one that recordings share counts once. */
  readonly #freeRuns = new Map<string, Record<Phase, FreeRun[]>>();
  readonly #mostSightings: number;

  constructor(recordings: number) {
    const share = Math.max(SIGHTINGS.fewestPerRecording, SIGHTINGS.perReport / recordings);
    this.#mostSightings = Math.min(SIGHTINGS.perRecording, share);
  }

  addTruth(track: TruthTrack): void {
    const runs = { flightDrag: findFreeRuns(track, "flightDrag"), rollingDrag: findFreeRuns(track, "rollingDrag") };
    this.#freeRuns.set(resolve(track.path), runs);
  }

  /** A collector for one recording's moments, to hand to {@link addRecording} at its end. */
  startRecording(track: TruthTrack, field: Field): LandmarkErrors {
    return new LandmarkErrors(track, field, this.#mostSightings);
  }

  /** Returns that robot's camera offset, if it could be fitted. */
  addRecording(landmarks: LandmarkErrors): Triple | undefined {
    const { offset, noise } = landmarks.separate();
    this.#noise.push(noise);
    return offset;
  }

  summarize(): { fits: Report["fits"]; plots: Plot[] } {
    const noise = this.#noise.flat();
    const runsOf = (phase: Phase): FreeRun[] => [...this.#freeRuns.values()].flatMap((runs) => runs[phase]);
    const runs = { flightDrag: runsOf("flightDrag"), rollingDrag: runsOf("rollingDrag") };
    const fits = {
      distanceNoise: fitNoise(noise, 0),
      horizontalNoise: fitNoise(noise, 1),
      verticalNoise: fitNoise(noise, 2),
      flightDrag: fitDrag(runs.flightDrag, "flightDrag"),
      rollingDrag: fitDrag(runs.rollingDrag, "rollingDrag"),
    };
    if (this.#noise.length === 0) for (const fit of Object.values(fits)) fit.reason = NOT_FITTED;
    return { fits, plots: fitPlots(fits, noise, runs) };
  }
}
