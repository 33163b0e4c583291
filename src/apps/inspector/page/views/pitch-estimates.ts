// The estimates on the pitch, built-in and the user's, and the truth.
import { VIEW_HALF_ANGLE } from "../../../../core/soccer/camera.js";
import {
  type BallView,
  distanceBetween,
  type Origin,
  PATH_SECONDS,
  type Place,
  type PlayerView,
  type Point,
  type SelfView,
  type TruthView,
  type UserEstimate,
} from "../../protocol.js";
import { type Child, svg } from "../dom.js";
import { fullOriginOf, isHeard } from "../origin.js";
import { coordinates, length, multiples } from "../units.js";
import { glyph } from "./glyphs.js";
import { ahead, type PitchPen } from "./pitch-pen.js";

/** A player that has been unobserved for this many seconds is drawn faint. */
export const STALE_AGE = 1;
/** In metres. */
const CONE_REACH = 5;
/** In pixels. The true ball is named once it is this far from its estimate. */
const APART = 8;

export function drawCone(pen: PitchPen, { position, heading }: SelfView): SVGElement {
  const arc = multiples(5, -VIEW_HALF_ANGLE, VIEW_HALF_ANGLE).map((phi) => ahead(position, heading + phi, CONE_REACH));
  return pen.path("view-cone", [position, ...arc, position]);
}

export function drawSelf(pen: PitchPen, { position, spread, torsoHeading }: SelfView): Child[] {
  const tip = `Agent: ${coordinates(position)}. The arrow shows the torso's heading.`;
  return [
    pen.ellipse(position, spread),
    glyph("self", pen.labels.avoid(pen.view.pixel(position), 8), tip, torsoHeading),
  ];
}

export function drawBall(pen: PitchPen, ball: BallView): Child[] {
  const { position, spread, path } = ball;
  const step = (place: Place, k: number): SVGElement =>
    k < PATH_SECONDS.length
      ? glyph("ball-step", pen.view.pixel(place), `In ${PATH_SECONDS[k]} s: ${coordinates(place)}`)
      : glyph("ball-stop", pen.view.pixel(place), `At rest: ${coordinates(place)}`);
  return [
    pen.ellipse(position, spread),
    pen.path("ball-path", [position, ...path]),
    ...path.map(step),
    waves(pen, position, ball),
    pen.symbol("ball", position, `Ball: ${coordinates(position)}, ${fullOriginOf(ball)}`),
  ];
}

export function drawPlayer(pen: PitchPen, player: PlayerView): SVGElement {
  const { teammate, unum, place, sigma, heading, fallen, age } = player;
  const kind = teammate ? "teammate" : "opponent";
  const isStale = age > STALE_AGE;
  const className = `${kind}-group${isStale ? " faint" : ""}`;
  pen.labels.add(`unum ${className}`, pen.view.pixel(place), fallen ? `${unum} down` : `${unum}`, 6);
  return svg(
    "g",
    { class: className },
    // The circles of all long unseen players would cover the field.
    !isStale && pen.ellipse(place, [sigma ** 2, 0, sigma ** 2]),
    heading !== undefined && pen.pointer("bone", place, heading, 12),
    waves(pen, place, player),
    pen.symbol(kind, place, `${kind} ${unum}: ${coordinates(place)}, σ ${length(sigma)}, ${fullOriginOf(player)}`),
  );
}

function waves(pen: PitchPen, at: Point, origin: Origin): SVGElement | false {
  return isHeard(origin) && glyph("radio-waves", pen.view.pixel(at));
}

export function drawUserEstimate(
  pen: PitchPen,
  { head, heading, ball, ballInOneSecond, players }: UserEstimate,
): SVGElement {
  const tip = (name: string, at: Point): string => `${name} by your estimator: ${coordinates(at)}`;
  return svg(
    "g",
    { class: "your-estimate" },
    ...players.map(({ teammate, unum, place }) =>
      pen.symbol("your-player", place, tip(`${teammate ? "Teammate" : "Opponent"} ${unum}`, place)),
    ),
    head && pen.symbol(heading === undefined ? "your-player" : "your-head", head, tip("Head", head), heading),
    ball && ballInOneSecond && pen.path("your-line", [ball, ballInOneSecond], tip("In 1 s", ballInOneSecond)),
    ball && pen.symbol("your-ball", ball, tip("Ball", ball)),
  );
}

export function drawTruth(pen: PitchPen, truth: TruthView, estimate: BallView | undefined): Child[] {
  const { head, heading, ball, others } = truth;
  const ring = (name: string, at: Point): SVGElement => pen.symbol("truth", at, `True ${name}: ${coordinates(at)}`);
  const error = estimate && distanceBetween(ball, estimate.position, 2);
  if (error === undefined || error * pen.view.scale > APART) {
    pen.labels.add("name ball-group", pen.view.pixel(ball), "true ball", 9);
  }
  const off = error === undefined ? "There is no estimate." : `The estimate is ${length(error)} off.`;
  return [
    svg("g", { class: "faint" }, ...others.map((place) => ring("player", place))),
    ring("head", head),
    heading !== undefined && pen.pointer("truth", head, heading, 22),
    estimate && pen.path("truth-link", [ball, estimate.position], off),
    pen.symbol("true-ball", ball, `True ball: ${coordinates(ball)}. ${off}`),
  ];
}
