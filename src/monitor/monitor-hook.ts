import type { Percept } from "../agent/communication.js";
import type { AgentHook } from "../agent/hook.js";
import { type Side, toTeamFrame } from "../soccer/side.js";
import type { Seat } from "./link/agent-manager.js";
import { PerceptClock } from "./link/percept-clock.js";
import type { LinkedAgent, Player, TruePose } from "./player.js";
import { sideOfTeam } from "./state/teams.js";
import { type MonitorOptions, RobocupMonitor } from "./robocup-monitor.js";

/** The agent hook that holds one agent's monitor and its link to a robot. */
export class MonitorHook implements AgentHook {
  readonly #seat: Seat;
  readonly #clock = new PerceptClock();
  #firstSide: Side | undefined;

  private constructor(readonly monitor: RobocupMonitor) {
    this.#seat = monitor.agentManager.reserve();
  }

  /** Call it before the agent's socket opens: a socket that is left waiting would freeze a sync-mode server. */
  static async open(options: MonitorOptions): Promise<MonitorHook> {
    return new MonitorHook(await RobocupMonitor.acquire(options));
  }

  /** Call it when the server has accepted the agent. */
  attach(agent: LinkedAgent): void {
    this.#firstSide = agent.side;
    this.monitor.agentManager.accept(this.#seat, agent);
  }

  onArrival({ data }: Percept): void {
    this.#clock.add(data);
    this.#seat.isClockStopped = this.#clock.isStopped;
  }

  get index(): number {
    return this.monitor.isClosed ? -1 : this.#seat.index;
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

  close(): Promise<void> {
    this.monitor.agentManager.release(this.#seat);
    return this.monitor.release();
  }
}
