import { z } from "zod";
import type { Agent } from "../agent/connect/agent.js";
import { dialectOfRobot } from "../servers/index.js";
import { robotModel } from "../servers/options.js";
import type { RobotType } from "../core/soccer/robot.js";
import { Arena } from "../arena/arena.js";
import type { ArenaOptions } from "../arena/options.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";

/**
 * An agent alone on a server of its own.
 *
 * @category Training
 */
export interface TrainingSession {
  /** It plays on the left, so its team frame is the global frame. */
  readonly agent: Agent;
  /** Its server. `arena.truth` is of the cycle that the agent holds. */
  readonly arena: Arena;
  /** Ends the agent and the server. */
  close(): Promise<void>;
}

/**
 * How training starts its servers.
 *
 * @category Training
 */
export interface SessionOptions extends Pick<ArenaOptions, "trustedNetwork" | "command" | "timeoutMs" | "noise"> {
  /**
   * `"embedded"` is MuJoCo in this process, for the T1. `"installed"` is the real server. {@link startTraining}
   * takes that by default. All else takes the embedded engine where it can, unless `command` is given.
   */
  engine?: "embedded" | "installed";
  /** Whether the agent has a `monitor` and a `player`. It has its `truePose` and `reset()` without. Default true. */
  monitor?: boolean;
}

/** For the schemas of options that extend {@link SessionOptions}. */
export const sessionShape = {
  engine: z.enum(["embedded", "installed"]).optional(),
  noise: z.boolean().optional(),
  trustedNetwork: z.boolean().optional(),
  command: z.string().min(1).optional(),
  timeoutMs: z.number().positive().optional(),
};

/** The referee treats number 1 as a goalkeeper. */
const PLAYER = { teamName: "Training", unum: 2 };

/**
 * Starts an arena with the robot's real server, and joins it, ready for `agent.reset()`.
 *
 * @example
 * ```ts
 * const { agent, close } = await startTraining("T1");
 * await agent.reset({ at: [0, 0], heading: 0, ball: [1, 0], playMode: "PlayOn" });
 * await close();
 * ```
 * @category Training
 */
export async function startTraining(robotType: RobotType, options: SessionOptions = {}): Promise<TrainingSession> {
  const server = dialectOfRobot(robotModel(robotType).type)!.name;
  const { engine = "installed", monitor = true, trustedNetwork, command, timeoutMs, noise } = options;
  if (engine === "embedded" && fastestEngine(robotType) !== engine) {
    const message = `The embedded engine has no physics for robot type ${robotType}. Use engine "installed".`;
    throw new PitchsightError("INVALID_OPTIONS", message);
  }
  const arena = await Arena.start({ server, engine, trustedNetwork, command, timeoutMs, noise });
  try {
    return { arena, agent: await arena.join({ ...PLAYER, robotType, monitor }), close: () => arena.close() };
  } catch (error) {
    await arena.close();
    throw error;
  }
}

/** The fastest engine that has the robot's physics. Who names a server's `command` means that server. */
export function fastestEngine(robotType: RobotType, command?: string): "embedded" | "installed" {
  return robotType === "T1" && command === undefined ? "embedded" : "installed";
}
