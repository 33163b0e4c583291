import type { DebugData } from "../../agent/debug/debug-log.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { WorldModel } from "../../world/world-model.js";
import type { TeamIndex } from "./settings.js";

/** The characters of JSON that a mind keeps of its values, and of its shapes. They bound a block of the log. */
const ROOM = { values: 4000, shapes: 8000 };
/** A player has misplaced a robot that is over this many metres from where it believes it to be. */
export const MISPLACED = 1;

/** What a player believed and showed in one cycle. Metres and seconds, in its team's frame. */
export interface Mind extends Pick<DebugData, "values" | "shapes"> {
  readonly team: TeamIndex;
  readonly unum: number;
  /** Its head, and the torso's heading in degrees. */
  readonly self?: { readonly position: Triple; readonly heading: number } | undefined;
  readonly ball?: BallBelief | undefined;
  /** A match log keeps only those that it has misplaced. */
  readonly robots?: readonly RobotBelief[];
}

export type RobotBelief = readonly [team: TeamIndex, unum: number, x: number, y: number];

export interface BallBelief {
  readonly position: Triple;
  readonly velocity: Triple;
  /** Of its newest observation. */
  readonly source: string;
  readonly age: number;
}

const thousandths = (value: number): number => Math.round(value * 1000) / 1000;
const tenths = (value: number): number => Math.round(value * 10) / 10;

/** The mind of a player that has shown nothing. */
export function beliefsOf(team: TeamIndex, unum: number, { self, ball, players }: WorldModel): Mind {
  const short = ([x, y, z]: Triple): Triple => [thousandths(x), thousandths(y), thousandths(z)];
  return {
    team,
    unum,
    self: self && { position: short(self.head.position.toArray()), heading: Math.round(self.torso.heading) },
    ball: ball && {
      position: short(ball.position.toArray()),
      velocity: short(ball.velocity.toArray()),
      source: ball.source,
      age: thousandths(ball.age),
    },
    robots: players.map(({ teammate, unum, position: { x, y } }) => {
      return [teammate ? team : ((1 - team) as TeamIndex), unum, tenths(x), tenths(y)];
    }),
    values: {},
    shapes: [],
  };
}

/** Adds as much of a cycle's debug data as a mind has room for. */
export function withDebug(mind: Mind, debug: DebugData | undefined): Mind {
  if (!debug) return mind;
  const values = Object.fromEntries(fitting(Object.entries(debug.values), ROOM.values));
  return { ...mind, values, shapes: fitting(debug.shapes, ROOM.shapes) };
}

function fitting<Item>(items: readonly Item[], characters: number): Item[] {
  return items.filter((item) => {
    const left = characters - JSON.stringify(item).length;
    if (left >= 0) characters = left;
    return left >= 0;
  });
}
