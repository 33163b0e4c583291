import type { DebugData } from "../../agent/debug/debug-log.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { WorldModel } from "../../world/world-model.js";
import type { MatchFrame } from "./frame.js";
import type { Pair, TeamIndex } from "./settings.js";
import type { Squad } from "./squad.js";

/** The characters of JSON that a mind keeps of its values, and of its shapes. They bound a block of the log. */
const ROOM = { values: 4000, shapes: 8000 };

/** What a player believed and showed in one cycle. Metres and seconds, in its team's frame. */
export interface Mind extends Pick<DebugData, "values" | "shapes"> {
  readonly team: TeamIndex;
  readonly unum: number;
  /** Its head, and the torso's heading in degrees. */
  readonly self?: { readonly position: Triple; readonly heading: number } | undefined;
  readonly ball?: BallBelief | undefined;
}

export interface BallBelief {
  readonly position: Triple;
  readonly velocity: Triple;
  /** Of its newest observation. */
  readonly source: string;
  readonly age: number;
}

/** A frame of a match, with the minds of its modules' players. */
export interface WatchedFrame {
  readonly frame: MatchFrame;
  readonly minds: readonly Mind[];
}

const thousandths = (value: number): number => Math.round(value * 1000) / 1000;

/** The mind of a player that has shown nothing. */
export function beliefsOf(team: TeamIndex, unum: number, { self, ball }: WorldModel): Mind {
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

/** Pairs frames with minds, one cycle late: a cycle's debug data goes out with its answer, as the next cycle begins. */
export class MindReader {
  #finish: (() => WatchedFrame) | undefined;

  /** The frame that was taken last. */
  last(): WatchedFrame | undefined {
    return this.#finish?.();
  }

  /** Takes a frame, and gives the one before. */
  next(frame: MatchFrame, squads: Pair<Squad>): WatchedFrame | undefined {
    const before = this.last();
    const players = ([0, 1] as const).flatMap((team) =>
      squads[team].agents.map((agent) => {
        return { agent, time: agent.world.time, beliefs: beliefsOf(team, agent.unum, agent.world) };
      }),
    );
    this.#finish = () => ({
      frame,
      minds: players.map(({ agent: { sent }, time, beliefs }) =>
        withDebug(beliefs, sent?.time === time ? sent?.debug : undefined),
      ),
    });
    return before;
  }
}
