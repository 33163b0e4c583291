// The package as users get it: a tarball, installed in an empty folder.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { filesIn } from "../../tools/files.js";
import { IMPORT_PATHS } from "../../tools/import-paths.js";
import { ROOT, scratchFolder } from "../support/files.js";
import { initProject, INSTALL, shellIn } from "./user-project.js";

const MATCH = "node_modules/pitchsight/examples/recordings/match.msgs.gz";
const tool = (name: string) => join(ROOT, "node_modules/.bin", name);
const run = (folder: string, command: string, ...args: string[]) => shellIn(folder)(command, ...args);

/** The import paths that need no vitest. */
const PATHS = IMPORT_PATHS.filter(({ path }) => !path.endsWith("/vitest"));

/** What `tsc` says of these files, and of the declarations that they reach, in a project with no tsconfig.json. */
function typeErrors(folder: string, ...args: string[]) {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  const { stdout, status } = spawnSync(tool("tsc"), [...flags, ...args], { cwd: folder, encoding: "utf8" });
  return status === 0 ? [] : stdout.split("\n");
}

describe("from a tarball", () => {
  const folder = scratchFolder(afterAll);
  const cli = join(folder, "node_modules/.bin/pitchsight");
  let tarball: string;
  beforeAll(() => {
    tarball = join(
      folder,
      run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1)!,
    );
    initProject(folder);
    run(folder, "npm", ...INSTALL, tarball);
  });

  /** Starts a subcommand that keeps running, and resolves with the first match in its output. */
  async function start(pattern: RegExp, ...args: string[]) {
    const child = spawn(cli, args, { cwd: folder });
    onTestFinished(() => void child.kill());
    let output = "";
    child.stdout.on("data", (text) => (output += text));
    while (!pattern.test(output)) await once(child.stdout, "data");
    return pattern.exec(output)![1]!;
  }
  const node = (code: string) => run(folder, process.execPath, "--input-type=module", "--eval", code).trim();

  test("npx pitchsight demo shows a match", () => {
    expect(run(folder, "npx", "--no", "pitchsight", "demo")).toMatch(/upright .* rolling/);
  });

  test("match plays a team in TypeScript", () => {
    const team = "node_modules/pitchsight/examples/soccer-team.ts";
    const output = run(folder, cli, "match", team, "--size", "1", "--seconds", "1", "--halves", "1", "--json");
    expect(JSON.parse(output).games).toMatchObject([{ goals: [0, 0] }]);
  });

  test("publint finds nothing", () => {
    expect(() => run(ROOT, tool("publint"), "run", tarball, "--strict")).not.toThrow();
  });

  test.each(PATHS)("$path has all its exports, with no vitest installed", async ({ path, source }) => {
    const names = Object.keys(await import(source)).sort();
    expect(existsSync(join(folder, "node_modules/vitest"))).toBe(false);
    expect(node(`console.log(Object.keys(await import("${path}")).join());`)).toBe(names.join());
  });

  test("every export, the README's first example and the example programs type-check, and a mix of frames does not", async () => {
    const example = /```ts\n([^]*?)```/.exec(readFileSync(join(ROOT, "README.md"), "utf8"))![1]!;
    const mistake =
      "// @ts-expect-error A seen point is not in the team frame.\nawait agent.run(({ data }) => agent.lookAt(data.ball!));";
    const files = new Map([["agent.ts", example + mistake]]);
    for (const { path, source } of PATHS) {
      const names = Object.keys(await import(source));
      files.set(`${basename(path)}.ts`, `export { ${names.join()} } from "${path}";`);
    }
    for (const [file, code] of files) writeFileSync(join(folder, file), code);
    const programs = filesIn("examples", ".ts")
      .filter((file) => !file.endsWith(".test.ts"))
      .map((file) => join("node_modules/pitchsight", relative(ROOT, file)));
    expect(typeErrors(folder, ...files.keys())).toEqual([]);
    expect(typeErrors(folder, "--lib", "es2023", "--skipLibCheck", ...programs)).toEqual([]);
  });

  test.each(
    filesIn("src/apps/cli", ".ts")
      .filter((file) => readFileSync(file, "utf8").includes("export const command"))
      .map((file) => basename(file, ".ts")),
  )("pitchsight %s loads, and has its help", (name) => {
    expect(run(folder, cli, name, "--help")).toContain(`Usage: pitchsight ${name} `);
  });

  test("an agent with the monitor and the motion kit moves its legs on the practice server", () => {
    const output = node(`
      import { Agent } from "pitchsight";
      import { Motion } from "pitchsight/motion";
      import { startPracticeServer } from "pitchsight/testing";
      const server = await startPracticeServer({ mode: "sync", port: 0, monitorPort: 0 });
      const agent = await Agent.connect({ teamName: "Blue", port: server.port, monitor: { port: server.monitorPort } });
      const motion = new Motion(agent);
      for (let cycle = 0; cycle < 100 || !agent.truePose; cycle++) {
        await agent.step();
        motion.stand();
      }
      console.log(String(agent.world.body.jointAngles.llj4));
      await agent.close();
      await server.close();`);
    expect(Number(output)).toBeLessThan(-10);
  });

  test("parse, track and evaluate read the bundled match", () => {
    expect(run(folder, cli, "parse", MATCH).trimEnd().split("\n")).toHaveLength(800);
    writeFileSync(join(folder, "estimates.jsonl"), run(folder, cli, "track", MATCH));
    expect(run(folder, cli, "evaluate", MATCH, "--estimates", "estimates.jsonl", "--html", "report.html")).toMatch(
      /Head position/i,
    );
    expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("uPlot");
  });

  test.each([
    [["--monitor-port", "0"], 1],
    [["--replay", MATCH], 6],
  ])("an agent joins serve %o", async (flags, unum) => {
    const port = await start(/127\.0\.0\.1:(\d+)/, "serve", "--port", "0", ...flags);
    const join = `const agent = await Agent.connect({ teamName: "Alpha", port: ${port} });`;
    expect(
      node(`import { Agent } from "pitchsight"; ${join} console.log(String(agent.unum)); await agent.close();`),
    ).toBe(`${unum}`);
  });

  test("inspect serves its page and the page's script", async () => {
    const url = await start(/(http:\S+)/, "inspect", "--port", "0");
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)![1]!, url));
    expect(script.status).toBe(200);
    expect((await script.text()).length).toBeGreaterThan(10_000);
  });

  test("the example vision test runs with the user's own vitest", () => {
    const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    run(folder, "npm", "install", "--prefer-offline", `vitest@${devDependencies.vitest}`);
    for (const file of ["find-corners.ts", "find-corners.test.ts"]) {
      writeFileSync(join(folder, file), readFileSync(join(folder, "node_modules/pitchsight/examples", file)));
    }
    expect(
      JSON.parse(run(folder, "npx", "--no", "--", "vitest", "run", "--reporter=json")).numPassedTests,
    ).toBeGreaterThan(1);
  });
});
