import type { Socket } from "node:net";
import { z } from "zod";
import { validate } from "../../../core/errors/validate.js";
import { type FieldOption, fieldSchemaOn } from "../../field.js";
import { listenPortSchema } from "../../../core/wire/listen.js";
import { LoopbackServer } from "../../../simulation/loopback-server.js";
import { type NoiseOption, noiseSchema } from "../../../simulation/vision/schemas.js";
import { AgentClient } from "./agent-client.js";
import { Client, commandsIn } from "../../../simulation/client.js";
import { MonitorFeed } from "./monitor-feed.js";
import { type Pace, Pacer } from "./pacer.js";
import { Simulation } from "./simulation.js";
import { obeyTrainer } from "./trainer-commands.js";
import type { ArenaTruth } from "../../../simulation/truth.js";

/**
 * The options of {@link startPracticeServer}.
 *
 * @category Test servers
 */
export interface PracticeServerOptions {
  /** The port for agents, on 127.0.0.1. Default 0, which takes a free one. */
  port?: number;
  /** The port for monitors and trainers. Default 0, which takes a free one. */
  monitorPort?: number;
  /** `real-time` (the default) runs a cycle every 20 ms. `sync` runs one as soon as every agent has answered. */
  mode?: "real-time" | "sync";
  /** The noise of cameras and beams. Default `{ seed: 0 }`. */
  noise?: NoiseOption;
  /** Every this many percepts has a `See`. Default 3; newer servers have 2. */
  visionPeriod?: number;
  /** Default: the standard 30 x 20 m. */
  field?: FieldOption;
}

/**
 * A running practice server.
 *
 * @category Test servers
 */
export interface PracticeServer {
  /** The port for agents, on 127.0.0.1. */
  readonly port: number;
  /** The port for monitors and trainers. */
  readonly monitorPort: number;
  /** The world as of the percepts that were sent last. In sync mode that is the cycle that an agent is handling. */
  readonly truth: ArenaTruth;
  /** Drops every client and frees both ports. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  port: listenPortSchema.default(0),
  monitorPort: listenPortSchema.default(0),
  mode: z.enum(["real-time", "sync"]).default("real-time"),
  noise: noiseSchema.default({ seed: 0 }),
  visionPeriod: z.int().min(1).default(3),
  field: fieldSchemaOn("simspark"),
});

const CYCLES_PER_MONITOR_FRAME = 2;

/**
 * Starts a test double of the soccer server, with its agent and monitor protocols. Joints and the ball move, but
 * robots do not walk, fall or touch the ball, and there is no referee. Rejects with `PORT_IN_USE` or `INVALID_OPTIONS`.
 *
 * @example
 * ```ts
 * const server = await startPracticeServer({ mode: "sync" });
 * const agent = await Agent.connect({ teamName: "Blue", port: server.port });
 * agent.beam(-3, 0);
 * const { data } = await agent.step();
 * await agent.close();
 * await server.close();
 * ```
 * @category Test servers
 */
export async function startPracticeServer(options: PracticeServerOptions = {}): Promise<PracticeServer> {
  const settings = validate(optionsSchema, options, "practice server options");
  const simulation = new Simulation(settings.field, settings.noise, settings.visionPeriod);
  const agents = new Set<AgentClient>();
  const monitors = new Map<Client, MonitorFeed>();
  const listeners: LoopbackServer[] = [];
  const pacer = new Pacer(pace, cycle);
  let { truth } = simulation;
  let cycles = 0;
  let closing: Promise<unknown> | undefined;

  function pace(): Pace {
    if (settings.mode === "real-time") return "beat";
    const awaited = [...agents].map((agent) => agent.awaited);
    if (awaited.includes("syn")) return "hold";
    if (awaited.includes("newcomer")) return "grace";
    // With nobody to serve the clock stands still, so that a test's first percept is the same in every run.
    return simulation.robots.length > 0 ? "now" : monitors.size > 0 ? "beat" : "hold";
  }

  // Percepts go out one cycle after they are built. That is why an answer first shows two percepts later.
  function cycle(): void {
    ({ truth } = simulation);
    for (const agent of agents) agent.sendPercept();
    simulation.step();
    if (cycles++ % CYCLES_PER_MONITOR_FRAME > 0) return;
    for (const [client, feed] of monitors) client.send(() => feed.nextFrame());
  }

  function acceptAgent(socket: Socket): void {
    const agent = new AgentClient(socket, simulation, (hasLeft) => {
      if (hasLeft) agents.delete(agent);
      pacer.review();
    });
    agents.add(agent);
  }

  function acceptMonitor(socket: Socket): void {
    const onFrame = (frame: Uint8Array): void => {
      const commands = commandsIn(frame);
      for (const command of commands) obeyTrainer(command, simulation);
      if (commands.some(({ tag }) => tag === "killsim")) void close();
      pacer.review();
    };
    const client: Client = new Client(socket, { onFrame, onEnd: () => monitors.delete(client) });
    monitors.set(client, new MonitorFeed(simulation));
    pacer.review();
  }

  async function close(): Promise<void> {
    pacer.stop();
    await (closing ??= Promise.all(listeners.map((listener) => listener.close())));
  }

  try {
    listeners.push(await LoopbackServer.listen(settings.port, acceptAgent));
    listeners.push(await LoopbackServer.listen(settings.monitorPort, acceptMonitor));
  } catch (error) {
    await close();
    throw error;
  }
  pacer.review();
  return {
    port: listeners[0]!.port,
    monitorPort: listeners[1]!.port,
    get truth() {
      return truth;
    },
    close,
  };
}
