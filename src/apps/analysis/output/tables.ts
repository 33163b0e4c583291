import { FIT_LABELS } from "../fits/fit-plots.js";
import { NOT_FITTED } from "../fits/simspark-fits.js";
import type {
  ConsistencyName,
  DistanceBand,
  EveryCycle,
  FitName,
  MetricSummary,
  Report,
  ShareName,
} from "../report.js";
import { CHECKS, VERDICTS } from "../scoring/consistency.js";
import { isMissing, METRIC_NAMES, METRICS, SHOWN_AS } from "../scoring/metrics.js";
import { FALSE_SIGMAS, SHARES } from "../scoring/shares.js";
import { distinctNames, nameOf } from "./recording-names.js";

/** One table of a report as plain text, for the terminal and the page alike. */
export interface Table {
  readonly title: string;
  /** A heading that starts with `>` is over a column of numbers. */
  readonly headings: readonly string[];
  /** The last cell of a short row spans the rest of it. A row whose first cell is empty continues the one above. */
  readonly rows: readonly (readonly string[])[];
  readonly footer?: string;
  /** What the table's words mean. Only the page has room for it. */
  readonly terms?: Readonly<Record<string, string>>;
}

export const count = (value: number): string => value.toLocaleString("en-US");
const percent = (share: number): string => `${(100 * share).toFixed(1)} %`;

/** Three significant digits, and never an exponent. */
function figure(value: number): string {
  const rounded = Math.abs(Number(value.toPrecision(3)));
  if (rounded >= 1000) return count(Math.round(value));
  return value.toFixed(rounded === 0 ? 0 : Math.min(4, 2 - Math.floor(Math.log10(rounded))));
}

/** An error in the unit that it is shown in. */
export const errorFigure = (error: number, unit: MetricSummary["unit"]): string =>
  figure(error * SHOWN_AS[unit].factor);

const statistic = (error: number, unit: MetricSummary["unit"]): string =>
  isMissing(error, unit) ? "missing" : errorFigure(error, unit);

export function recordingsTable(report: Report): Table {
  const all = (key: "truth" | "estimates"): string => [...new Set(report.recordings.map((one) => one[key]))].join(", ");
  const names = distinctNames(report.recordings);
  return {
    title: "Recordings",
    headings: ["File", "Team", "Player", ">Type", ">Messages", ">With truth"],
    rows: report.recordings.map(({ teamName, side, unum, robotType, messages, withTruth }, k) => [
      names[k]!,
      teamName,
      `${side} ${unum}`,
      `${robotType ?? "-"}`,
      count(messages),
      count(withTruth),
    ]),
    footer: `Estimates: ${all("estimates")}. Truth: ${all("truth")}.`,
  };
}

export function sharesTable({ everyCycle: { shares } }: Report): Table {
  return {
    title: "Every cycle",
    headings: ["Position of", "Is", ">Share", ">Count", ">Out of"],
    rows: Object.entries(SHARES).map(([name, { label, kind, metres }]) => {
      const share = shares[name as ShareName];
      const test = `${kind === "within" ? "within" : "false by over"} ${100 * metres} cm`;
      if (share.percent !== undefined)
        return [label, test, `${share.percent.toFixed(3)} %`, count(share.count), count(share.n)];
      return [label, test, kind === "within" ? "not scored: the truth has none" : "not scored: none has a sigma"];
    }),
    footer: "In view or not, and teleports included. Only the first 50 cycles of each recording are left out.",
    terms: {
      within: "That near the truth, along the ground. An unknown position is a miss. More is better.",
      false: `Confidently wrong: that far off, and also by over ${FALSE_SIGMAS} times its own stated sigma. Less is better.`,
    },
  };
}

export function errorsTable({ metrics, ghostPlayers, recordings }: Report): Table {
  const leftOut = recordings.reduce((sum, { withTruth, scored }) => sum + withTruth - scored, 0);
  const hasMissing = METRIC_NAMES.some((name) => metrics[name].missing > 0);
  return {
    title: "Errors",
    headings: ["Estimate", "Unit", ">Mean", ">Median", ">p95", ">p99", ">Max", ">Count", ">Missing"],
    rows: METRIC_NAMES.map((name) => {
      const { unit, n, missing, mean, median, p95, p99, max, reason } = metrics[name];
      if (reason) return [METRICS[name].label, `not scored: ${reason}`];
      const figures = [mean, median, p95, p99, max].map((error) => statistic(error!, unit));
      return [METRICS[name].label, SHOWN_AS[unit].unit, ...figures, count(n), count(missing)];
    }),
    footer: `This table leaves out ${count(leftOut)} cycles: the first second, and those from a teleport to the next view of landmarks. The table "Every cycle" includes the latter. Ghost players (unreal, doubled or the agent itself): ${count(ghostPlayers)}.${hasMissing ? " In the mean and the ranks, a missing estimate counts as 10 m, 10 m/s or 180°." : ""}`,
    terms: {
      "p95, p99": "The error that 95 % or 99 % of all errors do not exceed.",
      image: "A message in which the camera reports. The ball and players are scored on the images that show them.",
    },
  };
}

export function distanceTable({ byDistance: { ballPosition, playerPosition } }: Report): Table {
  const ranges = new Map([...ballPosition, ...playerPosition].map(({ from, to }) => [from, to]));
  const cells = (bands: DistanceBand[], from: number): string[] => {
    const band = bands.find((other) => other.from === from);
    return band ? [statistic(band.median, "m"), statistic(band.p95, "m"), count(band.n)] : ["-", "-", "0"];
  };
  return {
    title: "Error against distance (mm)",
    headings: ["Distance", ">Ball median", ">p95", ">Count", ">Player median", ">p95", ">Count"],
    rows: [...ranges]
      .sort(([a], [b]) => a - b)
      .map(([from, to]) => [`${from} to ${to} m`, ...cells(ballPosition, from), ...cells(playerPosition, from)]),
    footer: ranges.size === 0 ? "No scored image shows the ball or a player." : undefined,
  };
}

export function consistencyTable({ consistency }: Report): Table {
  const rows = Object.entries(consistency).map(([name, { n, withinOneSigma, withinTwoSigma, errorRatio, verdict }]) => [
    CHECKS[name as ConsistencyName].label,
    percent(withinOneSigma),
    percent(withinTwoSigma),
    errorRatio.toFixed(2),
    count(n),
    verdict,
  ]);
  return {
    title: "Stated uncertainty",
    headings: ["Estimate", ">Within 1 sigma", ">Within 2 sigma", ">Real / stated", ">Count", "Verdict"],
    rows,
    footer: rows.length > 0 ? "Honest sigmas give 68.3 %, 95.4 % and 1.00." : "The estimates state no uncertainty.",
    terms: {
      sigma: "The standard deviation that an estimate states for its own error.",
      "Real / stated": "The typical real error, divided by the one that the sigmas predict.",
      ...VERDICTS,
    },
  };
}

/** The `each` worst moments of all cycles, and of every metric. */
export function worstTable({ everyCycle, metrics, recordings }: Report, each: number): Table {
  const ofAllCycles = Object.entries(everyCycle.worst).map(([name, worst]) => ({
    label: `${METRICS[name as keyof EveryCycle["worst"]].label} in any cycle`,
    unit: "m" as const,
    worst,
  }));
  const ofMetrics = METRIC_NAMES.map((name) => ({ ...metrics[name], label: METRICS[name].label }));
  const atStart = Object.entries(everyCycle.worstAtStart).flatMap(([name, [worst]]) => {
    const label = METRICS[name as keyof EveryCycle["worst"]].label.toLowerCase();
    return worst ? `${label} ${errorFigure(worst.error!, "m")} mm at ${worst.time.toFixed(2)} s` : [];
  });
  return {
    title: "Worst moments",
    headings: ["Estimate", ">Error", ">Server time", ">Game time", "Where", "Cause"],
    rows: [...ofAllCycles, ...ofMetrics].flatMap(({ label, unit, worst }) =>
      worst
        .slice(0, each)
        .map(({ error, time, gameTime, recording, player, cause }, rank) => [
          rank === 0 ? label : "",
          error === undefined ? "missing" : `${errorFigure(error, unit)} ${SHOWN_AS[unit].unit}`,
          time.toFixed(2),
          gameTime?.toFixed(2) ?? "-",
          nameOf(recording, recordings) + (player ? `, about ${player}` : ""),
          cause,
        ]),
    ),
    footer: `Each row is the peak of a distinct episode, after the first 50 cycles.${atStart.length > 0 ? ` The worst in those: ${atStart.join(", ")}.` : ""}`,
    terms: {
      "Server time": "Seconds since the server started. It always runs. The plots and the inspector use it.",
      "Game time": "Seconds on the match clock, as a monitor shows it. It stands still before a half's kick-off.",
    },
  };
}

/** `undefined` if no recording is of a server whose settings are fitted. */
export function fitsTable({ fits }: Report): Table | undefined {
  if (Object.values(fits).every(({ reason }) => reason === NOT_FITTED)) return undefined;
  return {
    title: "Server settings, fitted",
    headings: ["Setting", "Unit", ">Fitted", ">Std. error", ">Standard", ">Off by", ">Count", "Verdict"],
    rows: Object.entries(fits).map(([name, { unit, n, value, standardError, standard, differs, reason }]) => {
      const label = FIT_LABELS[name as FitName];
      if (value === undefined) return [label, reason!];
      const figures = [
        value.toFixed(4),
        standardError! < 1e-4 ? "< 0.0001" : standardError!.toFixed(4),
        standard.toFixed(4),
      ];
      const offBy = `${value < standard ? "-" : "+"}${percent(Math.abs(value / standard - 1))}`;
      return [label, unit, ...figures, offBy, count(n), differs ? "differs" : "standard"];
    }),
    footer: Object.values(fits).some(({ differs }) => differs)
      ? "This server seems to be set up differently. The built-in world model assumes the standard values."
      : undefined,
    terms: {
      standard: "It agrees with a server that has default settings. These fits do not depend on the estimates.",
      differs: "It is further from the default than both 5 % and three standard errors.",
    },
  };
}
