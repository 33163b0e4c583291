import { mean, median } from "mathjs";
import type { Vector3D } from "../../../core/geometry/vector.js";
import { GRAVITY } from "../../../core/soccer/physics.js";
import { DIALECTS } from "../../../servers/index.js";
import type { FittedValue } from "../report.js";
import { alongGround, stepVelocity } from "../truth/true-ball.js";
import type { TruthTrack } from "../truth/truth-track.js";
import { leastSquares, withResult } from "./least-squares.js";

/** The two ways in which a free ball slows down. */
export type Phase = "flightDrag" | "rollingDrag";

/** The ground speeds of a ball that nothing touches, in m/s, `spacing` seconds apart. */
export interface FreeRun {
  readonly spacing: number;
  readonly speeds: readonly number[];
}

/** Below this many m/s the truth's rounding hides the decay. */
const SLOWEST = 0.3;
/** A rolling ball rises or sinks slower than this many m/s. */
const LEVEL = 0.02;
/** A step that departs from the usual decay by more than this share of the speed is a touch, or a skid after one. */
const DISTURBED = 0.02;
const SHORTEST_RUN_STEPS = 4;
const FEWEST_SECONDS = 0.5;

function phaseOf(before: Vector3D, after: Vector3D, spacing: number): Phase | undefined {
  if (Math.abs(before.z) < LEVEL && Math.abs(after.z) < LEVEL) return "rollingDrag";
  return after.z - before.z < -0.5 * GRAVITY * spacing ? "flightDrag" : undefined;
}

/** The stretches in which the ball flies, or rolls, undisturbed. They are found without assuming any drag. */
export function findFreeRuns(track: TruthTrack, phase: Phase): FreeRun[] {
  const { spacing } = track;
  const steps = track.frames.flatMap((_, index) => {
    const [before, after] = [stepVelocity(track, index), stepVelocity(track, index + 1)];
    if (!before || !after || phaseOf(before, after, spacing) !== phase) return [];
    const step = { index, before: alongGround(before), after: alongGround(after) };
    return Math.min(step.before.r, step.after.r) > SLOWEST ? [step] : [];
  });
  if (steps.length === 0) return [];
  const usuallyKept = median(steps.map(({ before, after }) => after.r / before.r));
  const runs: number[][] = [];
  let lastIndex = NaN;
  for (const { index, before, after } of steps) {
    if (after.distanceTo(before.times(usuallyKept)) > DISTURBED * before.r) continue;
    if (index !== lastIndex + 1) runs.push([]);
    runs.at(-1)!.push(after.r);
    lastIndex = index;
  }
  return runs.filter(({ length }) => length >= SHORTEST_RUN_STEPS).map((speeds) => ({ spacing, speeds }));
}

/** The k of speed = exp(-k t): one slope through the logarithms of all runs, each about its own mean. */
export function fitDrag(runs: readonly FreeRun[], phase: Phase): FittedValue {
  const fit = {
    unit: "1/s",
    n: runs.reduce((sum, { speeds }) => sum + speeds.length, 0),
    standard: DIALECTS.simspark.standard!.ball[phase],
  } as const;
  if (runs.reduce((sum, { speeds, spacing }) => sum + speeds.length * spacing, 0) < FEWEST_SECONDS) {
    const motion = phase === "flightDrag" ? "flying" : "rolling";
    return {
      ...fit,
      reason: `too little data: it needs ${FEWEST_SECONDS} s of a freely ${motion} ball, at 25 Hz or more`,
    };
  }
  const centred = (values: number[]): number[] => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  };
  const { parameters, standardErrors } = leastSquares(
    runs.flatMap(({ speeds, spacing }) => centred(speeds.map((_, k) => -k * spacing)).map((seconds) => [seconds])),
    runs.flatMap(({ speeds }) => centred(speeds.map(Math.log))),
  );
  return withResult(fit, parameters[0]!, standardErrors[0]!);
}
