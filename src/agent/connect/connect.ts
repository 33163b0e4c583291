import type { PlayerName } from "../../core/soccer/starting-scene.js";
import { CycleRunner } from "../cycle-runner.js";
import { join, type Joined } from "../joining/join.js";
import { amendedAfter } from "../../servers/replay-refusal.js";
import type { PluginHooks } from "../plugin.js";
import { BUILT_IN } from "../plugin-host.js";
import { Session } from "../session.js";
import { assertOutsideHandler } from "../stall-guard.js";
import { aborted } from "../../core/wait-limits.js";
import { DIALECTS } from "../../servers/index.js";
import { robotModel } from "../../servers/options.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { Parser } from "../../perception/parser.js";
import { Pipeline } from "../../world/pipeline.js";
import type { AgentParts, BaseAgent, BasePlugin } from "../base-agent.js";
import { type BuiltIns, openBuiltIns } from "./built-ins.js";
import { type AgentSettings, checkAgentOptions, type CheckedOptions } from "./options.js";
import type { Percept } from "../communication.js";
import type { Driver } from "../driver.js";

type Build<Built> = (parts: AgentParts & { readonly builtIns: BuiltIns }) => Built;

/** A player that a server has accepted. */
interface Accepted extends PlayerName {
  readonly settings: CheckedOptions;
  readonly builtIns: BuiltIns;
  /** Those so far, of which the last is unanswered. */
  readonly percepts: readonly Percept[];
}

/** `Agent.connect`: checks the options, opens what they ask for, joins the server and starts the plugins. */
export async function connectAgent<Built extends BaseAgent>(
  options: AgentSettings,
  build: Build<Built>,
): Promise<Built> {
  assertOutsideHandler("Agent.connect()");
  const checked = checkAgentOptions(options, "options for Agent.connect");
  const { server, perceptors, signal } = checked;
  if (signal?.aborted) throw aborted(signal);
  const dialect = DIALECTS[server];
  const builtIns = await openBuiltIns(checked);
  let joined: Joined;
  try {
    joined = await join({ ...checked, dialect }, new Parser({ server, perceptors }));
  } catch (error) {
    await builtIns.discard();
    const amended = amendedAfter(error, options);
    if (!amended) throw error;
    return connectAgent(amended, build);
  }
  return startAgent({ ...joined, settings: checked, builtIns }, (runner) => new Session(runner, joined), build);
}

/** Builds the agent of an accepted player around its driver, and starts its plugins. */
export async function startAgent<Built extends BaseAgent>(
  { settings, builtIns, side, unum, percepts }: Accepted,
  drive: (runner: CycleRunner) => Driver,
  build: Build<Built>,
): Promise<Built> {
  const { server, teamName, robotType, field, sentPose, plugins, signal } = settings;
  const [dialect, robot] = [DIALECTS[server], robotModel(robotType)];
  const pitch = (sentPose ? dialect.pitchAtSpawn?.(percepts[0]!.data, field) : undefined) ?? field;
  const driver = drive(
    new CycleRunner(new Pipeline({ server, teamName, robotType, field: pitch, unum, sentPose }), dialect, robot),
  );
  const agent = build({ robot, side, unum, driver, builtIns });
  await driver.start(() => startPlugins(agent, builtIns, plugins), percepts, signal);
  return agent;
}

/** The built-in ones start first, so that they are closed if one of the user's fails. */
export function startPlugins(agent: BaseAgent, builtIns: BuiltIns, own: readonly BasePlugin[]): void {
  const { runner } = agent.driver;
  for (const plugin of builtIns.plugins) runner.use(plugin(agent), BUILT_IN);
  own.forEach((plugin, k) => {
    const hooks: PluginHooks | undefined = plugin(agent);
    if (typeof hooks !== "object" || hooks === null || hooks instanceof Promise) {
      const message = `plugins[${k}] must return its hooks at once, as in (agent) => ({ onPercept(cycle) {} }).`;
      throw new PitchsightError("INVALID_OPTIONS", message);
    }
    runner.use(hooks, `plugin ${k + 1}`);
  });
}
