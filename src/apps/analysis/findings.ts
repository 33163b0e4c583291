import { basename } from "node:path";
import { errorPlots } from "./output/error-plots.js";
import { timelinePlots } from "./output/timeline-plots.js";
import type { EveryCycle, MetricName, Plot, Report, ScoredRecording } from "./report.js";
import { METRIC_NAMES, METRICS } from "./scoring/metrics.js";
import { Scores } from "./scoring/scores.js";
import type { Timeline } from "./scoring/timeline.js";
import { COARSEST_STEP } from "./truth/true-ball.js";
import type { TruthTrack } from "./truth/truth-track.js";

const MONITOR_LIMIT =
  "The truth came from the monitor, which sends a pose only once it has moved by 5 mm or 0.3°. Errors of that size may be the truth's own. Cycles without a frame are not scored, nor on SimSpark those in which the game clock stands still.";

const listEach = (worst: Scores["worstOfAllCycles"]): EveryCycle["worst"] => ({
  headPosition: worst.headPosition.list(),
  ballPosition: worst.ballPosition.list(),
  playerPosition: worst.playerPosition.list(),
});

/** All that the recordings of one report have shown so far. */
export class Findings {
  readonly scores = new Scores();
  readonly #recordings: ScoredRecording[] = [];
  readonly #timelines: Timeline[] = [];
  readonly #notes = new Set<string>();
  /** The recordings for which the same things were inferred. */
  readonly #inferred = new Map<string, string[]>();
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
    this.#hasMonitorTruth ||= track.isFromMonitor;
    if (track.isFromMonitor) this.note(MONITOR_LIMIT);
    if (track.step <= COARSEST_STEP) this.#hasVelocities = true;
    else
      this.note(
        `${track.path} has a line every ${track.spacing.toFixed(2)} s. The ball's velocity, prediction and drag, and the ball just out of view, need one every 0.04 s.`,
      );
  }

  addRecording(recording: ScoredRecording, timeline: Timeline): void {
    this.#recordings.push(recording);
    this.#timelines.push(timeline);
  }

  toReport(fitted: { fits: Report["fits"]; plots: Plot[] }): Report {
    const recordings = this.#recordings;
    const { metrics, consistency, shares, worstOfAllCycles, worstAtStart, ghostPlayers } = this.scores;
    const summaries = METRIC_NAMES.map((name) => [name, metrics[name].summarize(this.#reasonIfEmpty(name))]);
    const byDistance = {
      ballPosition: metrics.ballPosition.byDistance(),
      playerPosition: metrics.playerPosition.byDistance(),
    };
    const inferred = [...this.#inferred].map(([what, files]) => {
      const which =
        files.length > 1 && files.length === recordings.length
          ? "each agent"
          : `the agent of ${files.map((file) => basename(file)).join(", ")}`;
      return `Inferred for ${which}: ${what}.`;
    });
    return {
      recordings,
      everyCycle: {
        shares: shares.summarize(),
        worst: listEach(worstOfAllCycles),
        worstAtStart: listEach(worstAtStart),
      },
      metrics: Object.fromEntries(summaries) as Report["metrics"],
      ghostPlayers,
      byDistance,
      consistency: consistency.summarize(this.#hasMonitorTruth),
      fits: fitted.fits,
      notes: [...this.#notes, ...inferred],
      plots: [...timelinePlots(this.#timelines, recordings), ...errorPlots(metrics, byDistance), ...fitted.plots],
    };
  }

  #reasonIfEmpty(metric: MetricName): string {
    const { needs, whenEmpty } = METRICS[metric];
    if (needs === "velocity" && !this.#hasVelocities) return "the truth is too sparse";
    const hasOnlyPositions = metric === "headOrientation" ? "headPosition" : "headPositionBetweenSees";
    if (needs === "orientation" && this.scores.metrics[hasOnlyPositions].errors.length > 0)
      return "the truth has no orientation";
    return whenEmpty;
  }
}
