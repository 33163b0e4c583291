import { Vector3D } from "../../../../core/geometry/vector.js";
import { END_FLAG_PHI } from "../../../../perception/parsed-line.js";
import { imageEdgeElevation } from "../../../../core/soccer/camera.js";
import type { SeenEnd } from "../../protocol.js";
import { degrees, polar } from "../units.js";
import { type Glyph, glyph, type LegendEntry, type Pixel, sample } from "./glyphs.js";

export const LINE_END_LEGEND: Record<string, LegendEntry> = {
  "real-end": [sample.point("real-end"), "real end", "The painted line ends here"],
  "cut-end": [sample.point("cut-end"), "cut at side", "endFlag and isRealEnd are both false"],
  "disputed-end": [sample.point("disputed-end"), "cut at top or bottom", "endFlag is true, but isRealEnd is false"],
};

/** A line's end for either view, with the reason for its flags. */
export function lineEnd(end: SeenEnd, pixel: Pixel): SVGElement {
  const [kind, ...reasons] = explain(end);
  return glyph(kind, pixel, [`Line end: ${polar(end.at)}`, ...reasons]);
}

function explain({ at, endFlag, isRealEnd }: SeenEnd): [Glyph, ...reasons: string[]] {
  if (isRealEnd) return ["real-end", "endFlag and isRealEnd are true: the painted line ends here."];
  if (!endFlag) {
    return ["cut-end", `endFlag and isRealEnd are false: past φ ±${END_FLAG_PHI}°, the image's side cuts the line.`];
  }
  const { phi, theta } = Vector3D.from(at);
  const edge = `${theta < 0 ? "bottom" : "top"} edge (θ ${degrees(Math.sign(theta) * imageEdgeElevation(phi))} here)`;
  return [
    "disputed-end",
    `endFlag is true, because it tests only the sides and φ is within ±${END_FLAG_PHI}°.`,
    `isRealEnd is false, because the end is at the image's ${edge}, which may have cut the line.`,
  ];
}
