import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { printable } from "../../../core/errors/printable.js";
import { METRICS, SHOWN_AS } from "../scoring/metrics.js";
import type { MetricName, Plot, Report, WorstMoment } from "../report.js";
import { SCRIPT, STYLE } from "./page-assets.js";
import {
  consistencyTable,
  count,
  distanceTable,
  errorFigure,
  errorsTable,
  fitsTable,
  recordingsTable,
  sharesTable,
  type Table,
  worstTable,
} from "./tables.js";

/** How every report starts, by which one can be told from any other file. */
export const PAGE_START = '<!doctype html>\n<html lang="en" data-generator="pitchsight evaluate">';

/** The cards at the top, with the cycles that their figures cover. */
const HEADLINES = new Map<MetricName, string>([
  ["headPosition", "On each image"],
  ["headOrientation", "On each image"],
  ["ballPosition", "While in view"],
  ["playerPosition", "While in view"],
]);
const VERDICT_STYLES = new Map([
  ["honest", "good"],
  ["standard", "good"],
  ["cautious", "warn"],
  ["heavy tails", "warn"],
  ["overconfident", "bad"],
  ["differs", "bad"],
]);

const escape = (text: string): string => printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const uPlotFile = (name: string): string =>
  readFileSync(createRequire(import.meta.url).resolve(`uplot/dist/${name}`), "utf8");

/**
 * The report as one HTML page with plots. It loads nothing, so it works offline and as an attachment.
 *
 * @category Reports
 */
export function renderHtmlReport(report: Report): string {
  const script = `${uPlotFile("uPlot.iife.min.js")}\n${SCRIPT}`;
  const hash = createHash("sha256").update(script).digest("base64");
  const plots = (section: Plot["section"]): string => plotsHtml(report.plots, section);
  const scored = report.recordings.reduce((sum, recording) => sum + recording.withTruth, 0).toLocaleString("en-US");
  const fits = fitsTable(report);
  const { length } = report.recordings;
  return `${PAGE_START}
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Accuracy report</title>
<style>${uPlotFile("uPlot.min.css")}${STYLE}</style>
</head>
<body><main>
<h1>Accuracy report</h1>
<p>${scored} messages of ${length} recording${length === 1 ? "" : "s"}, scored against the truth by pitchsight.</p>
<div class="cards">${[...HEADLINES.keys()].map((name) => cardHtml(report, name)).join("")}</div>
${report.notes.map((note) => `<p class="note">${escape(note)}</p>`).join("\n")}
${sectionHtml(recordingsTable(report))}
${sectionHtml(sharesTable(report))}
<section><h2>Error over time</h2>
<p>Every cycle counts: each point is the largest error in its stretch of time. A gap means no estimate or no truth.
Server time is the seconds since the server started, not the match clock. Drag to zoom in, and double-click to zoom out.</p>
${plots("time")}</section>
${sectionHtml(errorsTable(report), plots("spread"))}
${sectionHtml(distanceTable(report), plots("distance"))}
${sectionHtml(consistencyTable(report))}
${fits ? sectionHtml(fits, plots("fits")) : ""}
${sectionHtml(worstTable(report, 3))}
</main>
<script>${script}</script>
</body>
</html>
`;
}

function cardHtml({ metrics, everyCycle }: Report, name: MetricName): string {
  const { unit, stated, missing, n } = metrics[name];
  if (n === 0) return "";
  const shown = SHOWN_AS[unit].unit;
  const worstOf: Partial<Record<MetricName, WorstMoment[]>> = everyCycle.worst;
  const largest = worstOf[name]?.[0]?.error;
  const lines = [
    `<h3>${METRICS[name].label}</h3><p>${HEADLINES.get(name)}</p>`,
    stated && `<strong>${errorFigure(stated.median, unit)}</strong> ${shown} median`,
    stated && `<p>95 % ${missing > 0 ? "of those stated " : ""}within ${errorFigure(stated.p95, unit)} ${shown}</p>`,
    missing > 0 && `<p><span class="bad">No estimate in ${count(missing)} of ${count(n)}</span></p>`,
    largest !== undefined &&
      `<p class="worst">Worst in any cycle, seen or not: ${errorFigure(largest, unit)} ${shown}</p>`,
  ];
  return `<div class="card">${lines.filter(Boolean).join("\n")}</div>`;
}

function plotsHtml(plots: readonly Plot[], section: Plot["section"]): string {
  const figures = plots
    .filter((plot) => plot.section === section)
    .map(
      (plot) =>
        `<figure data-plot="${escape(JSON.stringify(plot))}"><figcaption>${escape(plot.title)}</figcaption></figure>`,
    );
  return figures.length > 0 ? `<div class="plots ${section}">${figures.join("\n")}</div>` : "";
}

function sectionHtml({ title, headings, rows, footer, terms = {} }: Table, plots = ""): string {
  const align = (k: number): string =>
    headings[k]!.startsWith(">")
      ? ' class="number"'
      : ["Where", "Cause"].includes(headings[k]!)
        ? ' class="prose"'
        : "";
  const cellHtml = (cell: string, k: number, row: readonly string[]): string => {
    const verdict = headings[k] === "Verdict" && VERDICT_STYLES.get(cell);
    const span = k === row.length - 1 && row.length < headings.length ? ` colspan="${headings.length - k}"` : "";
    return `<td${span || align(k)}>${verdict ? `<span class="${verdict}">${cell}</span>` : escape(cell)}</td>`;
  };
  const head = headings.map((heading, k) => `<th${align(k)}>${heading.replace(">", "")}</th>`).join("");
  // A row and those that continue it are one body, which a printer keeps on one page.
  const body = rows
    .map((row, k) => `${k > 0 && row[0] ? "</tbody><tbody>" : ""}<tr>${row.map(cellHtml).join("")}</tr>`)
    .join("\n");
  const table =
    rows.length > 0
      ? `<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
      : "";
  const meanings = Object.entries(terms).map(([term, meaning]) => `<dt>${term}</dt><dd>${escape(meaning)}</dd>`);
  const glossary = rows.length > 0 && meanings.length > 0 ? `<dl>${meanings.join("")}</dl>` : "";
  return `<section><h2>${title}</h2>${table}${footer ? `<p>${escape(footer)}</p>` : ""}${glossary}${plots}</section>`;
}
