import type { BaseAgent } from "../agent/base-agent.js";
import type { Percept } from "../agent/communication.js";
import type { JoinSettings } from "../agent/joining/settings.js";
import type { PlayerName, StartingScene } from "../core/soccer/starting-scene.js";
import type { Parser } from "../perception/parser.js";
import type { Simulator } from "../simulation/simulator.js";
import type { ArenaFoul, ArenaTruth } from "../simulation/truth.js";

/** One member's connection to an engine. */
export interface Seat extends PlayerName {
  /** Removes the percepts that have come since the last call. */
  take(): Percept[];
  /** Every cycle needs one answer. */
  answer(commands: string): void;
  /** A server that needs it is left after `others`. */
  leave(reason: Error, others: Promise<unknown>): Promise<void> | void;
}

/** Runs one cycle: the members answer, the engine moves on, and they perceive. `advance` replaces the engine's own. */
export type RunCycle = (advance?: () => Promise<void> | void) => Promise<void>;

/** A server, as an arena drives it. */
export interface Engine {
  /** Of the cycle that the seats hold. */
  readonly truth: ArenaTruth;
  readonly fouls: readonly ArenaFoul[];
  /** The game itself, if it runs in this process. */
  readonly simulator?: Simulator;
  /** The loopback port for monitors, which is opened if need be. */
  monitorPort(): Promise<number>;
  /** Likewise for agents that are no members. Each cycle waits for their answers. */
  agentPort(): Promise<number>;
  /** The others go on through `cycle` for as long as the server needs to let this one in. */
  join(settings: Omit<JoinSettings, "host" | "port">, parser: Parser, cycle: RunCycle): Promise<Seat>;
  /** Moves on by one cycle, once every seat has been answered. */
  advance(): Promise<void> | void;
  /** Replaces a server that has failed or is worn out, and says if it did. The seats stay valid. */
  renew?(): Promise<boolean>;
  /** Resolves when the seats hold a cycle that shows the scene. */
  reset(scene: StartingScene<BaseAgent>, cycle: RunCycle): Promise<void>;
  close(): Promise<void>;
}
