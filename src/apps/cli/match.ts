import { availableParallelism, totalmem } from "node:os";
import { Command, Option } from "commander";
import { z } from "zod";
import { identifyTeam, type TeamIdentity } from "../../arena/match/fingerprint.js";
import { type Failure, failureOf } from "../../arena/match/job.js";
import { type GameResult, readResults } from "../../arena/match/result.js";
import { playSeries } from "../../arena/match/series.js";
import { type Fixture, fixtureSchema, LETTERS, type Pair, type TeamIndex } from "../../arena/match/settings.js";
import { describe, summarize } from "../../arena/match/summary.js";
import { LEAGUE_SIZES } from "../../arena/match/team.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import type { ServerName } from "../../core/soccer/server.js";
import { TEAM_SIZE } from "../../core/soccer/side.js";
import { numberFlag } from "./flags.js";
import { printJsonLine, warn } from "./output.js";
import { Progress } from "./progress.js";

interface Flags extends Pick<Fixture, "server" | "noise" | "halves" | "seconds"> {
  engine?: Fixture["engine"];
  size?: number;
  opponents?: number;
  games: number;
  seed: number;
  jobs?: number;
  out?: string;
  log: boolean;
  json?: boolean;
  merge?: string;
  realTime?: boolean;
  watch?: boolean;
  record?: string;
  trustedNetwork?: boolean;
  serverCommand?: string;
}

/** The league's team size, and the quickest engine on which robots walk. */
const LEAGUES: Record<ServerName, { size: number; engine: Fixture["engine"] }> = {
  simspark: { size: LEAGUE_SIZES.simspark, engine: "installed" },
  mujoco: { size: LEAGUE_SIZES.mujoco, engine: "embedded" },
};
/** The most that one game takes, in bytes. */
const MEMORY = { embedded: 0.5e9, installed: 3.5e9 };
const between = (least: number, most: number): ((text: string) => number) => numberFlag(z.int().min(least).max(most));

export const command = new Command("match")
  .description("play games between two teams, and say which is better")
  .argument("[A]", "a Team module, or a folder with a start.sh")
  .argument("[B]", "the same (default: A again)")
  .addOption(new Option("--server <name>").choices(fixtureSchema.shape.server.options).default("mujoco"))
  .addOption(
    new Option("--engine <name>", "default: embedded for mujoco, installed for simspark").choices(
      fixtureSchema.shape.engine.options,
    ),
  )
  .option("--size <players>", "of each team (default: 7 for mujoco, 11 for simspark)", between(1, TEAM_SIZE))
  .option("--opponents <players>", "of team B; 0 is an empty pitch (default: as many)", between(0, TEAM_SIZE))
  .option("--seconds <seconds>", "of each half", numberFlag(z.number().min(1).max(3600)), 300)
  .option("--halves <count>", "1 or 2", between(1, 2), 2)
  .option("--noise", "noisy vision on the embedded MuJoCo engine")
  .option("--games <count>", "of the series", between(1, 100_000), 1)
  .option("--seed <n>", "of the first game; the next ones count up", between(0, 2 ** 40), 0)
  .option("--jobs <count>", "games at once (default: one for each core, as memory allows)", between(1, 1024))
  .option("--out <folder>", "keep each game's result, log and recordings there, and resume from it")
  .option("--no-log", "with --out: keep only the results")
  .option("--merge <folder>", "play nothing, and sum up the results in this folder")
  .option("--json", "print the summary as JSON")
  .option("--real-time", "play no faster than real time")
  .addOption(
    new Option("--watch", "show the game live in the inspector, in real time")
      .conflicts(["games", "log", "record", "merge"])
      .implies({ realTime: true }),
  )
  .addOption(
    new Option("--record <folder>", "record team A's numbers 1 to 3, with the truth").conflicts(["out", "games"]),
  )
  .option("--trusted-network", "allow rcssserver3d, which listens on every network interface")
  .option("--server-command <file>", "the installed server's executable, if it is not on the PATH")
  .action((a: string | undefined, b: string | undefined, flags: Flags) => {
    if (flags.merge !== undefined && a === undefined) return merge(flags.merge, flags);
    if (flags.merge === undefined && a !== undefined) return play([a, b ?? a], flags);
    throw new PitchsightError("INVALID_OPTIONS", "Name one or two teams, or else a folder with --merge.");
  });

async function play(paths: Pair<string>, flags: Flags): Promise<void> {
  const { server, noise, halves, seconds, games, log, realTime, record, trustedNetwork } = flags;
  const league = LEAGUES[server];
  const { engine = league.engine, size = league.size, opponents = size } = flags;
  if (Math.max(size, opponents) > league.size) {
    throw new PitchsightError("INVALID_OPTIONS", `A team on "${server}" has at most ${league.size} players.`);
  }
  if (engine === "embedded" && league.engine !== engine) warn("On this engine robots do not walk or touch the ball.");
  const progress = new Progress();
  const title = (seed: number): string => `Game ${seed - flags.seed + 1} (seed ${seed})`;
  const nameOf = (team: TeamIndex): string => `team ${LETTERS[team]} (${paths[team]})`;
  const onFailure = ({ code, message, team, stack }: Failure, seed: number): void => {
    const who = team === undefined ? `${nameOf(0)} against ${nameOf(1)}` : nameOf(team);
    progress.print(`pitchsight: ${title(seed)}, ${who}: ${message} [${code}]`);
    for (const line of stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? []) progress.print(line);
    process.exitCode = 1;
  };

  const identify = (team: TeamIndex): Promise<TeamIdentity | void> =>
    identifyTeam(paths[team]).catch((error: unknown) => onFailure({ ...failureOf(error), team }, flags.seed));
  const a = await identify(0);
  const b = a && (await identify(1));
  if (!a || !b) return;
  const teams: Fixture["teams"] = [
    { ...a, size },
    { ...b, size: opponents },
  ];
  const fixture = { teams, server, engine, noise, halves, seconds };

  const stop = new AbortController();
  const interrupt = (): void => {
    process.exitCode = 130;
    stop.abort();
  };
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const { jobs = Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY[engine]))) } = flags;
  const watch = flags.watch ? await (await import("./watch.js")).watchGame(server, flags.seed, flags.out) : undefined;
  const out = watch?.out ?? flags.out;
  const results = await playSeries(
    fixture,
    {
      ...{ jobs, out, log, realTime, record, trustedNetwork, command: flags.serverCommand, signal: stop.signal },
      seeds: Array.from({ length: games }, (_, k) => flags.seed + k),
    },
    {
      onFailure,
      onFrame: watch?.onFrame,
      onProgress: (played) => progress.show(`Played ${played.toFixed(2)} of ${games}`),
      onResult({ seed, goals, problems }) {
        progress.print(`${title(seed)}: A ${goals[0]}, B ${goals[1]}`);
        for (const problem of problems) progress.print(`pitchsight: ${title(seed)}, ${problem}`);
      },
    },
  )
    .finally(() => stop.abort())
    .catch(async (error: unknown) => {
      await watch?.close();
      throw error;
    });
  progress.clear();
  await watch?.finish();
  if (results.length === 0) return;
  if (results.length < games) warn(`Only ${results.length} of ${games} games finished.`);
  await report(fixture, results, flags);
}

async function merge(folder: string, flags: Flags): Promise<void> {
  const { fixture, results } = await readResults(folder);
  if (!fixture) throw new PitchsightError("FILE_UNREADABLE", printable(`${folder} holds no game-SEED.json.`));
  const missing = results.at(-1)!.seed - results[0]!.seed + 1 - results.length;
  if (missing > 0) warn(`Seeds ${results[0]!.seed} to ${results.at(-1)!.seed} lack ${missing} of their games.`);
  await report(fixture, results, flags);
}

async function report(fixture: Fixture, results: GameResult[], { json }: Flags): Promise<void> {
  const summary = summarize(fixture, results);
  if (json) await printJsonLine(summary);
  else console.log(describe(summary));
}
