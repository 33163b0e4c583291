import type { MonitorLink } from "../../monitor/monitor-link.js";
import type { Player } from "../../monitor/player.js";
import type { RobocupMonitor } from "../../monitor/robocup-monitor.js";
import { type AgentParts, BaseAgent } from "../base-agent.js";
import type { PluginHooks } from "../plugin.js";
import type { RadioOption, WithRadio } from "../radio/types.js";
import type { BuiltIns } from "./built-ins.js";
import { connectAgent } from "./connect.js";
import type { AgentSettings } from "./options.js";

/**
 * Adds to every cycle of an agent. It is called once, when the server has accepted the agent. The recorder, the monitor
 * link, the inspector and the radio are plugins too.
 *
 * @example
 * ```ts
 * const watchBall: Plugin = (agent) => ({
 *   beforeAnswer({ world }) {
 *     if (world.ball) agent.lookAt(world.ball.position);
 *   },
 * });
 * await Agent.connect({ teamName: "Blue", plugins: [watchBall] });
 * ```
 * @category Agent
 */
export type Plugin<Custom extends object = object> = (agent: Agent<Custom>) => PluginHooks<Custom>;

/**
 * The options of {@link Agent.connect}.
 *
 * @category Agent
 */
export interface AgentOptions<Custom extends object = object> extends AgentSettings<Custom> {
  /** Code that takes part in every cycle, beside the handler. */
  plugins?: readonly Plugin<NoInfer<Custom>>[];
}

/**
 * One player, connected to a server. It works in real-time and sync mode alike, and answers every percept by itself
 * until `run()` or `step()` is first called.
 *
 * Commands such as {@link setJointTarget} check their values and return at once. They go out with the next answer, and
 * their effect first shows two percepts after the one that it answers. Each joint, speech and the beam have one slot per
 * answer. The later call wins it, and {@link sent} lists the other as overridden.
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
export class Agent<Custom extends object = object> extends BaseAgent<Custom> {
  readonly #link: MonitorLink | undefined;

  /** @internal */
  constructor(parts: AgentParts & { readonly builtIns: BuiltIns }) {
    super(parts);
    this.#link = parts.builtIns.link;
  }

  /** {@link Agent.connect} with the `monitor` option set, so that `monitor` is known to be there. */
  static connect<Custom extends object = object, const Option extends RadioOption = RadioOption>(
    options: AgentOptions<Custom> & { monitor: true | object; radio?: Option },
  ): Promise<WithRadio<Option> & Agent<Custom> & { readonly monitor: RobocupMonitor }>;
  /**
   * Connects, builds the robot and resolves when the server has accepted it.
   *
   * Rejects with `INVALID_OPTIONS`, `CONNECTION_FAILED`, `HANDSHAKE_TIMEOUT`, `INIT_REFUSED`, `CONNECTION_CLOSED`,
   * `MONITOR_UNREACHABLE` or `ABORTED`, and with `WAIT_IN_HANDLER` inside a handler of `run()`.
   */
  static connect<Custom extends object = object, const Option extends RadioOption = RadioOption>(
    options: AgentOptions<Custom> & { radio?: Option },
  ): Promise<WithRadio<Option> & Agent<Custom>>;
  static connect(options: AgentOptions): Promise<Agent> {
    return connectAgent(options, (parts) => new Agent(parts));
  }

  /** With the `monitor` option: the true state of the match, and the trainer. It closes with the agent. */
  get monitor(): RobocupMonitor | undefined {
    return this.#link?.monitor;
  }

  /** The agent's robot in the monitor's latest frame, in the global frame. `undefined` while there is no link. */
  get player(): Player | undefined {
    return this.#link?.player;
  }
}
