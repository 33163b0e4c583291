// A playing agent's whole cycle without its socket: parsing, world model, radio, gaze, walking and the answer's text.
import { join } from "node:path";
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { startPlugins } from "../../src/agent/connect/connect.js";
import { DIALECTS } from "../../src/servers/index.js";
import { Agent, Pipeline, robotModel } from "../../src/index.js";
import { Motion } from "../../src/motion/index.js";
import { TeamRadio } from "../../src/agent/radio/team-radio.js";
import { recordedKeyring } from "../../src/testing/replay/recorded-keyring.js";
import { fixture, hasRecordings, messagesOf, RECORDINGS } from "../support/files.js";
import { asJson, MATCH, report, timeSideBySide } from "./measure.js";

const T1_FILE = "left-3-T1.msgs.gz";
const RUNS = [
  { ...MATCH, server: "simspark" },
  {
    path: hasRecordings ? join(RECORDINGS, "mujoco", T1_FILE) : fixture(`mujoco/exact-${T1_FILE}`),
    teamName: "Alpha",
    robotType: "T1",
    side: "left",
    server: "mujoco",
  },
] as const;

for (const { path, teamName, robotType, side, server } of RUNS) {
  const texts = messagesOf(path).slice(0, 3000);
  const messages = texts.map((text) => Buffer.from(text));
  const json = texts.map(asJson);
  const ms = timeSideBySide({
    json: () => json.forEach((text) => JSON.parse(text)),
    cycle() {
      const robot = robotModel(robotType);
      const runner = new CycleRunner(new Pipeline({ server, teamName, robotType, side }), DIALECTS[server], robot);
      const builtIns = new BuiltIns();
      // These teams do not speak our radio, so it only sends. team.bench.ts has one that hears too.
      builtIns.radio = builtIns.add(new TeamRadio({}, recordedKeyring([], undefined)));
      const agent = new Agent({ robot, side, unum: 3, driver: { runner } as never, builtIns });
      startPlugins(agent, builtIns, []);
      const motion = new Motion(agent);
      for (const message of messages) {
        runner.perceive({ message, data: runner.pipeline.parser.parse(message) });
        const { world } = runner.handOver([]);
        agent.lookAround();
        // The recorded robot does not obey, but the gait's work in a cycle does not depend on that.
        motion.walkTo(world.ball?.position ?? [0, 0]);
        runner.answer(1);
      }
    },
  });
  const micros = (total: number) => `${((1000 * total) / messages.length).toFixed(1)} µs`;
  const detail = `${micros(ms.cycle)} against ${micros(ms.json)}`;
  report(`a cycle with motion, radio and gaze / JSON.parse, ${server}`, ms.cycle / ms.json, 6, detail);
}
