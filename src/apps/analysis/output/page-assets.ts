/** The report's own styles. */
export const STYLE = `
:root { --ink: #1c2530; --soft: #5b6775; --rule: #e1e6ec; }
* { box-sizing: border-box; }
body { margin: 0; background: #f4f6f8; color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1120px; margin: 0 auto; padding: 32px 20px 48px; }
h1 { margin: 0; font-size: 28px; }
h2 { margin: 0 0 10px; font-size: 18px; }
p { margin: 6px 0 0; color: var(--soft); overflow-wrap: anywhere; }
section, .card { margin-top: 16px; padding: 18px 22px; background: #fff; border: 1px solid var(--rule); border-radius: 10px; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 0 16px; }
.card h3, .card p { margin: 0; font-size: inherit; }
.card .worst { margin-top: 8px; padding-top: 6px; border-top: 1px solid var(--rule); font-size: 13px; }
.card strong { font-size: 30px; font-weight: 600; }
.note { margin-top: 16px; padding: 10px 16px; border-left: 4px solid #d99a00; background: #fff8e3; color: var(--ink); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 12px; text-align: left; white-space: nowrap; vertical-align: top; }
.scroll th { color: var(--soft); font-size: 13px; font-weight: 600; }
.scroll td { border-top: 1px solid var(--rule); }
.scroll tr > :first-child { padding-left: 0; }
.scroll tr + tr td { border-top: 0; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 14px; margin: 10px 0 0; font-size: 13px; }
dt { font-weight: 600; }
dd { margin: 0; color: var(--soft); }
.prose { min-width: 12em; white-space: normal; }
.number { text-align: right; }
td[colspan] { color: var(--soft); font-style: italic; }
.good, .warn, .bad { padding: 2px 9px; border-radius: 10px; font-size: 13px; }
.good { background: #dff3e4; color: #14602e; }
.warn { background: #fff0c7; color: #744f00; }
.bad { background: #fde0dd; color: #9c1c10; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 8px 24px; margin-top: 14px; }
.plots.time { grid-template-columns: 100%; }
.plots.fits { grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr)); }
figure { position: relative; min-width: 0; margin: 0 0 8px; }
figcaption { font-size: 14px; font-weight: 600; overflow-wrap: anywhere; }
.uplot { font-family: inherit; }
.u-legend { font-size: 12px; }
.u-legend th { font-weight: 400; }
.u-legend.u-inline.u-live th::after { content: none; }
.u-legend .u-value { font-weight: 600; }
.u-legend .u-series:first-child { position: absolute; top: 0; right: 0; background: #fff; color: var(--soft); }
figure:not(:hover) .u-series:first-child { display: none; }
.u-legend th, .u-legend td { padding: 2px 3px; }
@media print {
  body { background: #fff; font-size: 12px; }
  main { padding: 0; }
  section { padding: 10px 0; border: 0; }
  h2 { break-after: avoid; }
  .card, figure, tbody, dl { break-inside: avoid; }
  /* Paper cannot scroll, so text wraps. */
  .scroll { overflow: visible; }
  .scroll th, .scroll td { padding: 3px 5px; font-size: 11px; white-space: normal; }
  .scroll td { overflow-wrap: anywhere; }
  .scroll .prose { min-width: 0; }
  .scroll td.number, .scroll td span { white-space: nowrap; }
  /* A plot keeps the size in pixels that it had on screen, so it is scaled to the paper. */
  .uplot, .u-wrap, .uplot canvas { width: 100% !important; height: auto !important; }
  .u-under, .u-over, .u-axis { display: none; }
}
`;

/** Draws each `figure` from the `Plot` in its `data-plot`. It runs in the browser, after uPlot. */
export const SCRIPT = `
const COLORS = ["#1f6fd0", "#e8710a", "#2e9a57", "#b9a3dd"];
// A value with a gap on both sides would draw no line.
const alone = ({ data }, series) =>
  data[series].flatMap((y, k, all) => (y !== null && !all[k - 1] && !all[k + 1] ? [k] : []));
const STYLES = {
  line: (color) => ({ width: 1.5, points: { show: false, filter: alone, size: 4, fill: color } }),
  marked: (color) => ({ width: 2, points: { show: true, size: 6, fill: color } }),
  dashed: () => ({ width: 2, dash: [6, 4], points: { show: false } }),
  dots: (color) => ({ paths: () => null, points: { show: true, size: 7, fill: color } }),
  bars: (color) => ({ width: 0, fill: color + "80", paths: uPlot.paths.bars({ size: [0.9] }), points: { show: false } }),
};
const text = (value) => (value === null ? "" : value.toLocaleString("en-US", { maximumSignificantDigits: 6 }));
const value = (_, number) => text(number);
const axis = (label) => ({
  label,
  labelFont: "12px system-ui, sans-serif",
  labelSize: 18,
  stroke: "#5b6775",
  grid: { stroke: "#edf0f4", width: 1 },
  ticks: { show: false },
  values: (_, ticks) => ticks.map(text),
});
const decades = (_, __, low, high) => Array.from({ length: Math.round(Math.log10(high / low)) + 1 }, (_, k) => low * 10 ** k);
const logAxis = { splits: decades, filter: (_, ticks) => ticks };
const wholeDecades = (low, high) => uPlot.rangeLog(0.99 * low, 1.01 * high, 10, true);
const fromZero = (_, low, high) => [0, 1.08 * high];

for (const figure of document.querySelectorAll("figure")) {
  const plot = JSON.parse(figure.dataset.plot);
  const size = () => ({ width: figure.clientWidth, height: 230 });
  const options = {
    ...size(),
    // Timelines of the same stretch of time zoom together.
    cursor: plot.yRange ? { sync: { key: "from " + plot.x[0] } } : {},
    scales: { x: { time: false }, y: plot.logY ? { distr: 3, range: (_, low, high) => wholeDecades(...(plot.yRange ?? [low, high])) } : { range: fromZero } },
    axes: [{ ...axis(plot.xLabel), size: 28 }, { ...axis(plot.yLabel), size: 58, ...(plot.logY && logAxis) }],
    series: [
      { label: plot.xLabel, value },
      ...plot.series.map(({ label, style }, k) => ({ label, value, stroke: COLORS[k], ...STYLES[style](COLORS[k]) })),
    ],
  };
  const chart = new uPlot(options, [plot.x, ...plot.series.map(({ y }) => y)], figure);
  addEventListener("resize", () => chart.setSize(size()));
}
`;
