import { AgentCore } from "../agent/agent-core.js";
import { ReplayRefusal } from "../agent/replay-refusal.js";
import { aborted } from "../agent/wait-limits.js";
import { assertOutsideHandler } from "../agent/stall-guard.js";
import { validate } from "../errors/validate.js";
import type { MonitorHook } from "../monitor/monitor-hook.js";
import type { Player, TruePose } from "../monitor/player.js";
import type { RobocupMonitor } from "../monitor/robocup-monitor.js";
import { type OpenHooks, openHooks } from "./open-hooks.js";
import { type AgentOptions, agentOptionsSchema, type CheckedOptions } from "./options.js";

/**
 * One player, connected to the server. It works in real-time and sync mode alike, and answers every percept by itself
 * until `run()` or `step()` is first called.
 *
 * @example
 * ```ts
 * const agent = await Agent.connect({ teamName: "Blue", unum: 7 });
 * await agent.run(({ data }) => {
 *   if (data.ball) agent.lookAtSeen(data.ball);
 * });
 * ```
 * @category Agent
 */
export class Agent extends AgentCore {
  // Members here are optional or part of LinkedAgent, and none is private, so that a LinkedAgent passes as an Agent.

  /** With the `monitor` option: the true state of the match, and the trainer. It closes with the agent. */
  readonly monitor?: RobocupMonitor;
  /** With the `inspect` option: the address of the page that shows this agent. It closes with the agent. */
  readonly inspectorUrl?: string;
  /** @internal */
  readonly monitorHook?: MonitorHook;

  private constructor(options: CheckedOptions, hooks: OpenHooks) {
    super(options, hooks.all);
    this.monitorHook = hooks.monitor;
    this.inspectorUrl = hooks.inspectorUrl;
    this.monitor = hooks.monitor?.monitor;
  }

  /** {@link Agent.connect} with the `monitor` option set, so that `monitor` is known to be there. */
  static connect(
    options: AgentOptions & { monitor: true | object },
  ): Promise<Agent & { readonly monitor: RobocupMonitor }>;
  /**
   * Connects, builds the robot and resolves when the server has accepted it.
   *
   * Rejects with `INVALID_OPTIONS`, `CONNECTION_FAILED`, `HANDSHAKE_TIMEOUT`, `INIT_REFUSED`, `CONNECTION_CLOSED`,
   * `MONITOR_UNREACHABLE` or `ABORTED`, and with `WAIT_IN_HANDLER` inside a handler of `run()`.
   */
  static connect(options: AgentOptions): Promise<Agent>;
  static async connect(options: AgentOptions): Promise<Agent> {
    assertOutsideHandler("Agent.connect()");
    const checked = validate(agentOptionsSchema, options, "options for Agent.connect");
    if (checked.signal?.aborted) throw aborted(checked.signal);
    const agent = new Agent(checked, await openHooks(checked));
    try {
      await agent.join();
    } catch (error) {
      const needsOnlyType =
        error instanceof ReplayRefusal && error.teamName === options.teamName && options.robotType === undefined;
      if (!needsOnlyType || error.robotType === undefined) throw error;
      return Agent.connect({ ...options, robotType: error.robotType });
    }
    agent.monitorHook?.attach(agent);
    return agent;
  }

  /**
   * The agent's position in the monitor's `getScene().getPlayers()`. It shifts when an earlier robot leaves.
   * It is -1 while there is no link: without the `monitor` option, until the monitor shows the robot, and once the
   * monitor has dropped.
   */
  getSceneGraphPlayer(): number {
    return this.monitorHook?.index ?? -1;
  }

  /** The agent's robot in the monitor's latest frame, in the global frame. `undefined` while there is no link. */
  get player(): Player | undefined {
    return this.monitorHook?.player;
  }

  /** Head and torso in the monitor's latest frame, in metres in the team frame. `undefined` while there is no link. */
  get truePose(): TruePose | undefined {
    return this.monitorHook?.truePose;
  }
}
