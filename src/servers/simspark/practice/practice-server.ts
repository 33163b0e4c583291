import { z } from "zod";
import { validate } from "../../../core/errors/validate.js";
import { type FieldOption, fieldSchemaOn } from "../../field.js";
import { listenPortSchema } from "../../../core/wire/listen.js";
import { type NoiseOption, noiseSchema } from "../../../simulation/vision/schemas.js";
import type { ArenaTruth } from "../../../simulation/truth.js";
import { serveSimulator } from "../../../simulation/serve.js";
import { PracticeSimulator } from "./practice-simulator.js";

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
  const { field, noise, visionPeriod, ...settings } = validate(optionsSchema, options, "practice server options");
  const simulator = new PracticeSimulator(field, noise, visionPeriod);
  let { truth } = simulator;
  let cycles = 0;
  const served = await serveSimulator(simulator, {
    ...settings,
    // Percepts go out one cycle after they are built. That is why an answer first shows two percepts later.
    cycle(agents, monitors) {
      ({ truth } = simulator);
      agents.sendPercepts();
      simulator.step();
      if (cycles++ % CYCLES_PER_MONITOR_FRAME === 0) monitors.sendFrames();
    },
  });
  void served.ended.then((failure) => failure && Promise.reject(failure));
  return {
    port: served.port,
    monitorPort: served.monitorPort,
    get truth() {
      return truth;
    },
    close: () => served.close(),
  };
}
