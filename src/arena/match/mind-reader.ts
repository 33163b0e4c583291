import type { MatchFrame } from "./frame.js";
import { beliefsOf, type Mind, MISPLACED, withDebug } from "./mind.js";
import { type Pair, teamOn } from "./settings.js";
import type { Squad } from "./squad.js";

/** A frame of a match, with the minds of its modules' players. */
export interface WatchedFrame {
  readonly frame: MatchFrame;
  readonly minds: readonly Mind[];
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
        const beliefs = lessRightBeliefs(beliefsOf(team, agent.unum, agent.world), frame);
        return { agent, time: agent.world.time, beliefs };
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

/** Every player's belief about every robot would be most of the log, and only the wrong ones are shown. */
function lessRightBeliefs(mind: Mind, { players, leftTeam }: MatchFrame): Mind {
  const sign = mind.team === leftTeam ? 1 : -1;
  const robots = mind.robots?.filter(([team, unum, x, y]) => {
    const real = players.find((each) => each.unum === unum && teamOn(each.side, leftTeam) === team)?.head.position;
    return real && Math.hypot(sign * x - real.x, sign * y - real.y) > MISPLACED;
  });
  return { ...mind, robots };
}
