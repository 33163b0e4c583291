/*! Includes uPlot, copyright (c) Leon Sorokin, under the MIT licence: https://github.com/leeoniya/uPlot */
import uPlot from "uplot";

/** One value for each frame. `null` is a gap. `undefined` is unknown, and a few are bridged between two values. */
export type Curve = (number | null | undefined)[];

/** In frames. */
const LONGEST_BRIDGE = 25;

/** Curves over the timeline's frames, which fill an element of the page. */
export class Plot {
  readonly #plot: uPlot;
  readonly #observer: ResizeObserver;

  /** `colours` are names of CSS variables, one for each curve. */
  constructor(element: HTMLElement, colours: readonly string[], scale: uPlot.Scale, ticks: uPlot.Axis) {
    const style = getComputedStyle(element);
    const css = (name: string): string => style.getPropertyValue(name);
    const curves = colours.map((colour): uPlot.Series => {
      const stroke = css(colour);
      return { stroke, width: 1.2, points: { show: false, filter: lonePoints, size: 3, width: 0, fill: stroke } };
    });
    const axis: uPlot.Axis = {
      size: parseFloat(css("--ticks")),
      gap: 3,
      stroke: css("--muted"),
      font: `9px ${style.fontFamily}`,
      grid: { stroke: css("--border"), width: 1 },
      ticks: { show: false },
      filter: (_, splits) => splits,
      ...ticks,
    };
    const options: uPlot.Options = {
      width: 0,
      height: 0,
      padding: [5, 0, 5, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: scale },
      axes: [{ show: false }, axis],
      series: [{}, ...curves],
    };
    this.#plot = new uPlot(options, [[], ...colours.map(() => [])], element);
    this.#observer = new ResizeObserver(([entry]) => this.#plot.setSize(entry!.contentRect));
    this.#observer.observe(element);
  }

  show(curves: Curve[]): void {
    this.#plot.setData([[...curves[0]!.keys()], ...curves.map(withGaps)]);
  }

  dispose(): void {
    this.#observer.disconnect();
    this.#plot.destroy();
  }
}

/** uPlot would draw a slope across `undefined`, even up to a gap. */
function withGaps(curve: Curve): Curve {
  const gapped = [...curve];
  let last = -1;
  curve.forEach((value, at) => {
    if (value === undefined) return;
    if (value === null || curve[last] === null || at - last > LONGEST_BRIDGE) gapped.fill(null, last + 1, at);
    last = at;
  });
  return gapped;
}

/** A value between two gaps makes no line, so it gets a dot. */
function lonePoints({ data }: uPlot, series: number): number[] {
  const curve = data[series] as Curve;
  const known = [...curve.keys()].filter((at) => curve[at] !== undefined);
  const isNumber = (k: number): boolean => typeof curve[known[k]!] === "number";
  return known.filter((_, k) => isNumber(k) && !isNumber(k - 1) && !isNumber(k + 1));
}
