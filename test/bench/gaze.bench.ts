// What lookAround() adds to a cycle. The recorded head does not obey it, but the work per image is the same.
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { DIALECTS } from "../../src/servers/index.js";
import { Agent, Pipeline, robotModel } from "../../src/index.js";
import { asJson, MATCH, matchMessages, report, timeSideBySide } from "./measure.js";

const { teamName, robotType, side } = MATCH;
const texts = matchMessages().slice(0, 1500);
const json = texts.map(asJson);
const robot = robotModel(robotType);

// The estimates are built beforehand, since the world model's benchmark counts them.
const runner = new CycleRunner(new Pipeline({ teamName, robotType, side }), DIALECTS.simspark, robot);
const cycles = texts.map((text) => {
  const message = Buffer.from(text);
  runner.perceive({ message, data: runner.pipeline.parser.parse(message) });
  const { time, field, self, ball, relativeBall, players } = runner.pipeline.world;
  return { image: runner.anglesAtLastSee, world: { time, field, self, ball, relativeBall, players } };
});
const data = runner.pipeline.parser.parse(Buffer.from(texts[0]!));
const agent = new Agent({ robot, side, unum: 1, driver: { runner } as never, builtIns: new BuiltIns() });

const ms = timeSideBySide({
  json: () => json.forEach((text) => JSON.parse(text)),
  gaze() {
    for (const { image, world } of cycles) {
      runner.anglesAtLastSee = image;
      agent.world = world;
      agent.lookAround();
      runner.frame.take(data, 1);
    }
  },
  targets() {
    for (let k = 0; k < cycles.length; k++) {
      agent.setJointTarget("hj1", 30);
      agent.setJointTarget("hj2", -10);
      runner.frame.take(data, 1);
    }
  },
});
report("lookAround beyond two joint targets / JSON.parse", (ms.gaze - ms.targets) / ms.json, 0.5);
