import type { Percept } from "../agent/communication.js";
import type { AgentHook } from "../agent/hook.js";
import { toTeamFrame } from "../soccer/side.js";
import type { Seat } from "./link/agent-manager.js";
import type { LinkedAgent, Player, TruePose } from "./player.js";
import { type MonitorOptions, RobocupMonitor } from "./robocup-monitor.js";

/** The agent hook that holds one agent's monitor and its link to a robot. */
export class MonitorHook implements AgentHook {
  readonly #seat: Seat;
  #lastTime: number | undefined;

  private constructor(readonly monitor: RobocupMonitor) {
    this.#seat = monitor.agentManager.reserve();
  }

  /** Call it before the agent's socket opens: a socket that is left waiting would freeze a sync-mode server. */
  static async open(options: MonitorOptions): Promise<MonitorHook> {
    return new MonitorHook(await RobocupMonitor.acquire(options));
  }

  /** Call it when the server has accepted the agent. */
  attach(agent: LinkedAgent): void {
    this.monitor.agentManager.accept(this.#seat, agent);
  }

  onArrival({ data: { time } }: Percept): void {
    this.#seat.isClockStopped = time !== undefined && time === this.#lastTime;
    this.#lastTime = time;
  }

  get index(): number {
    return this.monitor.isClosed ? -1 : this.#seat.index;
  }

  get player(): Player | undefined {
    return this.monitor.getSimulationState().getScene().getPlayers()[this.index];
  }

  get truePose(): TruePose | undefined {
    const { head, torso } = this.player ?? {};
    const side = this.#seat.agent?.side;
    return head && torso && side && { head: toTeamFrame(head, side), torso: toTeamFrame(torso, side) };
  }

  close(): Promise<void> {
    this.monitor.agentManager.release(this.#seat);
    return this.monitor.release();
  }
}
