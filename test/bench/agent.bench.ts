// An agent's whole cycle without its socket, through the same code that replay() and a connection drive.
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { DIALECTS } from "../../src/servers/index.js";
import { Agent, Pipeline, robotModel } from "../../src/index.js";
import { MATCH, matchMessages, report, timeSideBySide } from "./measure.js";

const CALLS_PER_CYCLE = 10;
const { teamName, robotType, side } = MATCH;
const messages = matchMessages()
  .slice(0, 1500)
  .map((text) => Buffer.from(text));

function newAgent() {
  const robot = robotModel(robotType);
  const runner = new CycleRunner(new Pipeline({ teamName, robotType, side }), DIALECTS.simspark, robot);
  return { runner, agent: new Agent({ robot, side, unum: 1, driver: { runner } as never, builtIns: new BuiltIns() }) };
}

const idle = newAgent().agent;
const ms = timeSideBySide({
  cycles() {
    const { runner } = newAgent();
    for (const message of messages) {
      runner.perceive({ message, data: runner.pipeline.parser.parse(message) });
      runner.answer(1);
    }
  },
  debug() {
    for (let k = 0; k < messages.length * CALLS_PER_CYCLE; k += 2) {
      idle.debug("number", k);
      idle.debug("function", () => k);
    }
  },
});
report(`${CALLS_PER_CYCLE} agent.debug calls with no listener / a cycle`, ms.debug / ms.cycles, 0.01);
