import { clamp } from "../../core/geometry/angles.js";
import { solveWhitened, whitenNormalEquations } from "../../core/geometry/matrix.js";
import type { StrikeParameters } from "../../motion/kick/parameters.js";
import { degreesAt, type Placing } from "../../motion/kick/strength.js";
import type { MotionOptions } from "../../motion/motion.js";
import { uniformRandom } from "../random.js";
import type { TrainingSession } from "../session.js";
import { median } from "../statistics.js";
import { tryStrike } from "./strike.js";

/** One kick, mirrored if need be: the degrees by which it was aimed off to the right, and by which it went left. */
type Hit = Placing & Readonly<Record<"dither" | "leftward", number>>;

type Calibration = Pick<StrikeParameters, "distances" | "drift">;

/** From full strength down, until a kick is shorter than so many metres. */
const STRENGTHS = [1, 0.9, 0.8, 0.7, 0.58, 0.46, 0.35, 0.25, 0.17, 0.1];
const SHORT_ENOUGH = 3;
const KICKS = { full: 39, weaker: 15 };
/** Degrees by which the kicks are aimed off in turn, to show what a correction does. */
const DITHER = [0, 2, -2];
/** Degrees from the median beyond which a kick was a mishit. */
const MISHIT = 8;
/** By term of the fit: an offset so large counts as one more kick that did not drift, which tames it. */
const RIDGE = { always: 0.01, ahead: 0.05, aside: 0.05, degrees: 8, weak: 0.5, dither: 0.1 };
/** The degrees that a degree of correction is taken to be worth. Too few would overshoot. */
const GAIN = { least: 1.4, most: 2.5 };

/** Kicks at several strengths, and fits the strike's `distances` and `drift` to what came of it. */
export async function calibrateKick(session: TrainingSession, motion: MotionOptions): Promise<MotionOptions> {
  const { kick } = motion;
  const strike = kick?.strike;
  if (!strike) return motion;
  const distances: StrikeParameters["distances"][number][] = [];
  const hits: Hit[] = [];
  for (const [level, strength] of STRENGTHS.entries()) {
    const random = uniformRandom(0, level);
    const kicks: (Hit & { metres: number })[] = [];
    for (let count = 0; count < (strength === 1 ? KICKS.full : KICKS.weaker); count++) {
      const dither = DITHER[count % DITHER.length]!;
      const drift = { ...strike.drift, always: strike.drift.always + dither };
      const options = { ...motion, kick: { ...kick, strike: { ...strike, drift } } };
      const { metres, degrees, placing } = await tryStrike(session, options, random, { strength });
      if (placing) kicks.push({ ...placing, metres, dither, leftward: placing.foot === "left" ? -degrees : degrees });
    }
    if (kicks.length === 0) break;
    const typical = median(kicks.map(({ leftward }) => leftward));
    hits.push(...kicks.filter(({ leftward }) => Math.abs(leftward - typical) < MISHIT));
    const metres = rounded(median(kicks.map((each) => each.metres)));
    if (metres > 0 && metres < (distances[0]?.metres ?? Infinity)) {
      distances.unshift({ strength, metres, degrees: degreesAt(strike, strength) });
    }
    if (metres < SHORT_ENOUGH) break;
  }
  if (distances.length === 0) return motion;
  return { ...motion, kick: { ...kick, strike: { ...strike, ...refitted({ distances, drift: strike.drift }, hits) } } };
}

/** Ridge regression of the misses that `drift` left. A correction also twists the stance, so its worth is fitted too. */
function refitted({ distances, drift }: Calibration, hits: readonly Hit[]): Calibration {
  const units = Object.values(RIDGE);
  const rows = hits.map(({ ahead, aside, degrees, strength, dither, leftward }) => [
    ...[1, ahead, aside, degrees, 1 - strength, dither].map((term, k) => term / units[k]!),
    leftward,
  ]);
  // Weak kicks scatter more, so they count less.
  const sum = (i: number, j: number): number =>
    rows.reduce((total, row, k) => total + hits[k]!.strength ** 4 * row[i]! * row[j]!, +(i === j));
  const system = Float64Array.from(units.flatMap((_, i) => [...units, 0].map((_, j) => sum(i, j))));
  whitenNormalEquations(system, units.length);
  const terms = solveWhitened(system, units.length).map((term, k) => term / units[k]!);
  const gain = clamp(-terms.at(-1)!, GAIN.least, GAIN.most);
  const term = (name: keyof typeof drift): number =>
    rounded(drift[name] + terms[Object.keys(RIDGE).indexOf(name)]! / gain);
  const residuals = rows.map((row) => terms.reduce((rest, each, k) => rest - each * units[k]! * row[k]!, row.at(-1)!));
  return {
    drift: {
      always: term("always"),
      ahead: term("ahead"),
      aside: term("aside"),
      degrees: term("degrees"),
      weak: term("weak"),
    },
    distances: distances.map((point) => {
      const own = residuals.filter((_, k) => hits[k]!.strength === point.strength);
      return { ...point, degrees: rounded(point.degrees! + (own.length > 0 ? median(own) / gain : 0)) };
    }),
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
