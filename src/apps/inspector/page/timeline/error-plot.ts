import { MARK } from "../../protocol.js";
import { byId } from "../dom.js";
import { fillLegend, sample } from "../views/glyphs.js";
import type { Columns } from "./columns.js";
import { type Curve, Plot } from "./plot.js";

/** The axis is logarithmic, in metres. Errors outside it are drawn at its ends. */
const RANGE: [number, number] = [1e-4, 10];
const TICKS = new Map([
  [0.001, "1 mm"],
  [0.1, "10 cm"],
  [10, "10 m"],
]);

/** The head's and the ball's error over the whole timeline. It is hidden while there is no truth. */
export class ErrorPlot {
  readonly #track = byId("errors");
  readonly #plot = new Plot(
    this.#track.querySelector(".plot")!,
    ["--ball", "--teammate"],
    { distr: 3, range: RANGE },
    { splits: [...TICKS.keys()], values: [...TICKS.values()] },
  );

  constructor() {
    fillLegend(byId("error-legend"), [
      [sample.line("head-error"), "head error"],
      [sample.line("ball-error"), "ball error"],
    ]);
  }

  show({ marks, headErrors, ballErrors }: Columns): void {
    this.#track.hidden = !marks.some((mark) => mark & MARK.truth);
    if (this.#track.hidden) return;
    // Truth from a monitor skips cycles.
    const curve = (errors: Columns["headErrors"]): Curve =>
      errors.map((error, at) =>
        marks[at]! & MARK.truth ? (error === null ? null : Math.min(Math.max(error, RANGE[0]), RANGE[1])) : undefined,
      );
    this.#plot.show([curve(ballErrors), curve(headErrors)]);
  }
}
