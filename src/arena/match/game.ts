import { setTimeout as sleep } from "node:timers/promises";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { isClockRunning } from "../../core/soccer/play-mode.js";
import { importUserModule } from "../../core/user-module.js";
import { Divergence } from "../../simulation/divergence.js";
import { SeededRandom } from "../../simulation/vision/seeded-random.js";
import { Arena } from "../arena.js";
import { fieldFolder } from "./foreign-squad.js";
import type { MatchFrame } from "./frame.js";
import type { GameResult } from "./result.js";
import { type GameSettings, type Pair, TeamError, type TeamIndex, teamOn } from "./settings.js";
import { type Call, fieldModule, type Squad } from "./squad.js";
import { Tally } from "./tally.js";
import { teamOf } from "./team.js";

/** How long the players get to line up before each half. */
const LINE_UP_CYCLES = 150;
/** The seed puts the ball up to this many metres off the centre spot. Without noise, all games would else be the same. */
const BALL_SCATTER = 0.01;

/** Follows a game, as the log and a live view do. The game waits for a promise that it returns. */
export type Spectator = (frame: MatchFrame, squads: Pair<Squad>) => Promise<void> | void;

/**
 * Plays one game in this process. Each half has an arena of its own, in which the left team kicks off, and the teams
 * change ends. With an even seed team A starts on the left.
 */
export async function playGame(game: GameSettings, spectators: readonly Spectator[] = []): Promise<GameResult> {
  const { server, engine, noise, seconds, seed, trustedNetwork, command } = game;
  const tally = new Tally(server);
  const problems: string[] = [];
  const random = new SeededRandom(seed);
  const entrants = [await answering(0, () => enter(game, 0)), await answering(1, () => enter(game, 1))];

  for (let half = 1; half <= game.halves; half++) {
    const leftTeam = game.teams[1].size > 0 && (seed + half) % 2 === 0 ? 1 : 0;
    const options = { server, engine, noise, trustedNetwork, command };
    const arena = await Arena.start({ ...options, halfSeconds: seconds, seed: 2 * seed + half - 1 });
    const squads: Pair<Squad> = [{ agents: [] }, { agents: [] }];
    try {
      for (const team of leftTeam === 0 ? ([0, 1] as const) : ([1, 0] as const)) {
        squads[team] = await answering(team, () => entrants[team]!({ arena, game, team, half }));
      }
      const ball = [random.within(BALL_SCATTER), random.within(BALL_SCATTER)] as const;
      let due = performance.now();
      for await (const frame of playHalf(arena, squads, { half, leftTeam, goals: tally.goals }, ball, seconds)) {
        tally.count(frame);
        for (const spectator of spectators) await spectator(frame, squads);
        if (!game.realTime) continue;
        due = Math.max(due + 1000 * CYCLE_SECONDS, performance.now());
        await sleep(Math.max(0, due - performance.now()));
      }
    } catch (error) {
      // Also while the other team joins.
      const cause = error instanceof TeamError ? error.cause : error;
      throw cause instanceof Divergence && cause.fastest
        ? new TeamError(teamOn(cause.fastest.side, leftTeam), cause)
        : error;
    } finally {
      for (const squad of squads) squad.hold?.(false);
      for (const squad of squads) problems.push(...((await squad.close?.()) ?? []));
      await arena.close();
    }
  }
  return { seed, ...tally.figures, problems };
}

/** Gives the way to field a team. */
async function enter(game: GameSettings, team: TeamIndex): Promise<(call: Call) => Promise<Squad>> {
  const { path, kind, size } = game.teams[team];
  if (size === 0) return () => Promise.resolve({ agents: [] });
  if (kind === "folder") return fieldFolder;
  // A copy with module-level state of its own.
  const module = teamOf(await importUserModule(path));
  return (call) => fieldModule(module, call);
}

async function answering<Result>(team: TeamIndex, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    // The team that is already there plays on while the other joins.
    throw error instanceof TeamError ? error : new TeamError(team, error);
  }
}

async function* playHalf(
  arena: Arena,
  squads: Pair<Squad>,
  { half, leftTeam, goals: before }: Pick<MatchFrame, "half" | "leftTeam" | "goals">,
  ball: readonly [number, number],
  seconds: number,
): AsyncGenerator<MatchFrame> {
  const agents = new Map(squads.flatMap(({ agents }) => agents.map((agent) => [agent.side + agent.unum, agent])));
  let kickOffTime = Infinity;
  let foulsSeen = 0;
  for (let cycle = 0; ; cycle++) {
    for (const squad of squads) squad.hold?.(false);
    if (cycle === LINE_UP_CYCLES) {
      await arena.reset({ playMode: "KickOff_Left", ball });
      kickOffTime = arena.truth.time;
    } else await arena.step();
    for (const squad of squads) squad.hold?.(true);
    const { time, playMode, score, ball: trueBall, players } = arena.truth;
    const gameTime = Math.max(0, Math.round((time - kickOffTime) * 100) / 100);
    const [a, b] = leftTeam === 0 ? [score.left, score.right] : [score.right, score.left];
    const fouls = arena.fouls.slice(foulsSeen);
    foulsSeen += fouls.length;
    yield {
      ...{ half, leftTeam, time, gameTime, playMode, score, fouls, ball: trueBall },
      goals: [before[0] + a, before[1] + b],
      players: players.map((player) => {
        return { ...player, joints: agents.get(player.side + player.unum)?.world.body.jointAngles };
      }),
    };
    // The practice server has no referee to end a half.
    if (cycle >= LINE_UP_CYCLES && (!isClockRunning(playMode) || gameTime > seconds)) return;
  }
}
