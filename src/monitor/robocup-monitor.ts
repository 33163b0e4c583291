import { z } from "zod";
import { validate } from "../core/errors/validate.js";
import { DEFAULT_SERVER, type ServerName, serverNameSchema } from "../core/soccer/server.js";
import { DIALECTS } from "../servers/index.js";
import { MONITOR_DIALECTS } from "../servers/monitors.js";
import { LOOPBACK, portSchema } from "../core/wire/listen.js";
import type { AgentManager } from "./link/agent-manager.js";
import type { Move } from "./trainer/command-outbox.js";
import { MonitorConnection } from "./connection/connection.js";
import type { Feed } from "./state/feed.js";
import type { SimulationState, SimulationStateObserver } from "./simulation-state.js";
import { Trainer } from "./trainer/trainer.js";
import { type WaitOptions, waitOptionsSchema, withinLimits } from "../core/wait-limits.js";

/**
 * The options of {@link RobocupMonitor.getMonitorInstance}. The limits apply to connecting.
 *
 * @category Monitor
 */
export interface MonitorOptions extends WaitOptions {
  /** Default `"simspark"`. */
  server?: ServerName;
  /** Default `127.0.0.1`. */
  host?: string;
  /** Default 3200, or 60001 for the MuJoCo server. */
  port?: number;
}

const optionsSchema = waitOptionsSchema.extend({
  server: serverNameSchema.default(DEFAULT_SERVER),
  host: z.string().min(1).default(LOOPBACK),
  port: portSchema.optional(),
});

const monitors = new WeakMap<MonitorConnection, RobocupMonitor>();

/**
 * The server's monitor port: the true state of the match, and the trainer that controls it.
 *
 * @example
 * ```ts
 * const monitor = await RobocupMonitor.getMonitorInstance();
 * monitor.trainer.kickOff("left");
 * const state = await monitor.waitFor(({ gameState }) => gameState.playMode === "KickOff_Left");
 * console.log(state.getScene().ballLocation);
 * await monitor.close();
 * ```
 * @category Monitor
 */
export class RobocupMonitor {
  /** Moves the ball and the robots, and sets play mode, time and score. */
  readonly trainer: Trainer;
  /** The links between this process's agents and the scene's robots. */
  readonly agentManager: AgentManager;

  readonly #connection: MonitorConnection;
  readonly #feed: Feed<SimulationState>;
  /** The calls of {@link getMonitorInstance} that are not yet closed. Agents are counted apart, so no `close()` ends theirs. */
  #openCalls = 0;

  private constructor(connection: MonitorConnection) {
    this.#connection = connection;
    this.#feed = connection.interpreter.feed;
    this.agentManager = connection.agentManager;
    const send = (command: string, move?: Move): void => {
      if (this.#feed.endReason) throw this.#feed.endReason;
      connection.outbox.send(command, move);
    };
    this.trainer = new Trainer(send, connection.dialect.trainer, () => this.getSimulationState());
  }

  /**
   * Gives the process's one monitor of this host and port, and opens it if there is none or it has dropped.
   * Each call is one user and needs one {@link close}.
   *
   * Resolves with the first frame in. A sync-mode server that stands still sends none, so then it resolves with a
   * stale state: after 0.25 s if an agent of this process may owe it an answer, else after 1.5 s.
   * Rejects with `MONITOR_UNREACHABLE`, `INVALID_OPTIONS` or `ABORTED`.
   */
  static async getMonitorInstance(options: MonitorOptions = {}): Promise<RobocupMonitor> {
    const monitor = await RobocupMonitor.acquire(options);
    monitor.#openCalls++;
    return monitor;
  }

  /** @internal Adds one user, who leaves with {@link release}. */
  static async acquire(options: MonitorOptions): Promise<RobocupMonitor> {
    const { server, host, port, ...limits } = validate(optionsSchema, options, "monitor options");
    const dialect = MONITOR_DIALECTS[server];
    const connection = MonitorConnection.acquire(dialect, host, port ?? DIALECTS[server].monitorPort);
    const monitor = monitors.get(connection) ?? new RobocupMonitor(connection);
    monitors.set(connection, monitor);
    try {
      await withinLimits(connection.ready(), limits, () => connection.unreachable(`silent for ${limits.timeoutMs} ms`));
    } catch (error) {
      await monitor.release();
      throw error;
    }
    return monitor;
  }

  /** @internal */
  release(): Promise<void> {
    return this.#connection.release();
  }

  /** @internal Throws if an agent's percepts show that the server runs and will never send a frame. */
  notePercept(): void {
    this.#connection.notePercept();
  }

  /** Whether its last user has closed it, or the connection has dropped. */
  get isClosed(): boolean {
    return this.#feed.endReason !== undefined;
  }

  /** The state after the latest frame. Once closed, it is the last one, marked stale. */
  getSimulationState(): SimulationState {
    return this.#connection.interpreter.getSimulationState();
  }

  /** Calls `observer` with the state of every frame from now on, until it is removed or this monitor is closed. */
  addObserver(observer: SimulationStateObserver): void {
    this.#feed.add(observer);
  }

  /** Stops calling `observer`. */
  removeObserver(observer: SimulationStateObserver): void {
    this.#feed.remove(observer);
  }

  /**
   * Resolves with the first state, from the latest one on, for which `predicate` is truthy.
   *
   * Rejects with `WAIT_TIMEOUT`, `MONITOR_CLOSED`, `ABORTED` or the predicate's own error, and with `WAIT_IN_HANDLER`
   * inside a handler of `run()`.
   */
  waitFor(predicate: (state: SimulationState) => unknown, options?: WaitOptions): Promise<SimulationState> {
    return this.#feed.waitFor(predicate, options);
  }

  /** Resolves when its last user has closed it or the connection has dropped, as at the end of a replay. */
  whenClosed(): Promise<void> {
    return this.#feed.ended;
  }

  /**
   * Ends one use from {@link getMonitorInstance}. With the last user, agents included, the socket closes once the
   * trainer's commands are sent. A surplus call never closes it under an agent.
   */
  async close(): Promise<void> {
    if (this.#openCalls === 0) return;
    this.#openCalls--;
    await this.release();
  }
}
