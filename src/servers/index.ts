import type { SArray } from "../core/wire/s-array.js";
import type { Dialect } from "./dialect.js";
import { DIALECTS } from "./dialects.js";

export { DIALECTS };

const ALL = Object.values(DIALECTS);

/** The robots of every server. */
export const ROBOT_TYPES = ALL.flatMap(({ robots }) => robots.map(({ type }) => type));

/** The server that sent a percept, by the first of its parts that only one of them has. */
export function dialectOfPercept(parts: readonly SArray[]): Dialect | undefined {
  for (const part of parts) for (const dialect of ALL) if (dialect.perceptors.isOwn(part)) return dialect;
  return undefined;
}

/** The sentence that tells a user who met `dialect` under another name what to pass. */
export function adviceFor({ title, name }: Dialect): string {
  return `It comes from ${title}: pass server: "${name}".`;
}

/** The server that has this robot, if it is one. */
export function dialectOfRobot(type: unknown): Dialect | undefined {
  return ALL.find(({ robots }) => robots.some((robot) => robot.type === type));
}

/** The server whose monitor port sent a frame with these top-level lists, if one did. */
export function dialectOfMonitorFrame(parts: readonly SArray[]): Dialect | undefined {
  return ALL.find(({ monitorTag }) => parts.some((part) => (part.tag || part.firstList()?.tag) === monitorTag));
}
