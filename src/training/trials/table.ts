import { Motion, type MotionOptions } from "../../motion/motion.js";
import { uniformRandom, within } from "../random.js";
import type { TrainingSession } from "../session.js";
import { mean, median } from "../statistics.js";
import { canPush, type Disturbance, pause, pushToward } from "./disturbances.js";
import { timeGetUp } from "./getting-up.js";
import { dribbleSpeed, type KickOutcome, tryKick } from "./kicking.js";
import { keeperOf, trySave } from "./saving.js";
import { countFalls, type Pace, roam, topSpeed, withstands } from "./walking.js";

/** One line of the table of a robot's skills. */
export interface Row {
  readonly title: string;
  /** Runs the trials and words the result. `share` scales their number. */
  measure(session: TrainingSession, options: MotionOptions, random: () => number, share: number): Promise<string>;
}

const TRIALS = {
  speed: 3,
  fallSeconds: 600,
  disturbed: 40,
  sprints: 10,
  getUp: 50,
  straightKick: 10,
  kick: 20,
  dribble: 4,
  save: 20,
};
/** The seconds allowed for getting up, by kind of motor: the Nao's and the T1's. */
const GET_UP_LIMITS = { speed: 3.5, servo: 8 };
const FALLS = ["front", "back", "left", "front", "back", "right"] as const;
/** Metres. */
const SHORTEST_KICK = 3;

/** The rows of the table, by the skill that they measure. */
export const ROWS: Readonly<
  Record<"walk" | "falls" | "upsets" | "get-up" | "kick" | "dribble" | "save", readonly Row[]>
> = {
  walk: [
    speedRow("Forward, m/s", "forward", 2),
    speedRow("Backward, m/s", "backward", 2),
    speedRow("Sideways, m/s", "sideways", 2),
    speedRow("Turning, deg/s", "turning", 0),
  ],
  falls: [
    {
      title: "Falls under random commands",
      async measure({ agent }, options, random, share) {
        const seconds = Math.ceil(share * TRIALS.fallSeconds);
        return `${await countFalls(agent, options, seconds, random)} in ${seconds} s`;
      },
    },
    {
      title: "Falls on the way to changing places",
      async measure({ agent }, options, random, share) {
        const seconds = Math.ceil(share * TRIALS.fallSeconds);
        const { falls, metres } = await roam(agent, options, seconds, random);
        return `${falls} in ${seconds} s, at ${(metres / seconds).toFixed(2)} m/s`;
      },
    },
  ],
  upsets: [
    upsetRow("Pauses of 100 ms that end in a fall", () => pause, false),
    upsetRow("The same at top speed", () => pause, true),
    upsetRow("Pushes that end in a fall", (random) => pushToward(within(random, 180)), false),
  ],
  "get-up": [
    {
      title: "Getting up in time",
      async measure({ agent }, options, random, share) {
        const limit = GET_UP_LIMITS[agent.robot.motor.kind];
        const times = await inTurn(share * TRIALS.getUp, (k) =>
          timeGetUp(agent, options, FALLS[k % FALLS.length]!, random),
        );
        const count = times.filter((seconds) => seconds <= limit).length;
        return `${count} of ${times.length} within ${limit} s; median ${median(times).toFixed(1)} s`;
      },
    },
  ],
  kick: [
    {
      title: "Kick from 2 m behind, median",
      async measure(session, options, random, share) {
        const kicks = await inTurn(share * TRIALS.straightKick, () =>
          tryKick(session, options, random, { bearing: 0 }),
        );
        return `${median(kicks.map(({ seconds }) => seconds)).toFixed(1)} s`;
      },
    },
    {
      title: "Kick from any side, medians",
      async measure(session, options, random, share) {
        const count = Math.ceil(share * TRIALS.kick);
        const kicks = await inTurn(count, (k) =>
          tryKick(session, options, random, { bearing: 180 * spread(k, count, random) }),
        );
        const typical = (name: keyof KickOutcome): string => median(kicks.map((kick) => +kick[name])).toFixed(1);
        const falls = kicks.filter(({ hasFallen }) => hasFallen).length;
        return `${typical("seconds")} s, ${typical("distance")} m, ${typical("miss")}°; falls ${falls} of ${count}`;
      },
    },
    {
      title: "Kicks to a distance that stop within 15 %",
      async measure(session, options, random, share) {
        const { longest } = new Motion(session.agent, options).estimateKick([0, 0]);
        const count = Math.ceil(share * TRIALS.kick);
        const errors = await inTurn(count, async (k) => {
          const distance = SHORTEST_KICK + (longest - SHORTEST_KICK) * Math.abs(spread(k, count, random));
          const trial = { distance, bearing: within(random, 45), from: 1 };
          return Math.abs((await tryKick(session, options, random, trial)).distance / distance - 1);
        });
        return `${errors.filter((error) => error <= 0.15).length} of ${count}`;
      },
    },
  ],
  dribble: [
    {
      title: "Dribbling, m/s",
      measure: async (session, options, random, share) =>
        mean(await inTurn(share * TRIALS.dribble, () => dribbleSpeed(session, options, random))).toFixed(2),
    },
  ],
  save: [
    {
      title: "Ground shots saved",
      async measure(session, options, random, share) {
        const count = Math.ceil(share * TRIALS.save);
        const agent = await keeperOf(session);
        const shots = await inTurn(count, (k) =>
          trySave({ ...session, agent }, options, random, spread(k, count, random)),
        );
        if (agent !== session.agent) await agent.close();
        return `${shots.filter(({ isSaved }) => isSaved).length} of ${count}`;
      },
    },
  ],
};

/** A random number in the k-th of `count` equal parts of -1 to 1, so that few trials cover the range. */
function spread(k: number, count: number, random: () => number): number {
  return (2 * (k + random())) / count - 1;
}

export const ALL_ROWS = Object.values(ROWS).flat();

/** One cell of the table. */
export interface RowJob {
  /** The index in {@link ALL_ROWS}. */
  readonly row: number;
  readonly motion: MotionOptions;
  readonly seed: number;
  readonly share: number;
}

export function measureRow(session: TrainingSession, { row, motion, seed, share }: RowJob): Promise<string> {
  return ALL_ROWS[row]!.measure(session, motion, uniformRandom(seed, row), share);
}

function speedRow(title: string, pace: Pace, decimals: number): Row {
  return {
    title,
    async measure({ agent }, options, random, share) {
      const speeds = await inTurn(share * TRIALS.speed, () => topSpeed(agent, options, pace, random));
      return mean(speeds).toFixed(decimals);
    },
  };
}

function upsetRow(title: string, choose: (random: () => number) => Disturbance, isSprint: boolean): Row {
  return {
    title,
    async measure(session, options, random, share) {
      if (choose(random) !== pause && !canPush(session)) return "not on this engine";
      const outcomes = await inTurn(share * (isSprint ? TRIALS.sprints : TRIALS.disturbed), () =>
        withstands(session, options, { disturbance: choose(random), isSprint }, random),
      );
      return `${outcomes.filter((isUp) => !isUp).length} of ${outcomes.length}`;
    },
  };
}

async function inTurn<Result>(count: number, trial: (index: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < count) results.push(await trial(results.length));
  return results;
}
