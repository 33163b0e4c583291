import { join } from "node:path";
import { CycleRunner } from "../../src/agent/cycle-runner.js";
import { DIALECTS } from "../../src/servers/index.js";
import { Agent, Pipeline } from "../../src/index.js";
import { BuiltIns } from "../../src/agent/connect/built-ins.js";
import { TeamRadio } from "../../src/agent/radio/team-radio.js";
import { playTeam } from "../radio/recorded-team.js";
import { hasRecordings, RECORDINGS } from "../support/files.js";
import { report, timeSideBySide } from "./measure.js";

const CYCLES = 1500;
/** With the usual few rounds, this ratio varies by 0.1 from run to run. */
const ROUNDS = 41;

if (!hasRecordings) console.log("  skipped: it needs the reference recordings of a whole team");
for (const folder of hasRecordings ? ["team", "mujoco"] : []) {
  // One player's percepts, with all that its teammates' radios said, and without.
  const { lastPlayer, lastMessages } = await playTeam(join(RECORDINGS, folder), true, CYCLES);
  const { server, teamName, robotType, unum } = lastPlayer.agent;
  const heard = lastMessages.map((text) => Buffer.from(text));
  const silent = (await playTeam(join(RECORDINGS, folder), false, CYCLES)).lastMessages.map((text) =>
    Buffer.from(text),
  );

  /** Whole cycles, from the bytes to the answer, for a handler that reads every estimate and does nothing else. */
  const play = (messages: Buffer[], radio?: TeamRadio) => {
    const pipeline = new Pipeline({ server, teamName, robotType, unum, side: "left" });
    const robot = DIALECTS[server].robots.find(({ type }) => type === robotType)!;
    const runner = new CycleRunner(pipeline, DIALECTS[server], robot);
    const agent = new Agent({ robot, side: "left", unum, driver: { runner } as never, builtIns: new BuiltIns() });
    if (radio) runner.use(radio.plugin(agent), "radio");
    for (const message of messages) {
      runner.perceive({ message, data: pipeline.parser.parse(message) });
      const { self, ball, relativeBall, players, game } = agent.world;
      void [self, ball, relativeBall, players, game, runner.answer(1)];
    }
    if (radio && radio.counts.taken < CYCLES / 5) throw new Error("The radio took too few messages to be measured.");
  };
  const ms = timeSideBySide({ off: () => play(silent), on: () => play(heard, new TeamRadio({})) }, ROUNDS);
  const micros = (total: number) => `${((1000 * total) / CYCLES).toFixed(1)} µs`;
  report(`a cycle on ${server}, radio on / off`, ms.on / ms.off, 1.5, `${micros(ms.on)} against ${micros(ms.off)}`);
}
