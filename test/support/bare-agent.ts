import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { dialectOfRobot } from "../../src/servers/index.js";
import { Agent, Pipeline, robotModel, type RobotType, type Side } from "../../src/index.js";

/** An agent with no socket. `answer` gives the commands with which it answers a percept of these joint angles. */
export function bareAgent(robotType: RobotType = 0, side: Side = "left") {
  const dialect = dialectOfRobot(robotType)!;
  const robot = robotModel(robotType);
  const pipeline = new Pipeline({ server: dialect.name, teamName: "Blue", robotType, side, unum: 1 });
  const runner = new CycleRunner(pipeline, dialect, robot);
  const agent = new Agent({ robot, side, unum: 1, driver: { runner } as never, builtIns: new BuiltIns() });
  function answer(angles = {}, percepts = 1, jointSpeeds = {}) {
    runner.perceive({
      message: new Uint8Array(),
      data: Object.assign(pipeline.parser.parse(""), { joints: angles, jointSpeeds }),
    });
    return runner.answer(percepts);
  }
  return { agent, runner, answer };
}
