import type { BaseAgent } from "../../agent/base-agent.js";
import type { CheckedReset } from "../../agent/coach.js";
import type { Cycle } from "../../agent/cycle.js";
import { Batch } from "../../core/batch.js";
import type { RobocupMonitor } from "../robocup-monitor.js";
import { stageScene } from "./reset.js";

interface Request extends CheckedReset {
  readonly agent: BaseAgent;
}

const batches = new WeakMap<RobocupMonitor, Batch<Request, Map<BaseAgent, Cycle>>>();

/** `agent.reset()` outside an arena. Those that are begun together make one scene, as a sync-mode server waits for all. */
export async function resetTogether(monitor: RobocupMonitor, request: Request): Promise<Cycle> {
  const batch = batches.get(monitor) ?? new Batch((requests: readonly Request[]) => stage(monitor, requests));
  batches.set(monitor, batch);
  return (await batch.add(request)).get(request.agent)!;
}

async function stage(monitor: RobocupMonitor, requests: readonly Request[]): Promise<Map<BaseAgent, Cycle>> {
  const cycles = new Map<BaseAgent, Cycle>();
  const step = async (): Promise<void> => {
    await Promise.all(requests.map(async ({ agent }) => cycles.set(agent, await agent.driver.step("reset"))));
  };
  const players = requests.map(({ agent, at, heading }) => ({ player: agent, at, heading }));
  const ball = requests.findLast(({ ball }) => ball)?.ball;
  const playMode = requests.findLast(({ playMode }) => playMode)?.playMode;
  await stageScene({ players, ball: ball && { at: ball }, playMode }, monitor, step);
  return cycles;
}
