import type { Agent } from "../agent/connect/agent.js";
import { dialectOfRobot } from "../servers/index.js";
import { robotModel } from "../servers/options.js";
import type { RobotType } from "../core/soccer/robot.js";
import { Arena } from "../arena/arena.js";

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
export interface SessionOptions {
  /** Must be true for a Nao: a stock `rcssserver3d` listens on every network interface. */
  trustedNetwork?: boolean;
  /** The server's executable. Default `rcssserver3d` or `rcssservermj`, on the `PATH`. */
  command?: string;
}

/** The referee treats number 1 as a goalkeeper. */
const PLAYER = { teamName: "Training", unum: 2 };

/**
 * Starts the robot's real server in sync mode on free ports, and joins it with a monitor, ready for `agent.reset()`.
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
  const { trustedNetwork, command } = options;
  const arena = await Arena.start({ server, engine: "installed", trustedNetwork, command });
  try {
    return { arena, agent: await arena.join({ ...PLAYER, robotType, monitor: true }), close: () => arena.close() };
  } catch (error) {
    await arena.close();
    throw error;
  }
}
