import { basename, resolve } from "node:path";
import { ConsistencyLog } from "./scoring/consistency.js";
import { ErrorLog } from "./scoring/error-log.js";
import { findFreeRuns, fitDrag, type FreeRun, type Phase } from "./fits/ball-drag.js";
import { fitNoise, type LandmarkErrors, type Misreading } from "./fits/vision-noise.js";
import { METRIC_NAMES, METRICS } from "./scoring/metrics.js";
import { errorPlots } from "./output/error-plots.js";
import { fitPlots } from "./fits/fit-plots.js";
import type { MetricName, Report, ScoredRecording } from "./report.js";
import { COARSEST_STEP } from "./truth/true-ball.js";
import type { TruthTrack } from "./truth/truth-track.js";

const MONITOR_LIMIT =
  "The truth came from the monitor, which sends a pose only once it has moved by 5 mm or 0.3°. Errors of that size may be the truth's own. Cycles without a frame, and all while the game clock stands still, are not scored.";

/** All that the recordings of one report have shown so far. */
export class Findings {
  readonly recordings: ScoredRecording[] = [];
  readonly errors = new ErrorLog();
  readonly consistency = new ConsistencyLog();
  readonly #notes = new Set<string>();
  /** The recordings for which the same things were inferred. */
  readonly #inferred = new Map<string, string[]>();
  readonly #noise: Misreading[][] = [];
  /** By truth file, so that one that recordings share counts once. */
  readonly #freeRuns = new Map<string, Record<Phase, FreeRun[]>>();
  #hasMonitorTruth = false;
  #hasVelocities = false;

  note(text: string): void {
    this.#notes.add(text);
  }

  noteInferred(recording: string, inferred: readonly string[]): void {
    const what = new Intl.ListFormat("en-GB").format(inferred);
    this.#inferred.set(what, [...(this.#inferred.get(what) ?? []), recording]);
  }

  addTruth(track: TruthTrack): void {
    const runs = { flightDrag: findFreeRuns(track, "flightDrag"), rollingDrag: findFreeRuns(track, "rollingDrag") };
    this.#freeRuns.set(resolve(track.path), runs);
    this.#hasMonitorTruth ||= track.isFromMonitor;
    if (track.isFromMonitor) this.note(MONITOR_LIMIT);
    if (track.step <= COARSEST_STEP) this.#hasVelocities = true;
    else
      this.note(
        `${track.path} has a line every ${track.spacing.toFixed(2)} s. The ball's velocity, prediction and drag, and the ball just out of view, need one every 0.04 s.`,
      );
  }

  addRecording(recording: ScoredRecording, landmarks: LandmarkErrors): void {
    const { offset, noise } = landmarks.separate();
    this.recordings.push({ ...recording, cameraOffset: offset });
    this.#noise.push(noise);
  }

  toReport(): Report {
    const { recordings, errors } = this;
    const paths = recordings.map(({ recording }) => recording);
    const noise = this.#noise.flat();
    const runsOf = (phase: Phase): FreeRun[] => [...this.#freeRuns.values()].flatMap((runs) => runs[phase]);
    const runs = { flightDrag: runsOf("flightDrag"), rollingDrag: runsOf("rollingDrag") };
    const metrics = METRIC_NAMES.map((name) => [name, errors.summarize(name, paths, this.#reasonIfEmpty(name))]);
    const byDistance = {
      ballPosition: errors.byDistance("ballPosition"),
      playerPosition: errors.byDistance("playerPosition"),
    };
    const fits = {
      distanceNoise: fitNoise(noise, 0),
      horizontalNoise: fitNoise(noise, 1),
      verticalNoise: fitNoise(noise, 2),
      flightDrag: fitDrag(runs.flightDrag, "flightDrag"),
      rollingDrag: fitDrag(runs.rollingDrag, "rollingDrag"),
    };
    const inferred = [...this.#inferred].map(([what, files]) => {
      const which =
        files.length > 1 && files.length === paths.length
          ? "each agent"
          : `the agent of ${files.map((file) => basename(file)).join(", ")}`;
      return `Inferred for ${which}: ${what}.`;
    });
    return {
      recordings,
      metrics: Object.fromEntries(metrics) as Report["metrics"],
      ghostPlayers: errors.ghostPlayers,
      byDistance,
      consistency: this.consistency.summarize(this.#hasMonitorTruth),
      fits,
      notes: [...this.#notes, ...inferred],
      plots: [...errorPlots(errors, recordings, byDistance), ...fitPlots(fits, noise, runs)],
    };
  }

  #reasonIfEmpty(metric: MetricName): string {
    const { needs, whenEmpty } = METRICS[metric];
    if (needs === "velocity" && !this.#hasVelocities) return "the truth is too sparse";
    const hasOnlyPositions = metric === "headOrientation" ? "headPosition" : "headPositionBetweenSees";
    if (needs === "orientation" && this.errors.samplesOf(hasOnlyPositions).length > 0)
      return "the truth has no orientation";
    return whenEmpty;
  }
}
