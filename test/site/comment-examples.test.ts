// Runs the examples of the reference as the site shows them. `npm run check:docs` type-checks the same text.
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Agent } from "pitchsight";
import { startPracticeServer } from "pitchsight/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { BUNDLED_MATCH, BUNDLED_TRUTH, fixture, ROOT, scratchFolder } from "../support/files.js";
import { codeOf, pagesIn } from "./pages.js";

/** These need a real server or RoboViz, or go to a default port by another way than `Agent.connect`. */
const NEEDS_MORE =
  /start(Simspark|Mujoco)Server|server: "mujoco"|pitchsight\/training|RoboViz|getMonitorInstance|new Communication/;
/** After this many cycles an example's agent is closed, which ends its `run()`. */
const CYCLES = 150;

const folder = scratchFolder(afterAll);
const examples = pagesIn("classes", "interfaces", "functions", "types", "variables").flatMap((page) =>
  codeOf(page).map((code, index) => ({ name: `${basename(page, ".html")}-${index + 1}`, code })),
);

async function run({ name, code }: (typeof examples)[number]) {
  const file = join(folder, `${name}.mts`);
  writeFileSync(file, code);
  await import(file);
}

beforeAll(() => {
  for (const name of ["match", "run"]) {
    copyFileSync(BUNDLED_MATCH, join(folder, `${name}.msgs.gz`));
    copyFileSync(BUNDLED_TRUTH, join(folder, `${name}.truth.jsonl.gz`));
  }
  writeFileSync(join(folder, "sparkmonitor.log"), gunzipSync(readFileSync(fixture("monitor-roster-server.log.gz"))));
  copyFileSync(fixture("version-2-run.msgs.gz"), join(folder, "recorded.msgs.gz"));
  cpSync(fixture("match-v1.pslog"), join(folder, "games/game-0/match.pslog"));
  process.chdir(folder);
  vi.spyOn(console, "log").mockImplementation(() => {});
  return () => process.chdir(ROOT);
});

/** Sends each `Agent.connect` without a port to a practice server of this test. */
async function redirectAgents() {
  const server = await startPracticeServer({ mode: "sync", port: 0, monitorPort: 0 });
  const connect = Agent.connect.bind(Agent);
  const agents: Agent[] = [];
  const spy = vi.spyOn(Agent, "connect").mockImplementation(async (options) => {
    let cycles = 0;
    const stop = (agent) => ({ onPercept: () => void (++cycles === CYCLES && agent.close()) });
    const agent = await connect({
      port: server.port,
      ...options,
      monitor: options.monitor && { port: server.monitorPort },
      plugins: [...(options.plugins ?? []), stop],
    });
    agents.push(agent);
    return agent;
  });
  onTestFinished(async () => {
    spy.mockRestore();
    await Promise.all(agents.map((agent) => agent.close()));
    await server.close();
  });
}

test("no example leaves a value to the reader's imagination", () => {
  expect(examples.length).toBeGreaterThan(40);
  expect(examples.filter(({ code }) => /^declare /m.test(code)).map(({ name }) => name)).toEqual([]);
});

for (const example of examples.filter(({ code }) => !NEEDS_MORE.test(code))) {
  if (example.code.includes('from "vitest"')) {
    describe(example.name, () => run(example));
  } else {
    test(`${example.name} runs as copied`, async () => {
      await redirectAgents();
      await expect(run(example)).resolves.toBeUndefined();
    });
  }
}
