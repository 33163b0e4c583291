import { printable } from "../../core/errors/printable.js";
import type { GameResult } from "./result.js";
import { type Fixture, LETTERS, type Pair, type TeamIndex } from "./settings.js";

/** What `--json` prints. */
export interface Summary extends Fixture {
  readonly games: readonly GameResult[];
  readonly wins: Pair<number>;
  readonly draws: number;
  /** Team A's goals less team B's, in a game, with the 95 % interval. One game has none: its ends are infinite, or in JSON `null`. */
  readonly goalDifference: { readonly mean: number; readonly low: number; readonly high: number };
  /** `null` if the interval holds 0. */
  readonly better: "A" | "B" | null;
}

/** Needs one game or more. */
export function summarize(fixture: Fixture, games: readonly GameResult[]): Summary {
  const differences = games.map(({ goals: [a, b] }) => a - b);
  const count = (sign: number): number => differences.filter((difference) => Math.sign(difference) === sign).length;
  const n = games.length;
  const mean = sum(differences) / n;
  // Equal results show no spread, but a few of them prove none. 1 / n is that of one game that differs by one goal.
  const variance = Math.max(sum(differences.map((difference) => (difference - mean) ** 2)) / (n - 1), 1 / n);
  const margin = n > 1 ? studentQuantile(n - 1) * Math.sqrt(variance / n) : Infinity;
  const goalDifference = { mean, low: mean - margin, high: mean + margin };
  const better = mean > margin ? "A" : mean < -margin ? "B" : null;
  return { ...fixture, games, wins: [count(1), count(-1)], draws: count(0), goalDifference, better };
}

/** The 97.5 % quantile of Student's t, to 0.001. From 5 degrees of freedom on by the Cornish-Fisher expansion. */
function studentQuantile(freedom: number): number {
  const series = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534];
  return [12.7062, 4.3027, 3.1824, 2.7764][freedom - 1] ?? sum(series.map((term, k) => term / freedom ** k));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** For a terminal. */
export function describe({ teams, engine, games, wins, draws, goalDifference, better }: Summary): string {
  const mean = (figure: (game: GameResult) => number, digits = 1): string =>
    (sum(games.map(figure)) / games.length).toFixed(digits);
  const lineOf = (team: TeamIndex): string => {
    const types = [...new Set(games.flatMap(({ fouls }) => Object.keys(fouls[team])))].sort();
    const fouls = types.map((type) => `${mean(({ fouls }) => fouls[team][type] ?? 0)} ${type}`).join(", ");
    const figures = (["goals", "shots", "falls"] as const).map((name) => `${name} ${mean((game) => game[name][team])}`);
    const territory = mean(({ territory }) => 100 * territory[team], 0);
    return `  ${LETTERS[team]} (${teams[team].path}): territory ${territory} %, ${figures.join(", ")}, fouls ${fouls || 0}`;
  };
  const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(2)}`;
  const { low, high } = goalDifference;
  const interval = games.length > 1 ? `95 % interval ${signed(low)} to ${signed(high)}` : "one game gives no interval";
  const troubled = games.filter(({ problems }) => problems.length > 0).map(({ seed }) => seed);
  return [
    `Games: ${games.length}. A wins ${wins[0]}, B wins ${wins[1]}, draws ${draws}. Per game:`,
    lineOf(0),
    lineOf(1),
    engine === "installed" &&
      "The installed server hides some fouls: it does not report the removal of a misplaced player.",
    troubled.length > 0 && `Players crashed, were missing or were late in the games with seed ${troubled.join(", ")}.`,
    `Mean goal difference, A less B: ${signed(goalDifference.mean)} (${interval}).`,
    better ? `Team ${better} is better.` : "These games cannot tell the teams apart.",
  ]
    .flatMap((line) => (line ? [printable(line)] : []))
    .join("\n");
}
