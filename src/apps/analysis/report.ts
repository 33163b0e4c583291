import type { Triple } from "../../core/geometry/vector.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";

/**
 * What {@link evaluate} scores.
 *
 * @category Reports
 */
export type MetricName =
  | "headPosition"
  | "headOrientation"
  | "headPositionBetweenSees"
  | "headOrientationBetweenSees"
  | "ballPosition"
  | "ballHeight"
  | "ballJustLost"
  | "ballVelocityMoving"
  | "ballVelocityResting"
  | "ballInOneSecond"
  | "playerPosition";

/**
 * The errors of one metric, in its `unit`. With no scored frame the statistics are left out and `reason` says why.
 *
 * @category Reports
 */
export interface MetricSummary {
  unit: "m" | "deg" | "m/s";
  /** The errors scored. */
  n: number;
  /** How many of them had no estimate. Each counts as 10 m, 10 m/s or 180°. */
  missing: number;
  mean?: number;
  /** Like `p95` and `p99`, the smallest error at or below which that share of them lies. */
  median?: number;
  p95?: number;
  p99?: number;
  max?: number;
  /** Of the estimates that are not missing. Left out if all are. */
  stated?: { median: number; p95: number };
  /** Up to five distinct episodes, worst first. */
  worst: WorstMoment[];
  reason?: string;
}

/**
 * The peak of an episode: a stretch of time in which an error stays above half of that peak, but for gaps of under a
 * second. Episodes of one match that begin or peak within a second are listed once, whoever had them.
 *
 * @category Reports
 */
export interface WorstMoment {
  /** In the metric's unit. `undefined` if there was no estimate. */
  error?: number;
  /** The recording's path. */
  recording: string;
  /** The message's `now`, in seconds. */
  time: number;
  /** In seconds. */
  gameTime?: number;
  /** For `playerPosition`, such as `left-7`. */
  player?: string;
  /** What the truth and the percepts show to have led to it, such as `teleported 1.2 s before, out of view for 3.0 s`. */
  cause: string;
}

/**
 * How often a position is good or misleading, along the ground. `Within`: it is that near the truth, and an unknown one
 * is a miss. `False`: of the positions stated with a sigma, those off by over 4 sigma and also by over 0.1 m (self),
 * 0.3 m (ball) or 0.5 m (player).
 *
 * @category Reports
 */
export type ShareName =
  | "selfWithin2cm"
  | "ballWithin10cm"
  | "ballWithin50cm"
  | "teammatesWithin25cm"
  | "opponentsWithin25cm"
  | "selfFalse"
  | "ballFalse"
  | "playerFalse";

/**
 * `count` of `n` positions.
 *
 * @category Reports
 */
export interface Share {
  /** 0 to 100. Left out if `n` is 0. */
  percent?: number;
  count: number;
  n: number;
}

/**
 * What the agents believed in every cycle that has truth: in view or not, and teleports included.
 *
 * @category Reports
 */
export interface EveryCycle {
  /** Without each recording's first 50 cycles. */
  shares: Record<ShareName, Share>;
  /** The largest errors of stated positions in those same cycles, in metres. Up to five distinct episodes. */
  worst: Record<"headPosition" | "ballPosition" | "playerPosition", WorstMoment[]>;
  /** The same for the first 50 cycles. */
  worstAtStart: EveryCycle["worst"];
}

/**
 * The errors of objects whose true distance from the camera is in one range. All in metres.
 *
 * @category Reports
 */
export interface DistanceBand {
  from: number;
  to: number;
  n: number;
  median: number;
  p95: number;
}

/**
 * The estimates whose stated uncertainty is checked.
 *
 * @category Reports
 */
export type ConsistencyName =
  "headX" | "headY" | "headZ" | "headPosition" | "headOrientation" | "ballPosition" | "ballVelocity" | "playerPosition";

/**
 * Whether a stated sigma or covariance describes the real errors.
 *
 * @category Reports
 */
export interface ConsistencyCheck {
  n: number;
  /** The share of errors in the region that should hold 0.683 of them. */
  withinOneSigma: number;
  /** The share in the region that should hold 0.954. */
  withinTwoSigma: number;
  /** The typical real error over the stated one. 1 is honest, and more is overconfident. */
  errorRatio: number;
  /** `heavy tails`: right as a rule, but large errors are too common. The last two are no verdict. */
  verdict: "honest" | "overconfident" | "cautious" | "heavy tails" | "too few frames" | "truth too coarse";
}

/**
 * SimSpark's settings that are fitted.
 *
 * @category Reports
 */
export type FitName = "distanceNoise" | "horizontalNoise" | "verticalNoise" | "flightDrag" | "rollingDrag";

/**
 * A least-squares estimate of one of the server's settings. With too little data there is a `reason` and no `value`.
 *
 * @category Reports
 */
export interface FittedValue {
  /** Of `value`, `standardError` and `standard`. The distance noise is a percentage of the distance. */
  unit: "%" | "deg" | "1/s";
  /** Sightings of landmarks, or steps of the ball. */
  n: number;
  value?: number;
  standardError?: number;
  /** On a server with default settings. */
  standard: number;
  /** Whether `value` is further from `standard` than both 5 % and three standard errors. */
  differs?: boolean;
  reason?: string;
}

/**
 * One recording of a report.
 *
 * @category Reports
 */
export interface ScoredRecording {
  /** Its path. */
  recording: string;
  /** The truth file's path. */
  truth: string;
  /** `built-in world model`, `estimator function`, `estimate lines` or a file's path. */
  estimates: string;
  /** Whose messages it holds. */
  server?: ServerName;
  teamName: string;
  side: Side;
  unum: number;
  /** Estimates made elsewhere do not need it. */
  robotType?: RobotType;
  messages: number;
  /** The messages that have truth. `everyCycle` covers them. */
  withTruth: number;
  /** Those less the first second and the blind moments after a teleport. `metrics` covers them. */
  scored: number;
  /** The fitted shift of all that this robot sees, in metres in the camera frame. */
  cameraOffset?: Triple;
}

/**
 * The numbers behind one plot of the HTML report. The axis labels give their units.
 *
 * @category Reports
 */
export interface Plot {
  section: "time" | "spread" | "distance" | "fits";
  title: string;
  xLabel: string;
  yLabel: string;
  logY?: boolean;
  /** The lowest and highest value that the y axis must show, where plots share that axis. */
  yRange?: [number, number];
  /** Ascending. */
  x: number[];
  series: { label: string; style: "line" | "marked" | "dashed" | "dots" | "bars"; y: (number | null)[] }[];
}

/**
 * How well an estimator did, pooled over recordings. It is plain JSON.
 *
 * @category Reports
 */
export interface Report {
  recordings: ScoredRecording[];
  everyCycle: EveryCycle;
  /** The precision of what is in view, once a pose can be known. */
  metrics: Record<MetricName, MetricSummary>;
  /** Listed players, summed over images, that do not exist, are listed twice or are the agent itself. */
  ghostPlayers: number;
  byDistance: Record<"ballPosition" | "playerPosition", DistanceBand[]>;
  /** Only the estimates that state an uncertainty. */
  consistency: Partial<Record<ConsistencyName, ConsistencyCheck>>;
  /** From the SimSpark recordings. Without one, each has a `reason` and no `value`. */
  fits: Record<FitName, FittedValue>;
  /** What a reader must know: the truth's limits, what was inferred, and files that are cut off. */
  notes: string[];
  plots: Plot[];
}
