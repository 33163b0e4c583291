import type { BaseAgent } from "../agent/base-agent.js";
import type { Percept } from "../agent/communication.js";
import type { StartingScene } from "../core/soccer/starting-scene.js";
import { holdJoints } from "../monitor/trainer/reset.js";
import type { Parser } from "../perception/parser.js";
import type { Application } from "../servers/handshake.js";
import { AgentPort } from "../simulation/agent-port.js";
import { MonitorPort } from "../simulation/monitor-port.js";
import type { Simulator } from "../simulation/simulator.js";
import type { ArenaFoul, ArenaTruth } from "../simulation/truth.js";
import type { Engine, RunCycle, Seat } from "./engine.js";

/** A server's game in this process. Members get their percepts with no socket in between. */
export class EmbeddedEngine implements Engine {
  #opening: Promise<MonitorPort> | undefined;
  #monitors: MonitorPort | undefined;
  #guests: AgentPort | undefined;
  #onGuestsChange: (() => void) | undefined;

  constructor(readonly simulator: Simulator) {}

  get truth(): ArenaTruth {
    return this.simulator.truth;
  }

  get fouls(): readonly ArenaFoul[] {
    return this.simulator.fouls;
  }

  async monitorPort(): Promise<number> {
    return (this.#monitors = await (this.#opening ??= MonitorPort.open(this.simulator, 0))).port;
  }

  async agentPort(): Promise<number> {
    return (this.#guests ??= await AgentPort.open(this.simulator, 0, { onChange: () => this.#onGuestsChange?.() }))
      .port;
  }

  async join(application: Application, parser: Parser, cycle: RunCycle): Promise<Seat> {
    const { simulator } = this;
    const player = simulator.join(application);
    try {
      while (!simulator.percept(player)) await cycle();
    } catch (error) {
      simulator.leave(player);
      throw error;
    }
    return {
      side: player.side,
      unum: player.unum,
      take(): Percept[] {
        const message = Buffer.from(simulator.percept(player), "latin1");
        return [{ message, data: parser.parse(message) }];
      },
      answer: (commands) => simulator.answer(player, commands),
      leave: () => simulator.leave(player),
    };
  }

  advance(): Promise<void> | void {
    return this.#run(() => this.simulator.step());
  }

  reset(scene: StartingScene<BaseAgent>, cycle: RunCycle): Promise<void> {
    for (const { player, joints } of scene.players) {
      player.world.reset();
      holdJoints(player, joints, true);
    }
    return cycle(() => this.#run(() => this.simulator.reset(scene)));
  }

  async close(): Promise<void> {
    this.simulator.dispose?.();
    await (await this.#opening)?.close();
    await this.#guests?.close();
  }

  /** Steps once every guest has answered. */
  #run(step: () => void): Promise<void> | void {
    if (this.#guests?.has("awaited") || this.#guests?.has("newcomer")) {
      return new Promise<void>((resolve) => (this.#onGuestsChange = resolve)).then(() => this.#run(step));
    }
    step();
    this.#guests?.sendPercepts();
    this.#monitors?.sendFrames();
  }
}
