import { basename } from "node:path";
import { CHECKS } from "../scoring/consistency.js";
import { METRIC_NAMES, METRICS, SHOWN_AS } from "../scoring/metrics.js";
import type { ConsistencyName, DistanceBand, FitName, MetricSummary, Report } from "../report.js";
import { FIT_LABELS } from "../fits/fit-plots.js";

/** One table of a report as plain text, for the terminal and the page alike. */
export interface Table {
  readonly title: string;
  /** A heading that starts with `>` is over a column of numbers. */
  readonly headings: readonly string[];
  /** The last cell of a short row spans the rest of it. */
  readonly rows: readonly (readonly string[])[];
  readonly footer?: string;
}

const count = (value: number): string => value.toLocaleString("en-US");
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

/** The file's name, or its path if another recording has the same name. */
function nameOf(path: string, { recordings }: Report): string {
  const isShared = recordings.some(({ recording }) => recording !== path && basename(recording) === basename(path));
  return isShared ? path : basename(path);
}

export function recordingsTable(report: Report): Table {
  const all = (key: "truth" | "estimates"): string => [...new Set(report.recordings.map((one) => one[key]))].join(", ");
  return {
    title: "Recordings",
    headings: ["File", "Team", "Player", ">Type", ">Messages", ">Scored"],
    rows: report.recordings.map(({ recording, teamName, side, unum, robotType, messages, scored }) => [
      nameOf(recording, report),
      teamName,
      `${side} ${unum}`,
      `${robotType ?? "-"}`,
      count(messages),
      count(scored),
    ]),
    footer: `Estimates: ${all("estimates")}. Truth: ${all("truth")}.`,
  };
}

export function errorsTable({ metrics, ghostPlayers }: Report): Table {
  const hasMissing = METRIC_NAMES.some((name) => metrics[name].missing > 0);
  return {
    title: "Errors",
    headings: ["Estimate", "Unit", ">Mean", ">Median", ">p95", ">p99", ">Max", ">Count", ">Missing"],
    rows: METRIC_NAMES.map((name) => {
      const { unit, n, missing, mean, median, p95, p99, max, reason } = metrics[name];
      if (reason) return [METRICS[name].label, `not scored: ${reason}`];
      const figures = [mean, median, p95, p99, max].map((error) => errorFigure(error!, unit));
      return [METRICS[name].label, SHOWN_AS[unit].unit, ...figures, count(n), count(missing)];
    }),
    footer: `Ghost players (unreal, doubled or the agent itself): ${count(ghostPlayers)}.${hasMissing ? " A missing estimate counts as 10 m, 10 m/s or 180°." : ""}`,
  };
}

export function distanceTable({ byDistance: { ballPosition, playerPosition } }: Report): Table {
  const ranges = new Map([...ballPosition, ...playerPosition].map(({ from, to }) => [from, to]));
  const cells = (bands: DistanceBand[], from: number): string[] => {
    const band = bands.find((other) => other.from === from);
    return band ? [errorFigure(band.median, "m"), errorFigure(band.p95, "m"), count(band.n)] : ["-", "-", "0"];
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
  };
}

/** The `each` worst moments of every metric. */
export function worstTable(report: Report, each: number): Table {
  return {
    title: "Worst moments",
    headings: ["Estimate", ">Error", ">Time", ">Game time", "Where"],
    rows: METRIC_NAMES.flatMap((name) => {
      const { unit, worst } = report.metrics[name];
      return worst
        .slice(0, each)
        .map(({ error, time, gameTime, recording, player }, rank) => [
          rank === 0 ? METRICS[name].label : "",
          error === undefined ? "missing" : `${errorFigure(error, unit)} ${SHOWN_AS[unit].unit}`,
          time.toFixed(2),
          gameTime?.toFixed(2) ?? "-",
          nameOf(recording, report) + (player ? `, seeing ${player}` : ""),
        ]);
    }),
  };
}

export function fitsTable({ fits }: Report): Table {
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
  };
}
