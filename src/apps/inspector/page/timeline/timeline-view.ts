import { byId } from "../dom.js";
import { Axis } from "./axis.js";
import type { Columns } from "./columns.js";
import { ErrorPlot } from "./error-plot.js";
import { drawLanes, nameLanes, placeOfMark } from "./lanes.js";
import { TraceTracks } from "./trace-tracks.js";
import type { Traces } from "./traces.js";

/** The error plot, the debug values' tracks, the lanes of marks and the time axis, under one slider. */
export class TimelineView {
  readonly #lanes = byId<SVGElement>("lanes");
  readonly #slider = byId<HTMLInputElement>("scrub");
  readonly #errors = new ErrorPlot();
  readonly #axis: Axis;
  readonly #tracks: TraceTracks;
  #index = 0;

  constructor(
    private readonly columns: Columns,
    traces: Traces,
    goTo: (index: number) => void,
  ) {
    this.#axis = new Axis(columns);
    this.#tracks = new TraceTracks(traces, this.#axis);
    this.#slider.oninput = () => goTo(this.#slider.valueAsNumber);
    // Not on click, since a live timeline is drawn anew between press and release.
    byId("timeline").onpointerdown = ({ target, clientX }) => {
      const { frame, bit } = (target as SVGElement).dataset;
      const x = clientX - this.#lanes.getBoundingClientRect().left;
      if (frame ?? bit)
        goTo(frame ? Number(frame) : this.#axis.frame(placeOfMark(Number(bit), x, columns, this.#axis)));
    };
    nameLanes();
    new ResizeObserver(([entry]) => {
      this.#axis.width = entry!.contentRect.width;
      this.refresh();
    }).observe(this.#lanes);
  }

  /** Call it when the columns or the traces have changed. */
  refresh(): void {
    this.#slider.min = String(this.columns.first);
    this.#slider.max = String(this.columns.end - 1);
    this.#errors.show(this.columns);
    this.#tracks.show();
    drawLanes(this.columns, this.#axis);
    this.point(this.#index);
  }

  /** Moves the playhead. A frame that is no longer kept has no place, and so no playhead. */
  point(index: number): void {
    const [playhead, place] = [byId("playhead"), index - this.columns.first];
    this.#index = index;
    this.#slider.value = String(index);
    playhead.hidden = place < 0;
    playhead.style.setProperty("--share", String(Math.min(1, this.#axis.share(place))));
  }
}
