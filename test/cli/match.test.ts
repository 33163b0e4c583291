import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, foreignTeam, isRunning, pidsIn } from "../match/teams.js";
import { linesOf } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const SHORT = ["--size", "1", "--seconds", "1", "--halves", "1"];
const match = (...args: string[]) => startCli("match", ...SHORT, ...args).done;

/** TypeScript in a project that has neither pitchsight nor `"type": "module"`, with state in a second file. */
const COUNTING_TEAM = {
  "package.json": "{}",
  "state.ts": "export const names: string[] = [];",
  "team.ts": `
    import { Agent } from "pitchsight";
    import { names } from "./state.js";
    export default {
      options: () => ({ radio: true, teamName: "Mine" }),
      player(agent: Agent) {
        names.push(agent.teamName);
        console.log(agent.side, names.join(), agent instanceof Agent);
        return () => agent.setJointTarget("hj1", 50 * Math.random());
      },
    };`,
};

it("plays a series that swaps sides, resumes, replays from a seed and merges", { timeout: 300_000 }, async () => {
  const folder = folderWith(COUNTING_TEAM);
  const [team, out] = [join(folder, "team.ts"), join(folder, "out")];
  const series = [team, "--games", "2", "--seed", "4", "--out", out, "--json"];
  const first = await match(...series);
  expect(first.status, first.stderr).toBe(0);
  for (const line of ["left Blue", "right Red", "left Red", "right Blue"])
    expect(first.stderr).toContain(`${line} true\n`);
  expect(JSON.parse(first.stdout)).toMatchObject({
    games: [4, 5].map((seed) => ({ seed, goals: [0, 0] })),
    goalDifference: { mean: 0 },
    better: null,
  });

  const recording = (seed: number) => linesOf(join(out, `game-${seed}/half-1/Red-1.msgs.gz`));
  const [before, keptAt] = [recording(5), statSync(join(out, "game-4.json")).mtimeMs];
  rmSync(join(out, "game-5.json"));
  const second = await match(...series);
  expect([second.stdout, statSync(join(out, "game-4.json")).mtimeMs]).toEqual([first.stdout, keptAt]);
  expect(second.stderr).toContain("Game 2 (seed 5)");
  expect(recording(5)).toEqual(before);

  writeFileSync(join(folder, "state.ts"), 'export const names = ["changed"];');
  const [merged, changed] = await Promise.all([startCli("match", "--merge", out, "--json").done, match(...series)]);
  expect(merged.stdout).toBe(first.stdout);
  expect(changed).toMatchObject({ status: 1, stderr: expect.stringContaining("the code of team A differs") });
});

it("names the team, the game and the seed of a failure, and keeps finished games", { timeout: 300_000 }, async () => {
  const folder = folderWith({
    "idle.mjs": "export default { player: () => () => {} };",
    "none.mjs": "export const player = () => () => {};",
    "left.mjs": `export default { player: (agent) => async () => {
      if (agent.side === "left") throw new Error("Not this end");
    } };`,
  });
  const [idle, out] = [join(folder, "idle.mjs"), join(folder, "out")];
  const quick = ["--server", "simspark", "--engine", "embedded"];
  const [noTeam, noScript, throwing] = await Promise.all([
    match(idle, join(folder, "none.mjs"), "--seed", "7", ...quick),
    match(folder),
    match(idle, join(folder, "left.mjs"), "--games", "2", "--jobs", "1", "--out", out, "--no-log", ...quick),
  ]);
  expect([noTeam.status, noScript.status, throwing.status]).toEqual([1, 1, 1]);
  expect(noTeam.stderr).toMatch(/Game 1 \(seed 7\), team B \(.*none.mjs\): This module is no Team/);
  expect(noScript.stderr).toMatch(/Game 1 \(seed 0\), team A \(.*\): This folder has no start.sh/);
  expect(throwing.stderr).toMatch(/Game 2 \(seed 1\), team B \(.*left.mjs\): Not this end.*\n +at .*left.mjs/);
  expect([0, 1].map((seed) => existsSync(join(out, `game-${seed}.json`)))).toEqual([true, false]);
});

it("names the team whose robot makes the physics diverge, and plays the next game", { timeout: 300_000 }, async () => {
  const folder = folderWith({ "idle.mjs": "export default { player: () => () => {} };" });
  const teams = [join(folder, "idle.mjs"), foreignTeam("mujoco", ["flail-on-left"])];
  const { status, stderr } = await match(...teams, "--seed", "5", "--games", "2", "--jobs", "1", "--out", folder);
  expect(stderr).toMatch(/Game 1 \(seed 5\), team B \(.*\): The physics diverged.* Guests 1\. \[PHYSICS_DIVERGED]/);
  expect(stderr).toContain("Only 1 of 2 games finished");
  expect([status, ...[5, 6].map((seed) => existsSync(join(folder, `game-${seed}.json`)))]).toEqual([1, false, true]);
});

it("leaves no process after Ctrl-C", { timeout: 300_000 }, async () => {
  const folder = folderWith({ "a.mjs": 'console.log("pid", process.pid); export default { player: () => () => {} };' });
  const teams = [join(folder, "a.mjs"), foreignTeam("simspark", ["answer"])];
  const flags = ["--server", "simspark", "--engine", "embedded", "--size", "1", "--real-time", "--out", folder];
  const run = startCli("match", ...teams, ...flags);
  const output = () => readFileSync(join(folder, "game-0/half-1/team-B.txt"), "utf8");
  await expect.poll(output, { timeout: 200_000 }).toContain("(pm ");
  run.child.kill("SIGINT");
  const { status, stderr } = await run.done;
  const pids = pidsIn(stderr + output());
  expect([status, pids.length]).toEqual([130, 2]);
  await expect.poll(() => pids.filter(isRunning), { timeout: 10_000 }).toEqual([]);
});
