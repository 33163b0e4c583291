// The practice server in sync mode with 22 agents that move every joint and talk, all in this one process.
import { Agent, CYCLE_SECONDS, naoModel } from "../../src/index.js";
import { RobocupMonitor } from "../../src/monitor/index.js";
import { startPracticeServer } from "../../src/testing/index.js";
import { report } from "./measure.js";

const CYCLES = 1000;

const server = await startPracticeServer({ mode: "sync" });
const agents = [];
for (let k = 0; k < 22; k++) {
  const agent = await Agent.connect({ teamName: k < 11 ? "Blue" : "Red", robotType: k % 5, port: server.port });
  agent.beam(-1 - (k % 11), 4 * Math.sin(k));
  agents.push(agent);
}

async function measure(label: string) {
  const [started, simulatedAtStart] = [performance.now(), server.truth.time];
  for (let cycle = 0; cycle < CYCLES; cycle++) {
    for (const agent of agents) {
      for (const { joint } of naoModel(agent.robotType).links) agent.setJointSpeed(joint, 60 * Math.cos(cycle / 8));
      if (cycle % 11 === agent.unum - 1) agent.say(`cycle${cycle}`);
    }
    await Promise.all(agents.map((agent) => agent.step()));
  }
  const seconds = (performance.now() - started) / 1000;
  const simulated = server.truth.time - simulatedAtStart;
  const detail = `${((1000 * seconds * CYCLE_SECONDS) / simulated).toFixed(2)} ms a cycle, the agents' own work included`;
  report(`wall time / simulated time, ${label}`, seconds / simulated, 1, detail);
}

await measure("22 agents");
const joining = RobocupMonitor.getMonitorInstance({ port: server.monitorPort });
await measure("22 agents and a monitor");
await (await joining).close();
await Promise.all(agents.map((agent) => agent.close()));
await server.close();
