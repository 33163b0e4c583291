// Agents that answer by themselves are not in step: at any moment some have answered percept n, and others are yet to
// get it. Handing each its next percept would give n to the latter, and leave the former waiting for n + 1, which a
// sync-mode server sends only once n is answered. So step() calls that are made together are served together.
import { Batch } from "../core/batch.js";

/** An agent with a pending `step()`. Its promises never reject: one that fails drops out. */
export interface Stepper {
  /** The server's clock in the last percept that it took, in seconds. */
  time(): number | undefined;
  /** Takes percepts up to the one of this time. */
  catchUp(time: number): Promise<void>;
  /** Answers what it has taken, waits for a percept and takes all that have come. */
  advance(): Promise<void>;
}

const batches = new Map<string, Batch<Stepper, void>>();

/** Resolves when `stepper`, and all that step on `server` in this turn of the event loop, hold the same new cycle. */
export function stepTogether(server: string, stepper: Stepper): Promise<void> {
  if (!batches.has(server)) batches.set(server, new Batch(stepGroup));
  return batches.get(server)!.add(stepper);
}

async function stepGroup(members: readonly Stepper[]): Promise<void> {
  await align(members);
  await Promise.all(members.map((member) => member.advance()));
  // A server that does not wait may have sent one more percept to some of them.
  await align(members);
}

async function align(members: readonly Stepper[]): Promise<void> {
  const newest = Math.max(...members.map((member) => member.time() ?? -Infinity));
  await Promise.all(members.map((member) => member.catchUp(newest)));
}
