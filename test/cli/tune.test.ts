import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fixture, scratchFolder } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const folder = scratchFolder(afterAll);
const checkpoint = ["--checkpoint", join(folder, "unused.json")];
const misspelt = join(folder, "misspelt.json");
writeFileSync(misspelt, '\uFEFF{ "kik": {} }');
const emptied = join(folder, "emptied.json");
writeFileSync(emptied, "");

test.each([
  [["tune", "kick", "--robot", "T1", "--motion", emptied], /emptied\.json is empty.*--out/],
  [["tune", "kick", "--robot", "T1", ...checkpoint, "--out", join(folder, "no/f.json")], /Cannot write.*f\.json/],
  [["tune", "kik", "--robot", "0"], /"kik" is no file, and none of walk, sprint, roam, get-up-front/],
  [["tune", "pass", "--robot", "T1", ...checkpoint, "--only", "window"], /tunes no "window".*strike\.easing\.x/],
  [["tune", "kick", "--robot", "0", ...checkpoint], /every network interface.*--trusted-network/],
  [["measure", "--robot", "t1", "--server-command", join(folder, "absent")], /absent was not found/],
  [["measure", "--motion", misspelt], /misspelt\.json.*kik/],
])("%j ends with a message and starts no server", async (args, message) => {
  const { status, stdout, stderr } = await startCli(...args).done;
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
});

const SHORT = ["--generations", "1", "--population", "4", "--final-episodes", "1"];

test("tunes a TypeScript task in several processes, to the same result as in one", async () => {
  const file = join(folder, "bend.ts");
  writeFileSync(
    file,
    `export default {
      robotType: "T1", parameters: { knee: 10 }, steps: { knee: 5 }, monitor: false,
      async episode(agent, { knee }: { knee: number }, random, arena) {
        console.error("pid", String(process.pid));
        await agent.reset({ at: [random(), 0], ball: [5, 5], playMode: "PlayOn" });
        agent.setJointTargets({ llj4: knee, rlj4: knee });
        await arena.step(10);
        return -arena.truth.players[0].torso.position.z;
      },
    };`,
  );
  const run = (servers) =>
    startCli("tune", file, ...SHORT, "--servers", servers, "--checkpoint", join(folder, `${servers}.json`)).done;
  const [alone, shared] = [await run("1"), await run("2")];
  expect(JSON.parse(alone.stdout).knee).not.toBe(10);
  expect(shared.stdout).toBe(alone.stdout);
  expect([alone, shared].map(({ stderr }) => new Set(stderr.match(/pid \d+/g)).size)).toEqual([1, 2]);
}, 120_000);

test("refuses a checkpoint after a file that its task imports has changed, but not after a comment has", async () => {
  const [file, skill] = [join(folder, "importing.ts"), join(folder, "skill.ts")];
  writeFileSync(
    file,
    `import { score } from "./skill.js";
    export default { robotType: "T1", parameters: { x: 0 }, steps: { x: 1 }, monitor: false, episode: async () => score };`,
  );
  const run = (text) => {
    writeFileSync(skill, text);
    return startCli("tune", file, ...SHORT, "--servers", "1", "--checkpoint", `${file}.json`).done;
  };
  expect(await run("export const score = 1;")).toMatchObject({ status: 0 });
  expect(await run("// A remark.\nexport const score = 1;")).toMatchObject({ status: 0 });
  // Not "scores": an installed server repeats none, so only the files can tell there.
  expect((await run("export const score = 2;")).stderr).toMatch(/differs in its episode/);
}, 120_000);

test("leaves a walk checkpoint of release 0.2.1 whole, and goes on from it as its refusal says", async () => {
  const file = join(folder, "old.json");
  copyFileSync(fixture("tuner/0.2.1-walk-T1.checkpoint.json"), file);
  const before = readFileSync(file, "utf8");
  const walk = ["tune", "walk", "--robot", "T1", "--servers", "1", ...SHORT];
  const refused = await startCli(...walk, "--checkpoint", file).done;
  expect(refused.stderr).toContain(`--motion ${file} --checkpoint NEW.json`);

  // So narrow a search stays where it starts.
  const { stdout, stderr } = await startCli(
    ...walk,
    "--step-scale",
    "1e-6",
    "--motion",
    file,
    "--checkpoint",
    `${file}.new`,
  ).done;
  const stored = Object.entries(JSON.parse(before).parameters).map(([name, x]) => [name, expect.closeTo(x, 2)]);
  expect(JSON.parse(stdout || "{}").gait, stderr).toMatchObject(Object.fromEntries(stored));
  expect(readFileSync(file, "utf8")).toBe(before);
}, 120_000);

test("writes over a parameter file of release 0.2.1 that it started from, and keeps its other skills", async () => {
  const file = join(folder, "motion.json");
  copyFileSync(fixture("tuner/0.2.1-T1.motion.json"), file);
  const before = JSON.parse(readFileSync(file, "utf8"));
  const flags = ["--robot", "T1", "--servers", "1", "--motion", file, "--out", file];
  const { status, stdout, stderr } = await startCli("tune", "kick", ...SHORT, ...flags, "--checkpoint", `${file}.run`)
    .done;
  expect({ status, stdout }, stderr).toEqual({ status: 0, stdout: "" });
  const { parameters } = JSON.parse(readFileSync(`${file}.run`, "utf8"));
  const kick = stderr.includes("the start is kept") ? before.kick : parameters;
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ ...before, kick });
}, 120_000);
