import { asHandler, type CycleHandler } from "../../agent/cycle.js";
import type { Agent, AgentOptions } from "../../agent/connect/agent.js";
import type { DebugData } from "../../agent/debug/debug-log.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { holdJoints } from "../../monitor/trainer/reset.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import type { RadioOption, WithRadio } from "../../agent/radio/types.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import type { ReadLogOptions } from "../../recording/log-messages.js";
import type { WorldInput } from "../../world/world-input.js";
import { surveyOf, withRoles } from "./message-roles.js";
import { buildOfflineAgent } from "./offline-agent.js";

/**
 * The options of {@link replay}: the code that the agent was connected with, what a plain log does not say, and
 * how to read the file.
 *
 * @category Recordings
 */
export interface ReplayOptions<Custom extends object = object>
  extends
    Partial<RecordedAgent>,
    ReadLogOptions,
    Pick<AgentOptions<Custom>, "perceptors" | "estimator" | "radio" | "plugins"> {}

/**
 * What the handler did in one cycle of a {@link replay}.
 *
 * @category Recordings
 */
export interface ReplayedCycle {
  /** The percept's `time`, in seconds. */
  readonly time: number | undefined;
  /** As they would have gone out, without the closing `(syn)`. */
  readonly commands: string;
  /** The values of `agent.debug`, by name. */
  readonly debug: DebugData["values"];
  /** Those of `agent.draw`. */
  readonly shapes: DebugData["shapes"];
}

/**
 * A cycle in which the commands of a {@link replay} are not the recorded ones.
 *
 * @category Recordings
 */
export interface ReplayDifference {
  /** The percept's `time`, in seconds. */
  readonly time: number | undefined;
  readonly recorded: string;
  readonly replayed: string;
}

/**
 * What {@link replay} resolves with.
 *
 * @category Recordings
 */
export interface ReplayResult {
  /** One for each call of the handler. */
  readonly cycles: readonly ReplayedCycle[];
  /**
   * Empty if the code does what it did when it was recorded. Reading it throws `WRONG_LOG_KIND` if none of the handler's
   * cycles was compared, as in a file that holds no commands.
   */
  readonly differences: readonly ReplayDifference[];
  /** How many recorded answers were compared. It is 0 for a plain log and for format version 1. */
  readonly compared: number;
}

/**
 * Runs a handler over a recording, with no socket, and compares its commands with the recorded ones. That makes any
 * recorded match a regression test. The handler gets the cycles that the recorded one got, with the same `skipped`.
 * Its commands move nothing: the percepts are the recorded ones whatever it does.
 *
 * @param setup - Called once, with an agent as `Agent.connect` gives it. It returns the handler, and does not call `run`.
 * @example
 * ```ts
 * const { differences } = await replay("recorded.msgs.gz", (agent) => ({ world }) => {
 *   if (world.ball) agent.lookAt(world.ball.position);
 * });
 * console.log(differences[0] ?? "unchanged");
 * ```
 * @category Recordings
 */
export async function replay<Custom extends object = object, const Option extends RadioOption = RadioOption>(
  file: string,
  setup: (agent: WithRadio<NoInfer<Option>> & Agent<Custom>) => CycleHandler<Custom> | Promise<CycleHandler<Custom>>,
  options: ReplayOptions<Custom> & { radio?: Option } = {},
): Promise<ReplayResult> {
  const { onCut, onWarning, onProgress, ...agentOptions } = options;
  const survey = await surveyOf(file);
  const { agent, start } = await buildOfflineAgent(file, agentOptions, survey.radioNotes);
  const { driver } = agent;
  const { runner } = driver;
  const cycles: ReplayedCycle[] = [];
  const differences: ReplayDifference[] = [];
  let compared = 0;
  let hasComparedHandler = false;
  let handler: CycleHandler | undefined;
  const setUp = async (): Promise<CycleHandler> => asHandler(await setup(agent as never), "replay()");
  const applySettings = (inputs: readonly WorldInput[]): void => {
    for (const input of inputs) if (input.kind === "settings") agent.world.apply(input);
  };
  const taken: ParsedData[] = [];
  try {
    await start();
    for await (const each of withRoles(file, survey, { onCut, onWarning, onProgress })) {
      const { message, answer, role, followsSetup, isHandedLate } = each;
      // The setup sees the world as the live one did.
      if (role === "handled") handler ??= await setUp();
      const percept = { message, data: runner.pipeline.parser.parse(message) };
      runner.plugins.call("onArrival", percept);
      runner.perceive(percept);
      if (role !== "handshake") taken.push(percept.data);
      if (role === "handshake" || role === "skipped") continue;
      const { inputs = [], ownSettingsAt = inputs.length } = answer ?? {};
      applySettings(inputs.slice(0, ownSettingsAt));
      const lacksFields = answer?.hasRadioFields && agent.radio?.hasSetFields === false;
      if (followsSetup || lacksFields) handler ??= await setUp();
      const percepts = taken.splice(0);
      if (role === "handled") await handler!(runner.handOver(percepts.slice(0, -1)));
      await runner.takeAwaited();
      applySettings(inputs.slice(ownSettingsAt));
      if (answer?.isResetting) {
        if (inputs.some(({ kind }) => kind === "reset")) agent.world.reset();
        holdJoints(agent, answer.hold?.joints, answer.hold?.isPlaced);
      }
      if (driver.isClosed) break;
      const commands = runner.answer(percepts.length, answer?.isResetting);
      const { time, debug } = runner.lastAnswer!;
      if (role === "handled") cycles.push({ time, commands, debug: debug.values, shapes: debug.shapes });
      if (answer) compared++;
      if (answer && role === "handled") hasComparedHandler = true;
      if (answer && answer.text !== commands) differences.push({ time, recorded: answer.text, replayed: commands });
      // Its commands go out with the next answer.
      if (isHandedLate) await (handler ??= await setUp())(runner.handOver([]));
    }
  } catch (error) {
    await Promise.allSettled([driver.close()]);
    throw error;
  }
  await driver.close();
  const result = { cycles, differences, compared };
  if (hasComparedHandler) return result;
  // An empty list would pass a test that cannot fail. The cycles are still of use, so only reading it throws.
  return Object.defineProperty(result, "differences", {
    enumerable: false,
    get() {
      const message =
        `replay() compared none of the handler's cycles, so it cannot tell differences: ${printable(file)} holds no ` +
        'commands for them. Make a recording with the "record" option, or assert on the result\'s cycles.';
      throw new PitchsightError("WRONG_LOG_KIND", message);
    },
  });
}
