// One agent's frame on the pitch.
import { type FrameView, PATH_SECONDS } from "../../protocol.js";
import { type Child, svg } from "../dom.js";
import { type LegendEntry, sample } from "./glyphs.js";
import { LINE_END_LEGEND } from "./line-ends.js";
import { drawBall, drawCone, drawPlayer, drawSelf, drawTruth, drawUserEstimate, STALE_AGE } from "./pitch-estimates.js";
import { drawLineEnds, drawSight } from "./pitch-ground.js";
import { type PitchPen, SIGMAS } from "./pitch-pen.js";
import { drawShape } from "./pitch-shapes.js";

export const ALWAYS_IN_LEGEND: Record<string, LegendEntry> = {
  self: [sample.point("self"), "agent", "The arrow shows the torso's heading, and the cone the head's"],
  ball: [sample.point("ball"), "ball"],
  "ball-path": [sample.line("ball-path"), "its path", `Dots in ${PATH_SECONDS.join(" s and ")} s, and a cross at rest`],
  teammate: [sample.point("teammate"), "teammate"],
  opponent: [sample.point("opponent"), "opponent"],
  stale: [svg("g", { class: "faint" }, sample.point("opponent")), `over ${STALE_AGE} s old`],
  spread: [sample.area("spread"), `${SIGMAS}σ`, `The uncertainty, to ${SIGMAS} standard deviations`],
};
export const AGENT_LEGEND: Record<string, LegendEntry> = {
  ...ALWAYS_IN_LEGEND,
  "seen-line": [sample.line("seen-line"), "seen line", "Placed by the estimated pose"],
  ...LINE_END_LEGEND,
  "ball-sighting": [sample.point("ball-sighting"), "seen ball", "Placed by the estimated pose"],
  "radio-waves": [sample.point("radio-waves"), "heard", "From the radio or world.observe, not the own camera"],
  "your-estimate": [sample.point("your-ball"), "your estimator"],
  truth: [sample.point("truth"), "true robot"],
  "true-ball": [sample.point("true-ball"), "true ball", "A dotted line joins it to its estimate"],
};

/** From the bottom up. */
export function drawFrame(pen: PitchPen, { self, ball, players, sight, truth, answer }: FrameView): Child[] {
  return [
    self && drawCone(pen, self),
    ...(sight ? [...drawSight(pen, sight), ...drawLineEnds(pen, sight, false)] : []),
    ...(truth ? drawTruth(pen, truth, ball) : []),
    ...players.map((player) => drawPlayer(pen, player)),
    ...(self ? drawSelf(pen, self) : []),
    ...(sight ? drawLineEnds(pen, sight, true) : []),
    ...(ball ? drawBall(pen, ball) : []),
    answer?.estimate && drawUserEstimate(pen, answer.estimate),
    ...(answer?.shapes ?? []).map((shape) => drawShape(pen, shape)),
  ];
}
