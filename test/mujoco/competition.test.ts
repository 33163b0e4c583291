// From `pitchsight init` to a competition's two halves on the real server.
import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RobocupMonitor } from "pitchsight/monitor";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startServer, twoFreePorts } from "../../src/servers/process/server-process.js";
import { INSTALL, shellIn } from "../package/user-project.js";
import { ROOT, scratchFolder } from "../support/files.js";
import { BUILT_CLI, handIn } from "../support/hand-in.js";

const SIZE = 3;
const SOON = { timeout: 90_000 };
const scratch = scratchFolder(afterAll);
const project = join(scratch, "Röte Sterne");
const npm = (...args: string[]) => shellIn(project)("npm", ...args);

beforeAll(() => {
  execFileSync("npm", ["run", "build"], { cwd: ROOT });
  shellIn(scratch)(process.execPath, BUILT_CLI, "init", project);
  npm(...INSTALL);
});

/** The server of one half, with a monitor. Being ready is left to the players to find out. */
async function startHalf(port: number, monitorPort: number) {
  const args = ["--no-render", "--host", "127.0.0.1", "--aport", `${port}`, "--mport", `${monitorPort}`];
  const recipe = { command: "rcssservermj", installAdvice: "", args: () => args, isReady: () => true };
  const server = await startServer(recipe, { timeoutMs: 30_000 });
  onTestFinished(() => server.close());
  return server;
}

test("a new project passes its own tests and type check, also inside another project", () => {
  writeFileSync(join(scratch, "vitest.config.mjs"), 'export default { test: { include: ["test/*.ts"] } };');
  const report = JSON.parse(npm("test", "--silent", "--", "--reporter=json"));
  expect([report.numPassedTests > 0, report.numFailedTests]).toEqual([true, 0]);
  expect(npm("run", "--silent", "check")).toBe("");
});

test.runIf(process.platform === "linux")("packs a K1, which only the real server has", () => {
  const team = 'export default { options: () => ({ robotType: "K1" }), player: () => () => {} };';
  writeFileSync(join(project, "k1.js"), team);
  const flags = ["--size", "1", "--engine", "installed", "--out", "k1"];
  expect(npm("exec", "--no", "--", "pitchsight", "pack", "k1.js", ...flags)).toContain("Packed k1");
});

test.runIf(process.platform === "linux")("its packed team plays through a restart of the server", async () => {
  npm("run", "pack", "--", "--size", `${SIZE}`);
  const folder = join(scratch, "the organizer's copy");
  renameSync(join(project, "hand-in"), folder);
  rmSync(project, { recursive: true });
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(["start_penalty_kicker.sh", "start_penalty_goalie.sh"]));

  const [team, [port, monitorPort]] = [handIn(folder), await twoFreePorts()];
  const log = await team.start(port);
  await expect.poll(() => log(SIZE), SOON).toContain("Waiting for the server");

  /** Resolves when all have beamed onto the pitch, from where the server puts a newcomer. */
  async function linedUp(half: number) {
    const joins = () => Array.from({ length: SIZE }, (_, k) => log(k + 1).match(/plays on/g)?.length);
    await expect.poll(joins, SOON).toEqual(Array(SIZE).fill(half));
    const monitor = await RobocupMonitor.getMonitorInstance({ server: "mujoco", port: monitorPort });
    onTestFinished(() => monitor.close());
    const players = () => monitor.getSimulationState().getScene().getPlayers();
    await monitor.waitFor(() => players().filter(({ torso }) => Math.abs(torso!.position.y) < 18).length === SIZE);
    expect(monitor.getSimulationState().gameState.teamLeft).toBe("Rote-Sterne");
    return { monitor, players };
  }

  const first = await startHalf(port, monitorPort);
  await (await linedUp(1)).monitor.close();
  await first.close();
  await startHalf(port, monitorPort);
  const { monitor, players } = await linedUp(2);
  expect(team.players()).toHaveLength(SIZE);

  expect((await team.script("kill.sh")).status).toBe(0);
  expect(team.processes()).toEqual([]);
  // Only a server that still runs can tell that they have gone.
  await monitor.waitFor(() => players().length === 0);
  expect(log(1) + log(2) + log(3)).not.toContain("Crashed");
});
