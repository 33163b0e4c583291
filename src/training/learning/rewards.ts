import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable, quote } from "../../core/errors/printable.js";
import type { LearningTask, Transition } from "./task.js";

/** Each term's value. Throws `INVALID_DATA` with the name of one that throws or is not finite. */
export function rewardsOf<Goal>(terms: LearningTask<Goal>["rewards"], step: Transition<Goal>): Record<string, number> {
  const rewards: Record<string, number> = {};
  for (const [name, term] of Object.entries(terms)) {
    let value: number;
    try {
      value = term(step);
    } catch (cause) {
      const message = `The reward ${quote(name)} threw: ${printable(messageOf(cause))}`;
      throw new PitchsightError("INVALID_DATA", message, { cause });
    }
    if (!Number.isFinite(value)) {
      const message = `The reward ${quote(name)} is ${quote(String(value))}. It must be a finite number.`;
      throw new PitchsightError("INVALID_DATA", message);
    }
    rewards[name] = value;
  }
  return rewards;
}
