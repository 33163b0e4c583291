import type { RunningServer } from "../servers/process/server-process.js";
import { AgentPort } from "./agent-port.js";
import { MonitorPort } from "./monitor-port.js";
import { type Pace, Pacer } from "./pacer.js";
import type { Simulator } from "./simulator.js";

export interface ServeSettings {
  /** On loopback. 0 takes a free one. */
  readonly port: number;
  readonly monitorPort: number;
  /** `real-time` runs a cycle every 20 ms, and `sync` as soon as every agent has answered. */
  readonly mode: "real-time" | "sync";
  readonly onRefusal?: (reason: Error) => void;
  /** One cycle, in place of a step, the percepts and the monitors' frames in that order. */
  readonly cycle?: (agents: AgentPort, monitors: MonitorPort) => void;
}

/** Its `close()` drops every client and frees both ports. */
export interface ServedSimulator extends RunningServer {
  /** Resolves once it is closed, with the error of a cycle if that was the cause. */
  readonly ended: Promise<Error | undefined>;
}

/** Serves a game to agents and monitors in any language. Rejects with `PORT_IN_USE`. */
export async function serveSimulator(simulator: Simulator, settings: ServeSettings): Promise<ServedSimulator> {
  const { mode, onRefusal, cycle = stepAndSend } = settings;
  let pacer: Pacer | undefined = undefined;
  const onChange = (): void => pacer?.review();
  const agents = await AgentPort.open(simulator, settings.port, { onChange, onRefusal });
  const monitors = await MonitorPort.open(simulator, settings.monitorPort, {
    onChange,
    onKill: () => void close(),
  }).catch((error: Error) => agents.close().then(() => Promise.reject(error)));
  let end: (failure: Error | undefined) => void;
  const ended = new Promise<Error | undefined>((resolve) => (end = resolve));
  let closing: Promise<void> | undefined;

  function pace(): Pace {
    if (mode === "real-time") return "beat";
    if (agents.has("awaited")) return "hold";
    if (agents.has("newcomer")) return "grace";
    // With nobody to serve the clock stands still, so that a test's first percept is the same in every run.
    return agents.has("ready") ? "now" : monitors.hasClients ? "beat" : "hold";
  }

  function stepAndSend(): void {
    simulator.step();
    agents.sendPercepts();
    monitors.sendFrames();
  }

  function close(failure?: Error): Promise<void> {
    pacer?.stop();
    return (closing ??= Promise.all([agents.close(), monitors.close()]).then(() => end(failure)));
  }

  pacer = new Pacer(pace, () => {
    try {
      cycle(agents, monitors);
    } catch (error) {
      void close(error as Error);
    }
  });
  pacer.review();
  return { port: agents.port, monitorPort: monitors.port, ended, close: () => close() };
}
