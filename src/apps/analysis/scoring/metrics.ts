import type { MetricName, MetricSummary } from "../report.js";

interface Metric {
  readonly label: string;
  readonly unit: MetricSummary["unit"];
  /** What the truth must give, beyond positions. */
  readonly needs?: "orientation" | "velocity";
  /** Why nothing was scored, if the truth is not the cause. */
  readonly whenEmpty: string;
}

const NO_IMAGE = "no image has truth";
const ONLY_IMAGES = "no message between images has truth";
const NO_BALL = "no scored image shows the ball";

/** The metrics, in the order of a report. */
export const METRICS: Readonly<Record<MetricName, Metric>> = {
  headPosition: { label: "Head position", unit: "m", whenEmpty: NO_IMAGE },
  headOrientation: { label: "Head orientation", unit: "deg", needs: "orientation", whenEmpty: NO_IMAGE },
  headPositionBetweenSees: { label: "Head position between images", unit: "m", whenEmpty: ONLY_IMAGES },
  headOrientationBetweenSees: {
    label: "Head orientation between images",
    unit: "deg",
    needs: "orientation",
    whenEmpty: ONLY_IMAGES,
  },
  ballPosition: { label: "Ball position", unit: "m", whenEmpty: NO_BALL },
  ballHeight: { label: "Ball height", unit: "m", whenEmpty: NO_BALL },
  ballJustLost: {
    label: "Ball just out of view",
    unit: "m",
    needs: "velocity",
    whenEmpty: "no untouched ball left the view",
  },
  ballVelocityMoving: {
    label: "Ball velocity, moving",
    unit: "m/s",
    needs: "velocity",
    whenEmpty: "no moving ball was seen",
  },
  ballVelocityResting: {
    label: "Ball velocity, resting",
    unit: "m/s",
    needs: "velocity",
    whenEmpty: "no resting ball was seen",
  },
  ballInOneSecond: {
    label: "Ball in one second",
    unit: "m",
    needs: "velocity",
    whenEmpty: "no ball above 1 m/s ran free for a second",
  },
  playerPosition: { label: "Player position", unit: "m", whenEmpty: "no scored image shows another player's head" },
};

/** The keys of {@link METRICS}. */
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

/** The error of an absent estimate, so that leaving one out never pays. */
export const MISSING_ERROR = { m: 10, deg: 180, "m/s": 10 } as const;

/** Whether a percentile or a maximum is that charge, and so no error that anybody measured. */
export const isMissing = (error: number, unit: MetricSummary["unit"]): boolean => error === MISSING_ERROR[unit];

/** The unit that each is shown in, and the factor to it. */
export const SHOWN_AS = {
  m: { unit: "mm", factor: 1000 },
  deg: { unit: "deg", factor: 1 },
  "m/s": { unit: "mm/s", factor: 1000 },
} as const;
