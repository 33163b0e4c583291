import { setMaxListeners } from "node:events";
import { z } from "zod";
import { PitchsightError } from "./errors/pitchsight-error.js";

/**
 * The limits of a wait.
 *
 * @category Monitor
 */
export interface WaitOptions {
  /** Milliseconds of wall-clock time. Default 30000. */
  timeoutMs?: number;
  /** Ends the wait with `ABORTED`. */
  signal?: AbortSignal;
}

/** Checks {@link WaitOptions} and fills in the default. */
export const waitOptionsSchema = z.strictObject({
  timeoutMs: z
    .number()
    .positive()
    .max(2 ** 31 - 1)
    .default(30_000),
  signal: z.instanceof(AbortSignal).optional(),
});

/** {@link WaitOptions} after the check. */
export type WaitLimits = z.output<typeof waitOptionsSchema>;

/** The error for an `AbortSignal` that has fired. */
export function aborted(signal: AbortSignal): PitchsightError {
  return new PitchsightError("ABORTED", "Stopped by the abort signal.", { cause: signal.reason });
}

const followers = new WeakMap<AbortSignal, AbortSignal>();

/** Calls `listener` when `signal` fires, or at once if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  // Node prints a warning when a team of 11 listens on one signal, so they listen on a follower that has no limit.
  const follower = followers.get(signal) ?? AbortSignal.any([signal]);
  followers.set(signal, follower);
  setMaxListeners(0, follower);
  follower.addEventListener("abort", listener);
  return () => follower.removeEventListener("abort", listener);
}

/** `work`, unless the time is up or the signal fires first. */
export async function withinLimits<Value>(
  work: Promise<Value>,
  { timeoutMs, signal }: WaitLimits,
  timeoutError: () => PitchsightError,
): Promise<Value> {
  let giveUp!: () => void;
  const limit = new Promise<undefined>((resolve) => (giveUp = () => resolve(undefined)));
  const timer = setTimeout(giveUp, timeoutMs);
  const stopListening = onAbort(signal, giveUp);
  try {
    const done = await Promise.race([limit, work.then((value) => ({ value }))]);
    if (done) return done.value;
    // Made here and not in the timer, so that its stack shows the user's call.
    throw signal?.aborted ? aborted(signal) : timeoutError();
  } finally {
    clearTimeout(timer);
    stopListening();
  }
}
