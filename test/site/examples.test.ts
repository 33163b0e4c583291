// Runs the examples of the guides and the reference as the site shows them. `npm run check:docs` type-checks the same text.
import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Agent, Field } from "pitchsight";
import { Arena } from "pitchsight/arena";
import { startPracticeServer } from "pitchsight/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { SIMULATED_DIALECTS } from "../../src/servers/simulations.js";
import { serveSimulator } from "../../src/simulation/serve.js";
import { BUNDLED_MATCH, BUNDLED_TRUTH, fixture, ROOT, scratchFolder } from "../support/files.js";
import { codeOf, pagesIn } from "./pages.js";

/** These need a real server, RoboViz or a trained network, or go to a default port by another way than `Agent.connect`. */
const NEEDS_MORE =
  /start(Simspark|Mujoco)Server|engine: "installed"|pitchsight\/training|\.onnx"|RoboViz|getMonitorInstance|new Communication/;
/** After this many cycles an example's agent is closed, which ends its `run()`. */
const CYCLES = 150;

const folder = scratchFolder(afterAll);
// The tutorial's blocks are one project, which has a test of its own.
const pages = [
  "index.html",
  ...pagesIn("documents", "classes", "interfaces", "functions", "types", "variables"),
].filter((page) => page !== "documents/tutorial.html");
const examples = pages.flatMap((page) =>
  codeOf(page).map((code, index) => ({ name: `${basename(page, ".html")}-${index + 1}`, code })),
);

async function run({ name, code }: (typeof examples)[number]) {
  const file = join(folder, `${name}.mts`);
  writeFileSync(file, code);
  await import(file);
}

/** The agent that the examples of `replay` play again. */
async function recordBallWatcher(record: string) {
  const arena = await Arena.start();
  await arena.join({ teamName: "Blue", record }, (agent) => ({ world }) => {
    if (world.ball) agent.lookAt(world.ball.position);
  });
  await arena.step(CYCLES);
  await arena.close();
}

async function serveMujoco() {
  const engines = await SIMULATED_DIALECTS.mujoco.loadEngines();
  const simulator = await engines.embed({ seed: 0, field: Field.from({}, "mujoco") });
  return serveSimulator(simulator, { mode: "sync", port: 0, monitorPort: 0 });
}

beforeAll(async () => {
  for (const name of ["match", "run"]) {
    copyFileSync(BUNDLED_MATCH, join(folder, `${name}.msgs.gz`));
    copyFileSync(BUNDLED_TRUTH, join(folder, `${name}.truth.jsonl.gz`));
  }
  writeFileSync(join(folder, "sparkmonitor.log"), gunzipSync(readFileSync(fixture("monitor-roster-server.log.gz"))));
  await recordBallWatcher(join(folder, "recorded.msgs.gz"));
  for (const { code } of examples) {
    const log = /games\/game-\d+\/match.pslog/.exec(code)?.[0];
    if (log) cpSync(fixture("match-v1.pslog"), join(folder, log));
    // A block that opens with its file's name can be imported by the others.
    const name = /^\/\/ ([\w.-]+\.ts)\b/.exec(code)?.[1];
    if (name) writeFileSync(join(folder, name), code);
  }
  process.chdir(folder);
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  vi.stubEnv("RADIO_SECRET", "a secret that only this test's team has");
  vi.spyOn(console, "log").mockImplementation(() => {});
  return () => process.chdir(ROOT);
});

/** Sends each `Agent.connect` without a port to an embedded engine of this test. */
async function redirectAgents(code: string) {
  const server = await (/connect\(.*"mujoco"/s.test(code) ? serveMujoco() : startPracticeServer({ mode: "sync" }));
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

test("there are examples to run", () => expect(examples.length).toBeGreaterThan(60));

for (const example of examples.filter(({ code }) => !NEEDS_MORE.test(code))) {
  if (example.code.includes('from "vitest"')) {
    describe(example.name, () => run(example));
  } else {
    test(`${example.name} runs as copied`, async () => {
      await redirectAgents(example.code);
      await expect(run(example)).resolves.toBeUndefined();
    });
  }
}
