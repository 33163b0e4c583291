// A sync-mode server stands still until every agent has answered. Nothing on the wire announces the mode, so waits
// that would hang there are refused in both.
import { AsyncLocalStorage } from "node:async_hooks";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ServerName } from "../core/soccer/server.js";

/** What an agent knows of its server. Nothing on the wire tells which monitor port belongs to it. */
export interface KnownServer {
  /** The same for every agent of this server. */
  readonly key: string;
  readonly name: ServerName;
  readonly monitorPort: number | undefined;
}

const handlerScope = new AsyncLocalStorage<{ isRunning: boolean }>();
/** A cycle by its server and its time in seconds. */
interface HeldCycle {
  readonly server: KnownServer;
  readonly time: number | undefined;
}
const heldCycles = new Map<object, HeldCycle>();

/** Runs a cycle handler, so that SDK waits inside it can tell. */
export async function runAsHandler(handler: () => unknown): Promise<void> {
  // Timers and sockets that the handler starts keep this scope after it is done, hence the flag.
  const scope = { isRunning: true };
  try {
    await handlerScope.run(scope, handler);
  } finally {
    scope.isRunning = false;
  }
}

/** Throws `WAIT_IN_HANDLER` if the caller is inside a handler of `run()`. `wait` names the call. */
export function assertOutsideHandler(wait: string): void {
  if (!handlerScope.getStore()?.isRunning) return;
  throw new PitchsightError(
    "WAIT_IN_HANDLER",
    `${wait} was called inside a run() handler. A sync-mode server stands still until the handler is done, so it ` +
      "would never return. Call it outside, or check again in the next cycle.",
  );
}

/** Notes the cycle that an agent of this process has been handed and has not answered, if any. */
export function setHeldCycle(agent: object, cycle: HeldCycle | undefined): void {
  if (cycle) heldCycles.set(agent, cycle);
  else heldCycles.delete(agent);
}

/** Whether an agent of this process has yet to answer this cycle. */
export function isCycleHeld(server: string, time: number | undefined): boolean {
  return [...heldCycles.values()].some((held) => held.server.key === server && held.time === time);
}

/** Whether an agent of this process owes an answer to what may be the server of this monitor port. */
export function mayHoldUpServer(name: ServerName, port: number): boolean {
  return [...heldCycles.values()].some(({ server }) => server.name === name && (server.monitorPort ?? port) === port);
}

/** A sentence to append to a timeout's message if an agent of this process may be the cause; else empty. */
export function stallHint(): string {
  return heldCycles.size === 0
    ? ""
    : " An agent of this process has not answered its last percept, and a sync-mode server stands still between " +
        "two step() calls. Keep calling step() on every agent while you wait.";
}
