import { DIALECTS } from "../servers/index.js";
import type { Vector3D } from "../core/geometry/vector.js";
import { reportDropped } from "./issues.js";
import type { ParsedData } from "./parsed-data.js";
import { SeenPerceptor } from "./seen-perceptor.js";
import { wordOf } from "./values.js";
import { DEFAULT_SERVER } from "../core/soccer/server.js";
import { Keyword } from "../core/wire/keyword.js";
import { SArray } from "../core/wire/s-array.js";

const HINGE_JOINT = new Keyword("HJ");

/**
 * Reads the parts of a message into {@link ParsedData}. {@link Parser} calls it; use it directly to test one step.
 *
 * @example
 * ```ts
 * const data = new ParsedData();
 * for (const part of new Parser().breakDown("(HJ (n hj1) (ax 30.00))")) Perceptors.processPerceptor(part, data);
 * ```
 * @category Perception
 */
export class Perceptors {
  /** Adds one top-level part to `data`. A part that is unknown or unusable goes to `data.issues`. */
  static processPerceptor(part: SArray, data: ParsedData, server = DEFAULT_SERVER): void {
    const { readHingeJoint, readers } = DIALECTS[server].perceptors;
    // Three parts in four are hinge joints, and a direct call lets V8 inline their reader.
    if (part.is(HINGE_JOINT) ? readHingeJoint(part, data) : readers.get(part.tag)?.(part, data)) return;
    const { tag } = part;
    const name = wordOf(part.find("n"));
    reportDropped(data.issues, readers.has(tag) ? "invalid" : "unknown", name ? `${tag}/${name}` : tag, part);
  }

  /**
   * The camera-frame point of `"distance phi theta"` or `"(pol distance phi theta)"`, in metres and degrees.
   * Returns `null` unless the text is three usable numbers.
   */
  static parseVectorFromPolarString(text: string): Vector3D<"camera"> | null {
    const [, values] = /^(?:\(\s*pol\b|pol\b)?([^()]*)\)?$/.exec(text.trim()) ?? [];
    return values ? SeenPerceptor.getPolarCoordinates(SArray.from(`(pol ${values})`).firstList()) : null;
  }
}
