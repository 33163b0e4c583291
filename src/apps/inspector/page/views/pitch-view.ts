import type { Ground, Point } from "../../protocol.js";
import { byId, type Child, fill } from "../dom.js";
import type { LegendEntry } from "./glyphs.js";
import { Legend } from "./legend.js";
import { drawField, drawScaleBar, nameLandmarks } from "./pitch-ground.js";
import { PitchPen } from "./pitch-pen.js";
import { Viewport } from "./viewport.js";

/** What the view stays centred on. */
export type Focus = "field" | "agent" | "ball";

/** Around the field, as a share of its width. */
const MARGIN = 0.075;

/** The pitch from above, with whatever a page draws on it. */
export class PitchView {
  readonly #element = byId<SVGElement>("pitch");
  readonly #view = new Viewport(this.#element, () => this.#draw());
  readonly #buttons = byId("focus").querySelectorAll<HTMLButtonElement>("button[value]");
  readonly #legend: Legend;
  #focus: Focus = "field";
  #ground: Ground | undefined;
  #drawFrame: (pen: PitchPen) => Child[] = () => [];
  #targets: Partial<Record<Focus, Point>> = {};

  /** The legend starts with its entries `always`. `closeZoom` is for following. */
  constructor(
    legend: Record<string, LegendEntry>,
    private readonly always: readonly string[],
    private readonly closeZoom: number,
  ) {
    this.#legend = new Legend(byId("pitch-legend"), legend);
    for (const button of this.#buttons) button.onclick = () => this.focus(button.value as Focus);
  }

  setGround(ground: Ground): void {
    const { length, width, goalDepth } = ground.field;
    this.#ground = ground;
    this.#view.extent = [length + 2 * (goalDepth + MARGIN * width), width * (1 + 2 * MARGIN)];
    this.#draw();
  }

  /** `targets` are the places that can be followed. */
  show(drawFrame: (pen: PitchPen) => Child[], targets: Partial<Record<Focus, Point>>): void {
    [this.#drawFrame, this.#targets] = [drawFrame, targets];
    this.#draw();
  }

  focus(focus: Focus): void {
    this.#focus = focus;
    this.#view.show(focus === "field" ? 1 : this.closeZoom, focus !== "field");
  }

  #draw(): void {
    const [view, ground, target] = [this.#view, this.#ground, this.#targets[this.#focus]];
    if (!ground) return;
    if (view.isPinned && target) view.centre = [target[0], target[1]];
    const pressed = view.isPinned ? this.#focus : view.zoom === 1 && "field";
    for (const button of this.#buttons) button.ariaPressed = String(button.value === pressed);

    const pen = new PitchPen(view);
    const parts = [...drawField(pen, ground), ...this.#drawFrame(pen)];
    nameLandmarks(pen, ground);
    fill(this.#element, [...parts, ...pen.labels.place(), ...drawScaleBar(pen)]);
    this.#legend.update(this.#element, this.always);
  }
}
