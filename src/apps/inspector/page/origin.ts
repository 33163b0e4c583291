import type { Origin } from "../protocol.js";
import { seconds } from "./units.js";

/** Whether it came from outside, as from a teammate's radio. */
export const isHeard = ({ source }: Origin): boolean => source !== "vision" && source !== "referee";

export const ago = (age: number): string => (age === 0 ? "now" : `${seconds(age)} ago`);

/** Such as `seen now` or `heard (radio) 0.10 s ago`. */
export function originOf(origin: Origin): string {
  const how = isHeard(origin)
    ? `heard (${origin.source})`
    : origin.source === "vision"
      ? "seen"
      : "placed by the referee";
  return `${how} ${ago(origin.age)}`;
}

/** The same, and when the agent last saw for itself. */
export function fullOriginOf(origin: Origin): string {
  if (origin.source === "vision") return originOf(origin);
  return `${originOf(origin)}, ${origin.sightingAge === undefined ? "never seen" : `seen ${ago(origin.sightingAge)}`}`;
}
