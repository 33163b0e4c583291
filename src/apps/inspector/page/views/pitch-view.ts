import { type FrameView, PATH_SECONDS, type Subject } from "../../protocol.js";
import { byId, type Child, fill, svg } from "../dom.js";
import { type LegendEntry, sample } from "./glyphs.js";
import { Legend } from "./legend.js";
import { drawBall, drawCone, drawPlayer, drawSelf, drawTruth, drawUserEstimate, STALE_AGE } from "./pitch-estimates.js";
import { drawField, drawLineEnds, drawScaleBar, drawSight, nameLandmarks } from "./pitch-ground.js";
import { PitchPen, SIGMAS } from "./pitch-pen.js";
import { drawShape } from "./pitch-shapes.js";
import { Viewport } from "./viewport.js";

/** What the view stays centred on. */
export type Focus = "field" | "agent" | "ball";

/** Around the field, as a share of its width. */
const MARGIN = 0.075;
const CLOSE_ZOOM = 4;

const ALWAYS_IN_LEGEND: Record<string, LegendEntry> = {
  self: [sample.point("self"), "agent", "The arrow shows the torso's heading, and the cone the head's"],
  ball: [sample.point("ball"), "ball"],
  "ball-path": [sample.line("ball-path"), "its path", `Dots in ${PATH_SECONDS.join(" s and ")} s, and a cross at rest`],
  teammate: [sample.point("teammate"), "teammate"],
  opponent: [sample.point("opponent"), "opponent"],
  stale: [svg("g", { class: "faint" }, sample.point("opponent")), `over ${STALE_AGE} s old`],
  spread: [sample.area("spread"), `${SIGMAS}σ`, `The uncertainty, to ${SIGMAS} standard deviations`],
};
const LEGEND: Record<string, LegendEntry> = {
  ...ALWAYS_IN_LEGEND,
  "seen-line": [sample.line("seen-line"), "seen line", "Placed by the estimated pose"],
  "ball-sighting": [sample.point("ball-sighting"), "seen ball", "Placed by the estimated pose"],
  "radio-waves": [sample.point("radio-waves"), "heard", "From the radio or world.observe, not the own camera"],
  "your-estimate": [sample.point("your-ball"), "your estimator"],
  truth: [sample.point("truth"), "true robot"],
  "true-ball": [sample.point("true-ball"), "true ball", "A dotted line joins it to its estimate"],
};

export class PitchView {
  readonly #element = byId<SVGElement>("pitch");
  readonly #view = new Viewport(this.#element, () => this.#draw());
  readonly #legend = new Legend(byId("pitch-legend"), LEGEND);
  readonly #buttons = byId("focus").querySelectorAll("button");
  #focus: Focus = "field";
  #subject: Subject | undefined;
  #frame: FrameView | undefined;

  constructor() {
    for (const button of this.#buttons) button.onclick = () => this.focus(button.value as Focus);
  }

  setSubject(subject: Subject): void {
    const { length, width, goalDepth } = subject.field;
    this.#subject = subject;
    this.#view.extent = [length + 2 * (goalDepth + MARGIN * width), width * (1 + 2 * MARGIN)];
    this.#draw();
  }

  show(frame: FrameView): void {
    this.#frame = frame;
    this.#draw();
  }

  focus(focus: Focus): void {
    this.#focus = focus;
    this.#view.show(focus === "field" ? 1 : CLOSE_ZOOM, focus !== "field");
  }

  #draw(): void {
    const [view, subject] = [this.#view, this.#subject];
    if (!subject) return;
    const { self, ball, truth } = this.#frame ?? {};
    const target = this.#focus === "ball" ? (ball?.position ?? truth?.ball) : (self?.position ?? truth?.head);
    if (view.isPinned && target) view.centre = [target[0], target[1]];
    const pressed = view.isPinned ? this.#focus : view.zoom === 1 && "field";
    for (const button of this.#buttons) button.ariaPressed = String(button.value === pressed);

    const pen = new PitchPen(view);
    const parts = [...drawField(pen, subject), ...(this.#frame ? drawFrame(pen, this.#frame) : [])];
    nameLandmarks(pen, subject);
    fill(this.#element, [...parts, ...pen.labels.place(), ...drawScaleBar(pen)]);
    this.#legend.update(this.#element, Object.keys(ALWAYS_IN_LEGEND));
  }
}

/** From the bottom up. */
function drawFrame(pen: PitchPen, { self, ball, players, sight, truth, answer }: FrameView): Child[] {
  return [
    self && drawCone(pen, self),
    ...(sight ? [...drawSight(pen, sight), ...drawLineEnds(pen, sight, false)] : []),
    ...(truth ? drawTruth(pen, truth, ball) : []),
    ...players.map((player) => drawPlayer(pen, player)),
    ...(self ? drawSelf(pen, self) : []),
    ...(ball ? drawBall(pen, ball) : []),
    answer?.estimate && drawUserEstimate(pen, answer.estimate),
    ...(answer?.shapes ?? []).map((shape) => drawShape(pen, shape)),
    ...(sight ? drawLineEnds(pen, sight, true) : []),
  ];
}
