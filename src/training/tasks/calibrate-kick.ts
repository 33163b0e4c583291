import { clamp } from "../../core/geometry/angles.js";
import { solveWhitened, whitenNormalEquations } from "../../core/geometry/matrix.js";
import type { StrikeParameters } from "../../motion/kick/parameters.js";
import { correctionOf, type Placing } from "../../motion/kick/strength.js";
import type { MotionOptions } from "../../motion/motion.js";
import { uniformRandom } from "../random.js";
import type { TrainingSession } from "../session.js";
import { median } from "../statistics.js";
import { tryStrike } from "./strike.js";

/** One kick, mirrored if need be: the degrees by which it was aimed to the right, and by which it went to the left. */
type Hit = Placing & Readonly<Record<"correction" | "leftward", number>>;

/** From full strength down, until a kick is shorter than so many metres. */
const STRENGTHS = [1, 0.9, 0.78, 0.62, 0.47, 0.35, 0.25, 0.17, 0.1];
const SHORT_ENOUGH = 3;
/** Degrees by which the kicks of one strength are aimed off, to show what a correction does. */
const DITHER = { full: [0, 2, -2, 0, 2, -2, 0, 2, -2, 0, 0], weaker: [0, 2, -2, 0, 0] };
/** Degrees from the median beyond which a kick was a mishit. */
const MISHIT = 12;
/** By term of the fit: an offset so large counts as one more kick that did not drift, which tames it. */
const RIDGE = { always: 0.01, ahead: 0.03, aside: 0.02, degrees: 4, weak: 0.1, correction: 2 };
/** The degrees that a degree of correction is believed to be worth. */
const GAIN = { least: 0.7, most: 2.5 };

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
    for (const dither of strength === 1 ? DITHER.full : DITHER.weaker) {
      const drift = { ...strike.drift, always: strike.drift.always + dither };
      const tried = { ...strike, drift, distances: [{ strength, metres: 1 }] };
      const { metres, degrees, placing } = await tryStrike(
        session,
        { ...motion, kick: { ...kick, strike: tried } },
        random,
      );
      if (!placing) continue;
      const leftward = placing.foot === "left" ? -degrees : degrees;
      kicks.push({ ...placing, metres, leftward, correction: correctionOf(tried, placing) });
    }
    if (kicks.length === 0) break;
    const typical = median(kicks.map(({ leftward }) => leftward));
    hits.push(...kicks.filter(({ leftward }) => Math.abs(leftward - typical) < MISHIT));
    const metres = rounded(median(kicks.map((each) => each.metres)));
    if (metres > 0 && metres < (distances[0]?.metres ?? Infinity)) distances.unshift({ strength, metres });
    if (metres < SHORT_ENOUGH) break;
  }
  if (distances.length === 0) return motion;
  return { ...motion, kick: { ...kick, strike: { ...strike, distances, drift: fitDrift(hits) } } };
}

/** Ridge regression of the direction. A correction also twists the stance, so what it is worth is fitted too. */
function fitDrift(hits: readonly Hit[]): StrikeParameters["drift"] {
  const units = Object.values(RIDGE);
  const rows = hits.map(({ ahead, aside, degrees, strength, correction, leftward }) => [
    ...[1, ahead, aside, degrees, 1 - strength, correction].map((term, k) => term / units[k]!),
    leftward + correction,
  ]);
  const sum = (i: number, j: number): number => rows.reduce((total, row) => total + row[i]! * row[j]!, +(i === j));
  const system = Float64Array.from(units.flatMap((_, i) => [...units, 0].map((_, j) => sum(i, j))));
  whitenNormalEquations(system, units.length);
  const terms = solveWhitened(system, units.length).map((term, k) => term / units[k]!);
  const gain = clamp(1 - terms.at(-1)!, GAIN.least, GAIN.most);
  const term = (k: number): number => rounded(terms[k]! / gain);
  return { always: term(0), ahead: term(1), aside: term(2), degrees: term(3), weak: term(4) };
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
