import type { Cycle } from "../agent/cycle.js";
import type { BasePlugin } from "../agent/base-agent.js";
import { type Side, sideOfTeam, toTeamFrame } from "../core/soccer/side.js";
import type { Seat } from "./link/agent-manager.js";
import type { SimulationStateObserver } from "./simulation-state.js";
import type { Player } from "./player.js";
import { type MonitorOptions, RobocupMonitor } from "./robocup-monitor.js";
import { CycleMatcher } from "./link/cycle-matcher.js";
import { resetTogether } from "./trainer/reset-together.js";
import type { CheckedReset, Coach, TruePose } from "../agent/coach.js";

/** One agent's monitor and its link to a robot, and the plugin that keeps them. */
export class MonitorLink implements Coach {
  #seat: Seat;
  readonly #clock = new CycleMatcher();
  #firstSide: Side | undefined;
  readonly #observers = new Set<SimulationStateObserver>();

  private constructor(public monitor: RobocupMonitor) {
    this.#seat = monitor.agentManager.reserve();
  }

  /** Call it before the agent's socket opens: a socket that is left waiting would freeze a sync-mode server. */
  static async open(options: MonitorOptions): Promise<MonitorLink> {
    return new MonitorLink(await RobocupMonitor.acquire(options));
  }

  readonly plugin: BasePlugin = (agent) => {
    this.#firstSide = agent.side;
    this.monitor.agentManager.accept(this.#seat, agent);
    let halfSeconds: number | undefined;
    return {
      name: "monitor",
      onPercept: () => {
        const { ruleHalfTime = 0 } = this.monitor.getSimulationState().environment;
        if (ruleHalfTime > 0 && ruleHalfTime !== halfSeconds)
          agent.world.configure({ halfSeconds: (halfSeconds = ruleHalfTime) });
      },
      onArrival: ({ data }) => {
        this.#clock.addPercept(data);
        this.#seat.isClockStopped = this.#clock.isClockStopped;
      },
      close: () => this.discard(),
    };
  };

  get index(): number {
    return this.isClosed ? -1 : this.#seat.index;
  }

  get player(): Player | undefined {
    return this.monitor.getSimulationState().getScene().getPlayers()[this.index];
  }

  /** Whether the agent's team has changed sides since the agent joined. */
  get hasSwappedSides(): boolean {
    const side = sideOfTeam(this.monitor.getSimulationState().gameState, this.#seat.agent?.teamName);
    return side !== undefined && side !== this.#firstSide;
  }

  get truePose(): TruePose | undefined {
    const { head, torso, side = this.#seat.agent?.side } = this.player ?? {};
    if (!head || !torso || !side) return undefined;
    const time = this.#clock.nowOf(this.monitor.getSimulationState());
    return { head: toTeamFrame(head, side), torso: toTeamFrame(torso, side), time };
  }

  reset(options: CheckedReset): Promise<Cycle> {
    return resetTogether(this.monitor, { ...options, agent: this.#seat.agent! });
  }

  get isClosed(): boolean {
    return this.monitor.isClosed;
  }

  /** As the monitor's, but `observer` also gets the frames of one that replaces it. */
  addObserver(observer: SimulationStateObserver): void {
    this.#observers.add(observer);
    this.monitor.addObserver(observer);
  }

  removeObserver(observer: SimulationStateObserver): void {
    this.#observers.delete(observer);
    this.monitor.removeObserver(observer);
  }

  /** Follows the agent to a server that has replaced its own. */
  async moveTo(options: MonitorOptions): Promise<void> {
    const { agent } = this.#seat;
    await this.discard();
    this.monitor = await RobocupMonitor.acquire(options);
    this.#seat = this.monitor.agentManager.reserve();
    this.monitor.agentManager.accept(this.#seat, agent!);
    for (const observer of this.#observers) this.monitor.addObserver(observer);
  }

  /** Gives up the seat and the monitor. */
  discard(): Promise<void> {
    this.monitor.agentManager.release(this.#seat);
    return this.monitor.release();
  }
}
