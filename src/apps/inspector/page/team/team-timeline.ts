import type { Sample } from "../../protocol.js";
import { type Change, type GameView, keyOf, type PlayerId } from "../../team/protocol.js";
import { json } from "../api.js";
import { byId, type Child, fill, html, svg } from "../dom.js";
import { keyItem, StateColours } from "../timeline/state-colours.js";
import { rangeLabels } from "../units.js";
import { label } from "../views/glyphs.js";
import { textWidth } from "../views/labels.js";
import { describe, clockTime, type Incident, nameOf } from "./words.js";

const LANES = ["goal", "shot", "foul", "fall"] as const;
/** In pixels. The players' bands share a height. */
const SIZE = { lane: 12, band: 16, bands: 143, axis: 15, mark: 4, target: 10, tickSpacing: 60 };
const TICK_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600];
/** The seconds on show when zoomed in, and the share of them that comes before the playhead. */
const CLOSE = { seconds: 12, lead: 0.6 };
const SHADES = ["#27315c", "#2f4a87", "#2a6a9c", "#22879a", "#2ba389", "#66bb6a", "#b2cc4e", "#f0e442"];

/** What the timeline shows. */
export interface TimelineChoice {
  readonly game: GameView;
  readonly players: readonly PlayerId[];
  /** Of a debug value. */
  readonly name: string | undefined;
}

/** Goals, shots, fouls and falls, and a band of one debug value for each player, under one slider. */
export class TeamTimeline {
  readonly #element = byId<SVGElement>("bands");
  readonly #slider = byId<HTMLInputElement>("scrub");
  readonly #colours = new Map<string | undefined, StateColours>();
  #choice: TimelineChoice | undefined;
  #bands: Record<string, Change[]> = {};
  /** The frames on show. */
  #span = { from: 0, to: 1 };
  #isClose = false;
  #index = 0;
  #width = 0;
  #isStale = false;
  #isFetching = false;

  constructor(goTo: (index: number) => void, goToIncident: (incident: Incident) => void) {
    this.#slider.oninput = () => goTo(this.#slider.valueAsNumber);
    // Not on click, since a live timeline is drawn anew between press and release.
    this.#element.onpointerdown = ({ target }) => {
      const { incident } = (target as SVGElement).dataset;
      if (incident) goToIncident(this.#choice!.game.incidents[Number(incident)]!);
    };
    byId("zoom").onclick = () => this.zoom(!this.#isClose);
    new ResizeObserver(([entry]) => {
      this.#width = entry!.contentRect.width;
      this.#draw();
    }).observe(this.#element);
  }

  get isClose(): boolean {
    return this.#isClose;
  }

  show(choice: TimelineChoice): void {
    this.#choice = choice;
    void this.#fetch();
  }

  /** Shows the seconds around the playhead, or the whole game. */
  zoom(isClose: boolean): void {
    byId("zoom").ariaPressed = String((this.#isClose = isClose));
    this.#span = { from: 0, to: 0 };
    void this.#fetch();
  }

  /** Moves the playhead, and a close view along with it. */
  point(index: number): void {
    const { from, to } = this.#span;
    this.#index = index;
    this.#slider.value = String(index);
    byId("playhead").style.setProperty("--share", String(Math.min(1, Math.max(0, this.#share(index)))));
    if (this.#isClose && (index < from || index >= to)) void this.#fetch();
  }

  #share(frame: number): number {
    const { from, to } = this.#span;
    return (frame - from) / Math.max(1, to - 1 - from);
  }

  #x(frame: number): number {
    return Math.round(Math.min(1, this.#share(frame)) * this.#width * 10) / 10;
  }

  #wantedSpan({ end, period }: GameView): { from: number; to: number } {
    const frames = Math.round(CLOSE.seconds / period);
    if (!this.#isClose) return { from: 0, to: Math.max(1, end) };
    if (this.#index >= this.#span.from && this.#index < this.#span.to) return this.#span;
    const from = Math.max(0, this.#index - Math.round(CLOSE.lead * frames));
    return { from, to: from + frames };
  }

  /** One request is under way at a time. */
  async #fetch(): Promise<void> {
    this.#isStale = true;
    if (this.#isFetching) return;
    this.#isFetching = true;
    while (this.#isStale && this.#choice) {
      this.#isStale = false;
      const { game, name = "" } = this.#choice;
      const { from, to } = (this.#span = this.#wantedSpan(game));
      const path = `bands/${from}-${to}?${new URLSearchParams({ name })}`;
      this.#bands = await json<Record<string, Change[]>>(path).catch(() => this.#bands);
      if (from === this.#span.from && to === this.#span.to) this.#draw();
    }
    this.#isFetching = false;
  }

  #draw(): void {
    if (!this.#choice) return;
    const { game, players, name } = this.#choice;
    const rows = name === undefined ? [] : players;
    const pitch = Math.min(SIZE.band, Math.floor(SIZE.bands / rows.length));
    const topOf = (row: number): number => LANES.length * SIZE.lane + 3 + row * pitch;
    const values = rows.flatMap((player) => this.#bands[keyOf(player)]?.map(([, value]) => value) ?? []);
    const { colourOf, key } = this.#palette(game, name, values);
    const rowName = (className: string, text: string, top: number, height: number): SVGElement =>
      label(`row-name ${className}`, [-8, top + height / 2 + 3], text);
    this.#element.style.height = `${topOf(rows.length) + SIZE.axis}px`;
    fill(this.#element, [
      ...LANES.flatMap((kind, lane) => [
        rowName("tick", `${kind}s`, lane * SIZE.lane, SIZE.lane),
        ...this.#lane(game, kind, lane * SIZE.lane),
      ]),
      ...rows.flatMap((player, row) => [
        // Thin bands leave room for every second name.
        (pitch > 9 || row % 2 === 0) && rowName(`team-${player.team}`, nameOf(game, player), topOf(row), pitch - 1),
        this.#band(keyOf(player), topOf(row), pitch - 1, colourOf),
      ]),
      ...this.#ticks(game, topOf(rows.length)),
    ]);
    fill(byId("band-key"), key);
    Object.assign(this.#slider, { min: this.#span.from, max: this.#span.to - 1 });
    this.point(this.#index);
  }

  #palette(
    game: GameView,
    name: string | undefined,
    values: Sample[],
  ): { colourOf: (value: Sample) => string; key: Child[] } {
    const numbers = values.filter((value) => typeof value === "number");
    if (numbers.length === 0) {
      const colours = this.#colours.get(name) ?? new StateColours();
      this.#colours.set(name, colours);
      const hint = game.players.length > 0 && "Values of agent.debug get a band for each player.";
      return {
        colourOf: (value) => colours.of(value),
        key: name === undefined ? [html("li", "", hint)] : colours.keyOf(values),
      };
    }
    const [least, most] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
    const colourOf = (value: Sample): string =>
      SHADES[Math.round(((Number(value) - least) / (most - least || 1)) * (SHADES.length - 1))] ?? "none";
    const [low, high] = rangeLabels(least, most);
    return { colourOf, key: [html("li", "", low), keyItem(`linear-gradient(90deg, ${SHADES.join()})`, high)] };
  }

  #lane(game: GameView, kind: Incident["kind"], top: number): SVGElement[] {
    const box = (x: number, width: number): Record<string, number> => ({ x, width, y: top + 1, height: SIZE.lane - 2 });
    const marks = game.incidents.flatMap((incident, k) => {
      const { frame, team } = incident;
      if (incident.kind !== kind || frame < this.#span.from || frame >= this.#span.to) return [];
      const around = (width: number): Record<string, number> => box(this.#x(frame) - width / 2, width);
      const target = { ...around(SIZE.target), class: "target", "data-incident": k };
      return [
        svg("rect", {
          ...around(kind === "goal" ? SIZE.target : SIZE.mark),
          rx: 2,
          class: `${kind}-mark team-${team}`,
        }),
        svg("rect", target, svg("title", {}, describe(game, incident))),
      ];
    });
    return [svg("rect", { ...box(0, this.#width), class: "lane" }), ...marks];
  }

  /** One path for each colour, as a whole game has thousands of stretches. */
  #band(player: string, top: number, height: number, colourOf: (value: Sample) => string): SVGElement {
    const changes = this.#bands[player] ?? [];
    const paths = new Map<string, string>();
    const labels: SVGElement[] = [];
    changes.slice(0, -1).forEach(([frame, value], k) => {
      if (value === null) return;
      const [x, colour] = [this.#x(frame), colourOf(value)];
      const width = Math.max(1, this.#x(changes[k + 1]![0]) - x);
      paths.set(colour, `${paths.get(colour) ?? ""}M${x} ${top}h${width}v${height}H${x}Z`);
      if (typeof value === "string" && height > 9 && width > 12 && textWidth(value) < width - 4) {
        labels.push(label("state", [x + 3, top + height / 2 + 3.2], value));
      }
    });
    const lane = svg("rect", { class: "lane", y: top, width: this.#width, height });
    const stretches = [...paths].map(([color, d]) => svg("path", { class: "stretch", color, d }));
    return svg("g", { "data-band": player }, lane, ...stretches, ...labels);
  }

  #ticks({ clocks, period }: GameView, top: number): SVGElement[] {
    const { from, to } = this.#span;
    const step =
      TICK_SECONDS.find((seconds) => (seconds / period / (to - from)) * this.#width > SIZE.tickSpacing) ?? 1200;
    let lastX = -Infinity;
    return clocks.flatMap(({ frame, half, gameTime = 0 }, k) => {
      const [x, startsHalf] = [this.#x(frame), half !== clocks[k - 1]?.half];
      const endsHalf = clocks[k + 1] && clocks[k + 1]!.half !== half;
      const isTick = startsHalf || (gameTime % step === 0 && !endsHalf && x - lastX > SIZE.tickSpacing / 2);
      if (!isTick || frame < from || x > this.#width - 12) return [];
      lastX = x;
      return [
        svg("path", { class: startsHalf ? "scale-bar" : "grid", d: `M${x} 0V${top + 2}` }),
        label("tick", [x, top + 12], startsHalf ? `half ${half}` : clockTime(gameTime, 0)),
      ];
    });
  }
}
