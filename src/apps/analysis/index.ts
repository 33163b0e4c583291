/**
 * Put a number on an estimator: score it against the truth of a recording, and fit the server's noise and drag.
 * Values are in metres, seconds and degrees. It loads mathjs, which takes most of a second.
 *
 * @module pitchsight/analysis
 */
export type { Estimate, Estimator } from "../../agent/estimator/estimate.js";
export { evaluate, type EvaluateOptions, type RecordingToScore } from "./evaluate.js";
export { renderHtmlReport } from "./output/html-report.js";
export { formatReport } from "./output/text-report.js";
export type {
  ConsistencyCheck,
  ConsistencyName,
  DistanceBand,
  EveryCycle,
  FitName,
  FittedValue,
  MetricName,
  MetricSummary,
  Plot,
  Report,
  ScoredRecording,
  Share,
  ShareName,
  WorstMoment,
} from "./report.js";
