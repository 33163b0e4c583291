// A playing agent's whole cycle without its socket: parser, world model, radio, gaze, motion and the answer's text.
// The percepts are a striker's, from matches of the example team, so it walks, kicks and hears its teammates.
import { join } from "node:path";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { startPlugins } from "../../src/agent/connect/connect.js";
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { TeamRadio } from "../../src/agent/radio/team-radio.js";
import { Agent, identifyAgent, Pipeline, readRecording, robotModel } from "../../src/index.js";
import { Motion } from "../../src/motion/index.js";
import { DIALECTS } from "../../src/servers/index.js";
import { recordedKeyring } from "../../src/testing/replay/recorded-keyring.js";
import { asJson, report, timeSideBySide } from "./measure.js";

const HALF_CYCLES = 15_000;
/** What the team of those matches declared. */
const RADIO = { fields: { cost: { min: 0, max: 127, step: 0.5 } } };

/** A recording, to be played, and its yardstick. */
async function striker(server: "simspark" | "mujoco") {
  const path = join(import.meta.dirname, `../fixtures/striker-${server}.msgs.gz`);
  const who = await identifyAgent(path);
  const messages: Buffer[] = [];
  for await (const message of readRecording(path)) messages.push(Buffer.from(message));
  const jsons = messages.map((message) => asJson(message.toString("latin1")));

  function play() {
    const robot = robotModel(who.robotType);
    const runner = new CycleRunner(new Pipeline(who), DIALECTS[server], robot);
    const builtIns = new BuiltIns();
    // The percepts are of release 0.2, so their speech has its seal.
    const radio = (builtIns.radio = builtIns.add(new TeamRadio(RADIO, recordedKeyring([], undefined))));
    const agent = new Agent({ robot, side: who.side, unum: who.unum, driver: { runner } as never, builtIns });
    startPlugins(agent, builtIns, []);
    const motion = new Motion(agent);
    const goal = [agent.field.dimensions.length / 2, 0] as const;
    let kicking = 0;
    for (const message of messages) {
      const percept = { message, data: runner.pipeline.parser.parse(message) };
      runner.plugins.call("onArrival", percept);
      runner.perceive(percept);
      const { self, ball } = runner.handOver([]).world;
      radio.set("cost", self && ball && self.torso.position.distanceTo(ball.position));
      agent.lookAround();
      if (motion.getUp() === "done" && motion.kick(goal) === "running") kicking++;
      runner.answer(1);
    }
    return { kicking, ...radio.counts };
  }

  const { kicking, sent, taken } = play();
  if (kicking < 0.9 * messages.length || sent === 0 || taken === 0) throw new Error(`${path} leaves a part idle`);
  return { play, json: () => jsons.forEach((json) => JSON.parse(json)), cycles: messages.length };
}

for (const server of ["simspark", "mujoco"] as const) {
  const { play, json, cycles } = await striker(server);
  // V8 compiles this much code for about 3 s, which is little of a match but most of the timing.
  for (let played = 0; played < HALF_CYCLES; played += cycles) play();
  const ms = timeSideBySide({ play, json });
  const detail = `${((1000 * ms.play) / cycles).toFixed(0)} µs per cycle`;
  report(`${server}: a cycle with motion, radio and gaze / JSON.parse`, ms.play / ms.json, 6, detail);
}
