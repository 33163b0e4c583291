import type { DebugData } from "./debug/debug-log.js";
import type { Command } from "./commands/command-frame.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { JointAngles } from "../core/soccer/robot.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { WorldModel } from "../world/world-model.js";

/**
 * What the agent has to act on in one cycle.
 *
 * @category Agent
 */
export interface Cycle<Custom extends object = object> {
  /** The newest message. */
  readonly data: ParsedData<Custom>;
  /** The same as the server sent it, without its length prefix. Copy it to keep it: it holds on to a socket's buffer. */
  readonly message: Uint8Array;
  /** The messages that came while the agent was busy, oldest first. Usually empty. */
  readonly skipped: readonly ParsedData<Custom>[];
  /** The estimates after all of them, in the team frame. Only `observe` changes it before the cycle is answered. */
  readonly world: WorldModel;
}

/**
 * Decides one cycle. The commands that it queues are sent when it, or the promise that it returns, is done.
 *
 * @category Agent
 */
export type CycleHandler<Custom extends object = object> = (cycle: Cycle<Custom>) => unknown;

/** @internal Checks what the setup of `call` has returned. */
export function asHandler(made: unknown, call: string): CycleHandler {
  if (typeof made === "function") return made as CycleHandler;
  const message = `The setup of ${call} must return the handler: (agent) => (cycle) => ...`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}

/** What a reset does with a robot in one cycle. */
export interface Hold {
  /** Degrees. One that is left out goes to 0. */
  readonly joints: JointAngles;
  /** Whether an engine puts the robot there at once, and drops the answer. */
  readonly isPlaced: boolean;
}

/**
 * What the agent sent in answer to one cycle.
 *
 * @category Agent
 */
export interface Answer {
  /** The `time` of the percept that it answers, in seconds. */
  readonly time: number | undefined;
  /** That percept's place among all since the agent connected, from 0. */
  readonly index: number;
  /** Whether `run()` or `step()` handed the cycle to the user's code. Before the first call, the agent answers alone. */
  readonly wasHandled: boolean;
  /** @internal Whether the user's code was handed the cycle before this one after the agent had answered it by itself. */
  readonly followsLateStep: boolean;
  /** Whether `reset()` sent it. The cycles that it steps through are not handed to the user's code. */
  readonly isResetting: boolean;
  /** @internal For one of `reset()`. */
  readonly hold?: Hold | undefined;
  /** The commands as they went out, without the closing `(syn)`. */
  readonly text: string;
  /** The same one by one, each with its owner. */
  readonly commands: readonly Command[];
  /** What was commanded in this cycle but lost its slot to another command, and was not sent. */
  readonly overridden: readonly Command[];
  /** The cycle's debug values and shapes. Empty unless a recorder, the inspector or another plugin wants them. */
  readonly debug: DebugData;
}
