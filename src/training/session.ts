import { Agent } from "../agent/connect/agent.js";
import { dialectOfRobot } from "../servers/index.js";
import { robotModel } from "../servers/options.js";
import type { RobotType } from "../core/soccer/robot.js";
import { type MujocoServer, startMujocoServer } from "../servers/mujoco/launch.js";
import { type SimsparkServer, startSimsparkServer } from "../servers/simspark/launch.js";

/**
 * An agent alone on a server of its own.
 *
 * @category Training
 */
export interface TrainingSession {
  /** It plays on the left, so its team frame is the global frame. */
  readonly agent: Agent;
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

/** Both start in sync mode, with a half of 45 minutes on the league's pitch. */
const START_SERVER = {
  simspark: ({ command, trustedNetwork = false }: SessionOptions): Promise<SimsparkServer> =>
    startSimsparkServer({ mode: "sync", command, trustedNetwork, soccer: { RuleHalfTime: 2700 } }),
  mujoco: ({ command }: SessionOptions): Promise<MujocoServer> =>
    startMujocoServer({ mode: "sync", command, args: ["--rules", "fifa", "--field", "fifa7vs7"] }),
};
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
  const name = dialectOfRobot(robotModel(robotType).type)!.name;
  const server = await START_SERVER[name](options);
  try {
    const { port, monitorPort } = server;
    const agent = await Agent.connect({ ...PLAYER, server: name, robotType, port, monitor: { port: monitorPort } });
    return { agent, close: () => agent.close().finally(() => server.close()) };
  } catch (error) {
    await server.close();
    throw error;
  }
}
