import { printable } from "../../../core/errors/printable.js";
import type { Report } from "../report.js";
import {
  consistencyTable,
  distanceTable,
  errorsTable,
  fitsTable,
  recordingsTable,
  sharesTable,
  type Table,
  worstTable,
} from "./tables.js";

/** Sentences are broken into lines of up to 96 characters. */
const LINE = /\S.{0,95}(?=\s|$)|\S+/g;

/**
 * The report as the tables that `pitchsight evaluate` prints. Control characters in names are escaped.
 *
 * @category Reports
 */
export function formatReport(report: Report): string {
  const tables = [
    recordingsTable(report),
    sharesTable(report),
    errorsTable(report),
    distanceTable(report),
    consistencyTable(report),
    worstTable(report, 1),
    fitsTable(report),
  ].flatMap((table) => (table ? formatTable(table) : []));
  if (report.notes.length > 0) tables.push(["Notes", ...report.notes.flatMap(wrap)].join("\n"));
  return tables.join("\n\n");
}

function wrap(text: string): string[] {
  return (printable(text).match(LINE) ?? []).map((line) => `  ${line}`);
}

function formatTable({ title, headings, rows, footer = "" }: Table): string {
  const cells = [headings.map((heading) => heading.replace(">", "")), ...rows.map((row) => row.map(printable))];
  const spans = (row: string[], k: number): boolean => k === row.length - 1 && row.length < headings.length;
  const widths = headings.map((_, k) => Math.max(...cells.map((row) => (spans(row, k) ? 0 : (row[k]?.length ?? 0)))));
  const pad = (cell: string, k: number): string =>
    headings[k]!.startsWith(">") ? cell.padStart(widths[k]!) : cell.padEnd(widths[k]!);
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const lines = rows.length > 0 ? cells.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()) : [];
  return [title, ...lines, ...wrap(footer)].join("\n");
}
