import { Vector3D } from "../../../../core/geometry/vector.js";
import { END_FLAG_PHI } from "../../../../perception/parsed-line.js";
import { imageEdgeElevation } from "../../../../core/soccer/camera.js";
import type { SeenEnd } from "../../protocol.js";
import { degrees, polar } from "../units.js";
import { type Glyph, glyph, type Pixel } from "./glyphs.js";

/** A line's end for either view, with the reason for its flags. */
export function lineEnd(end: SeenEnd, pixel: Pixel): SVGElement {
  const [kind, reason] = explain(end);
  return glyph(kind, pixel, `Line end: ${polar(end.at)}\n${reason}`);
}

function explain({ at, endFlag, isRealEnd }: SeenEnd): [Glyph, string] {
  if (isRealEnd) return ["real-end", "endFlag and isRealEnd are true: the painted line ends here."];
  if (!endFlag) {
    return ["cut-end", `endFlag and isRealEnd are false: past φ ±${END_FLAG_PHI}°, the image's side cuts the line.`];
  }
  const { phi, theta } = Vector3D.from(at);
  const edge = `${theta < 0 ? "bottom" : "top"} edge (θ ${degrees(Math.sign(theta) * imageEdgeElevation(phi))} here)`;
  return [
    "disputed-end",
    `endFlag is true, because it tests only the sides and φ is within ±${END_FLAG_PHI}°.\n` +
      `isRealEnd is false, because the end is at the image's ${edge}, which may have cut the line.`,
  ];
}
