import { CycleRunner } from "../cycle-runner.js";
import { join } from "../joining/join.js";
import { ReplayRefusal } from "../joining/replay-refusal.js";
import type { Plugin, PluginHooks } from "../plugin.js";
import { BUILT_IN } from "../plugin-host.js";
import { Session } from "../session.js";
import { assertOutsideHandler } from "../stall-guard.js";
import { aborted } from "../../core/wait-limits.js";
import { DIALECTS } from "../../servers/index.js";
import { robotModel } from "../../servers/options.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { Parser } from "../../perception/parser.js";
import { Pipeline } from "../../world/pipeline.js";
import type { Agent, AgentParts } from "./agent.js";
import { type BuiltIns, openBuiltIns } from "./built-ins.js";
import { type AgentOptions, checkAgentOptions } from "./options.js";

/** `Agent.connect`: checks the options, opens what they ask for, joins the server and starts the plugins. */
export async function connectAgent(options: AgentOptions, build: (parts: AgentParts) => Agent): Promise<Agent> {
  assertOutsideHandler("Agent.connect()");
  const checked = checkAgentOptions(options, "options for Agent.connect");
  const { server, teamName, robotType, field, perceptors, signal } = checked;
  if (signal?.aborted) throw aborted(signal);
  const dialect = DIALECTS[server];
  const builtIns = await openBuiltIns(checked);
  let joined;
  try {
    joined = await join({ ...checked, dialect }, new Parser({ server, perceptors }));
  } catch (error) {
    await builtIns.discard();
    if (!(error instanceof ReplayRefusal) || error.teamName !== teamName) throw error;
    // What the options leave open is taken from the replay.
    const filled = { robotType: options.robotType ?? error.robotType, unum: options.unum || error.unum };
    if (filled.robotType === options.robotType && filled.unum === (options.unum || undefined)) throw error;
    return connectAgent({ ...options, ...filled }, build);
  }
  const { side, unum } = joined;
  const robot = robotModel(robotType);
  const pitch = dialect.pitchAtSpawn?.(joined.percepts[0]!.data, field) ?? field;
  const runner = new CycleRunner(new Pipeline({ server, teamName, robotType, field: pitch, unum }), dialect, robot);
  const session = new Session(joined, runner);
  const agent = build({ robot, side, unum, runner, driver: session, builtIns });
  await session.start(() => startPlugins(agent, runner, builtIns, checked.plugins), signal);
  return agent;
}

/** The built-in ones start first, so that they are closed if one of the user's fails. */
export function startPlugins(agent: Agent, runner: CycleRunner, builtIns: BuiltIns, own: readonly Plugin[]): void {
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
