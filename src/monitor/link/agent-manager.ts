import type { BaseAgent } from "../../agent/base-agent.js";
import { type Side, sideOfTeam } from "../../core/soccer/side.js";
import { agentOfRobot, type Player } from "../player.js";
import type { SimulationState } from "../simulation-state.js";
import { UNKNOWN_GAME_STATE } from "../state/game-state.js";
import type { RobotLayout } from "../state/scene-layout.js";
import type { Scene } from "../state/scene.js";

type Identity = Pick<RobotLayout, "teamName" | "side" | "unum">;

/** An agent's place in the connection order, from before its socket opens until it is closed. */
export interface Seat {
  /** Set when the server has accepted the agent. */
  agent: BaseAgent | undefined;
  /** Whether another agent was connecting at the same time, so that the server may have either first. */
  isOrderUncertain: boolean;
  /** The agent's position among the scene's robots, or -1. */
  index: number;
  /** Whether a robot that it was linked to has left the scene. That can also be its predecessor's, in a late frame. */
  hasLostRobot: boolean;
  /** Whether its last two percepts show the same time, as they do once the server has removed its robot. */
  isClockStopped: boolean;
}

/**
 * Links the agents that share one monitor connection to the scene's robots, whichever comes first.
 *
 * @example
 * ```ts
 * const { agentManager } = await RobocupMonitor.getMonitorInstance();
 * console.log(agentManager.orderedAgents.length, agentManager.unlinkedPlayers.length);
 * ```
 * @category Monitor
 */
export class AgentManager {
  #seats: Seat[] = [];
  /** The latest scene, unless it is stale. */
  #scene: Scene | undefined;
  #gameState = UNKNOWN_GAME_STATE;
  #joinedSinceFullFrame = false;
  #leftSinceFullFrame = false;

  /** The accepted agents of this process, in the order in which they began to connect. */
  get orderedAgents(): readonly BaseAgent[] {
    return this.#seats.flatMap(({ agent }) => agent ?? []);
  }

  /** The robots that have no agent here: those of other processes, and those whose agent is still connecting. */
  get unlinkedPlayers(): readonly Player[] {
    return this.#scene?.getPlayers().filter((player) => !player.getAssociatedAgent()) ?? [];
  }

  /** @internal Whether an agent lacks its link and the full frame that would give it may have been lost. */
  get needsFullFrame(): boolean {
    const hasChanged = this.#joinedSinceFullFrame || this.#leftSinceFullFrame;
    return hasChanged && this.#seats.some(({ agent, index }) => agent && index < 0);
  }

  /** @internal Call before the agent's socket opens. */
  reserve(): Seat {
    const connecting = this.#seats.filter(({ agent }) => !agent);
    for (const seat of connecting) seat.isOrderUncertain = true;
    const seat: Seat = {
      agent: undefined,
      isOrderUncertain: connecting.length > 0,
      index: -1,
      hasLostRobot: false,
      isClockStopped: false,
    };
    this.#seats.push(seat);
    return seat;
  }

  /** @internal */
  accept(seat: Seat, agent: BaseAgent): void {
    if (!this.#seats.includes(seat)) return;
    seat.agent = agent;
    this.#joinedSinceFullFrame = true;
    this.#link();
  }

  /** @internal */
  release(seat: Seat): void {
    this.#seats = this.#seats.filter((other) => other !== seat);
    seat.index = -1;
    this.#leftSinceFullFrame = true;
    this.#link();
  }

  /** @internal Takes every state. A stale one ends all links, because its robots may since have changed places. */
  update(state: SimulationState): void {
    const layout = this.#scene?.layout;
    this.#scene = state.isStale ? undefined : state.getScene();
    this.#gameState = state.gameState;
    if (state.isFull) this.#joinedSinceFullFrame = this.#leftSinceFullFrame = false;
    if (state.isStale || this.#scene!.layout !== layout) this.#link();
  }

  #link(): void {
    const robots = this.#scene?.layout.robots ?? [];
    for (const robot of robots) agentOfRobot.delete(robot);
    const byOrder = this.#canTrustOrder(robots);
    this.#seats.forEach((seat, position) => {
      const index = byOrder ? position : this.#indexByShirt(robots, position);
      if (this.#scene && seat.index >= 0 && index < 0) seat.hasLostRobot = true;
      // After the trainer's `kill`, an agent of another process can take the number.
      seat.index = seat.hasLostRobot && seat.isClockStopped ? -1 : index;
      if (seat.index >= 0) agentOfRobot.set(robots[seat.index]!, seat.agent!);
    });
  }

  #indexByShirt(robots: readonly RobotLayout[], position: number): number {
    const { agent } = this.#seats[position]!;
    if (!agent) return -1;
    // The frame's own word on the team's side comes first: the agent hears of a swap a little earlier or later.
    const sideOf = ({ teamName, side }: Identity): Side | undefined => sideOfTeam(this.#gameState, teamName) ?? side;
    const hasShirt = (other?: Identity): boolean => other?.unum === agent.unum && sideOf(other) === sideOf(agent);
    // The server gives a number out again only when its robot is gone, as after the trainer's `kill`.
    if (this.#seats.findLastIndex((seat) => hasShirt(seat.agent)) !== position) return -1;
    const index = robots.findIndex(hasShirt);
    return index === robots.findLastIndex(hasShirt) ? index : -1;
  }

  /** Whether the scene carries no identity, all its robots are ours, and their order is certain. */
  #canTrustOrder(robots: readonly RobotLayout[]): boolean {
    const seats = this.#seats;
    if (robots.length !== seats.length || this.#leftSinceFullFrame) return false;
    if (robots.some(({ side, unum }) => side !== undefined || unum !== undefined)) return false;
    // Blank shirts from before an agent was accepted say only that the frame with its shirt is still on its way.
    if (this.#joinedSinceFullFrame && robots.some(({ hasBlankShirt }) => hasBlankShirt)) return false;
    if (seats.filter(({ isOrderUncertain }) => isOrderUncertain).length > 1) return false;
    return seats.every(({ agent }, k) => agent && agent.robotType === robots[k]!.robotType);
  }
}
