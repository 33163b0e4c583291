import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { LOOPBACK } from "../../core/wire/listen.js";
import { TeamProxy } from "./proxy.js";
import { createFolder } from "./result.js";
import { LETTERS, START_SCRIPT } from "./settings.js";
import { type Call, type Squad, TEAM_NAMES } from "./squad.js";

/** How long the start waits for the next player, and for one once the script and all that it started have ended. */
const WAIT_MS = { forPlayer: 60_000, afterEnd: 3000, forAnswers: 10_000 };
/** A player that has answered this many percepts in a row has finished loading. */
const READY_STREAK = 10;
const POLL_MS = 10;

/**
 * Runs its arguments, and kills its process group when its input ends, which happens however the parent dies. A team's
 * own kill.sh goes by name, and would end the games beside this one. Descriptor 3 closes when all have ended.
 */
const KEEPER = '"$@" </dev/null & exec 3>&-; read -r _; kill -KILL 0';

/** Starts a folder's `start.sh HOST PORT` behind a proxy, and resolves when its players are on the pitch. */
export async function fieldFolder({ arena, game, team, half }: Call): Promise<Squad> {
  const { path, size } = game.teams[team];
  const other = team === 0 ? 1 : 0;
  const before = arena.truth.players;
  const takenName = before[0]?.team ?? (game.teams[other].kind === "module" ? TEAM_NAMES[other] : undefined);
  const proxy = await TeamProxy.open({ server: game.server, serverPort: await arena.agentPort(), size, takenName });
  const outputPath = join(game.folder, `half-${half}`, `team-${LETTERS[team]}.txt`);
  const script = await startScript(path, proxy.port, size, outputPath);
  const stop = (): Promise<unknown> => proxy.close().then(script.stop);
  const side = before.length > 0 ? "right" : "left";
  const countPlayers = (): number => arena.truth.players.filter((player) => player.side === side).length;

  let count = 0;
  try {
    for (let cameAt = performance.now(); ; await sleep(POLL_MS)) {
      await arena.step();
      if (countPlayers() > count) cameAt = performance.now();
      count = countPlayers();
      const waited = performance.now() - cameAt;
      const isComplete = count + proxy.lost.length >= size;
      if (isComplete && proxy.players.every(({ relay }) => relay.streak >= READY_STREAK)) break;
      if (waited > (isComplete ? WAIT_MS.forAnswers : WAIT_MS.forPlayer)) break;
      if (count === 0 && performance.now() > script.endedAt + WAIT_MS.afterEnd) break;
    }
    if (count === 0) {
      const lastLine = (await readFile(outputPath, "utf8")).trim().split("\n").at(-1)!.slice(0, 300) || "nothing";
      const message = `${START_SCRIPT} fielded no player. It last printed: ${lastLine} (all is in ${outputPath})`;
      throw new PitchsightError("TEAM_FAILED", message);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  for (const { relay } of proxy.players) relay.misses = 0;

  return {
    agents: [],
    hold: (isHeld) => proxy.hold(isHeld),
    async close() {
      const problems = [
        ...(count < size ? [`only ${count} of ${size} players came`] : []),
        ...proxy.lost.map((unum) => `player ${unum} crashed or left`),
        ...proxy.players.flatMap(({ unum, relay: { misses } }) =>
          misses > 0 ? [`player ${unum} did not answer in ${misses} cycles`] : [],
        ),
      ];
      await stop();
      const who = `team ${LETTERS[team]} (${path}), half ${half}`;
      return problems.length > 0 ? [`${who}: ${problems.join(", ")}. Its output is in ${outputPath}`] : [];
    },
  };
}

interface Script {
  /** By `performance.now()`. `Infinity` while it, or anything that it started, runs. */
  readonly endedAt: number;
  readonly stop: () => Promise<unknown>;
}

async function startScript(folder: string, port: number, size: number, outputPath: string): Promise<Script> {
  await createFolder(dirname(outputPath));
  const output = await open(outputPath, "w");
  // An archive can lose the right to execute.
  const isExecutable = (await stat(join(folder, START_SCRIPT))).mode & 0o100;
  const command = [...(isExecutable ? [] : ["bash"]), `./${START_SCRIPT}`, LOOPBACK, `${port}`];
  const keeper = spawn("bash", ["-c", KEEPER, "pitchsight", ...command], {
    cwd: folder,
    detached: true,
    env: { ...process.env, TEAM_SIZE: `${size}` },
    stdio: ["pipe", output.fd, output.fd, "pipe"],
  });
  const exited = once(keeper, "exit");
  const script = { endedAt: Infinity, stop: () => (keeper.stdin!.destroy(), exited) };
  keeper.stdio[3]?.on("data", () => {}).on("close", () => (script.endedAt = performance.now()));
  // Only now, since a short script can end during this wait.
  await Promise.race([once(keeper, "spawn"), exited]).finally(() => output.close());
  return script;
}
