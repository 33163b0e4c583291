import { z } from "zod";
import { CycleRunner } from "../../agent/cycle-runner.js";
import { Agent } from "../../agent/connect/agent.js";
import { BuiltIns, addOwnCode } from "../../agent/connect/built-ins.js";
import { startPlugins } from "../../agent/connect/connect.js";
import { ownCodeShape } from "../../agent/connect/options.js";
import { DIALECTS } from "../../servers/index.js";
import { robotModel } from "../../servers/options.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { Pipeline } from "../../world/pipeline.js";
import { TeamRadio } from "../../agent/radio/team-radio.js";
import type { RadioNote } from "../../recording/answer-line.js";
import { identifyAgent, type RecordedAgent } from "../../recording/identify-agent.js";
import { findNotice } from "../../recording/opening.js";
import { recordedKeyring } from "./recorded-keyring.js";
import { Driver } from "../../agent/driver.js";

/** Checked by `identifyAgent` and the world model. */
const later = <Key extends keyof RecordedAgent>(): z.ZodOptional<z.ZodType<RecordedAgent[Key]>> =>
  z.custom<RecordedAgent[Key]>().optional();
const optionsSchema = z.strictObject({
  ...ownCodeShape,
  server: later<"server">(),
  teamName: later<"teamName">(),
  robotType: later<"robotType">(),
  field: later<"field">(),
  side: later<"side">(),
  unum: later<"unum">(),
  sentPose: later<"sentPose">(),
});

/** Stands in for the connection of an agent that `replay` feeds. */
class OfflineDriver extends Driver {
  run(): Promise<never> {
    return this.step();
  }

  step(): Promise<never> {
    const message =
      "replay() runs the cycles itself. Return the handler from the setup, and call neither run() nor step().";
    return Promise.reject(new PitchsightError("AGENT_BUSY", message));
  }

  protected leave(): void {}
}

/** The agent of a recording, without a socket. `start` starts its plugins. */
export async function buildOfflineAgent(
  file: string,
  options: unknown,
  radioNotes: readonly RadioNote[] | undefined,
): Promise<{ agent: Agent; start: () => Promise<void> }> {
  const checked = validate(optionsSchema, options, "options for replay");
  const { side, unum, ...recorded } = await identifyAgent(file, checked);
  if (unum === undefined) {
    throw new PitchsightError(
      "INVALID_OPTIONS",
      `${printable(file)} does not say its agent's number. Give it as unum.`,
    );
  }
  // The live world model learnt its side from the messages, and the estimates are to be the same to the last digit.
  const sideBefore = (await findNotice(file, recorded)) ? undefined : side;
  const pipeline = new Pipeline({ ...recorded, side: sideBefore, unum, perceptors: checked.perceptors });
  const robot = robotModel(recorded.robotType);
  const runner = new CycleRunner(pipeline, DIALECTS[pipeline.world.field.server], robot);
  const driver = new OfflineDriver(runner);
  const builtIns = new BuiltIns();
  const { radio, estimator } = checked;
  if (radio) builtIns.radio = builtIns.add(new TeamRadio(radio, recordedKeyring(radioNotes, radio.secret)));
  await addOwnCode(builtIns, { radio: undefined, estimator });
  runner.debugLog.listen();
  const agent = new Agent({ robot, side, unum, driver, builtIns });
  return { agent, start: () => driver.start(() => startPlugins(agent, builtIns, checked.plugins), []) };
}
