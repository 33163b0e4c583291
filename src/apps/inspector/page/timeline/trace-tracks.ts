// The tracks of the plotted debug values: a curve for a number, and a band of stretches for a state.
import type { Sample, TraceKind } from "../../protocol.js";
import { byId, fill, html, svg } from "../dom.js";
import { rangeLabels } from "../units.js";
import { label } from "../views/glyphs.js";
import { textWidth } from "../views/labels.js";
import type { Axis } from "./axis.js";
import { Plot } from "./plot.js";
import { StateColours } from "./state-colours.js";
import { runsOf, type Traces } from "./traces.js";

/** In pixels. */
const BAND = { height: 15, padding: 4, target: 7 };

interface Track {
  show(samples: (Sample | undefined)[]): void;
  dispose(): void;
}

export class TraceTracks {
  readonly #element = byId("traces");
  #tracks = new Map<string, Track>();
  #listed = "";

  constructor(
    private readonly traces: Traces,
    private readonly axis: Axis,
  ) {}

  show(): void {
    const wanted = this.traces.names.map((name) => [name, this.traces.kinds.get(name)!] as const);
    if (JSON.stringify(wanted) !== this.#listed) {
      this.#listed = JSON.stringify(wanted);
      for (const track of this.#tracks.values()) track.dispose();
      fill(this.#element, []).style.setProperty("--traces", String(wanted.length));
      this.#tracks = new Map(wanted.map(([name, kind]) => [name, this.#add(name, kind)]));
    }
    for (const [name, track] of this.#tracks) track.show(this.traces.samplesOf(name));
  }

  #add(name: string, kind: TraceKind): Track {
    const body = kind === "number" ? html("div", "plot") : svg("svg", { class: "states" });
    const title = html("span", "trace-name", name);
    title.title = title.textContent;
    const track = this.#element.appendChild(html("div", "track", title, body));
    if (body instanceof HTMLElement) return numberTrack(body);
    return stateTrack(body, track.appendChild(html("ul", "key")), this.axis);
  }
}

function numberTrack(element: HTMLElement): Track {
  const plot = new Plot(
    element,
    ["--yours"],
    {
      range: (_, least, most) =>
        least < most ? [least, most] : [least - Math.abs(least || 1), most + Math.abs(most || 1)],
    },
    {
      splits: (_, __, least, most) => [least, most],
      values: (_, [least, most]) => rangeLabels(least!, most!),
    },
  );
  return {
    show: (samples) => plot.show([samples.map((sample) => (typeof sample === "string" ? null : sample))]),
    dispose: () => plot.dispose(),
  };
}

function stateTrack(element: SVGElement, key: Element, axis: Axis): Track {
  const colours = new StateColours();
  const { height, padding, target } = BAND;
  return {
    show(samples) {
      const [bands, targets]: [SVGElement[], SVGElement[]] = [[], []];
      let drawnTo = -Infinity;
      const runs = runsOf(samples);
      for (const { from, to, value } of runs) {
        const [x, end] = [axis.x(from), Math.min(axis.x(to), axis.width)];
        // A state that changes in every cycle would make more stretches than there are pixels.
        if (end <= drawnTo) continue;
        const [width, text] = [Math.max(1, end - x), String(value)];
        drawnTo = x + width;
        bands.push(svg("rect", { x, width, height, color: colours.of(value) }));
        if (textWidth(text) < width - padding) bands.push(label("state", [x + padding, height - padding], text));
        const tip = svg("title", {}, `Go to the change to ${text}`);
        targets.push(
          svg(
            "rect",
            { class: "target", x: x - target / 2, width: target, height, "data-frame": axis.frame(from) },
            tip,
          ),
        );
      }
      fill(element, [...bands, ...targets]);
      fill(key, colours.keyOf(runs.map(({ value }) => value)));
    },
    dispose() {},
  };
}
