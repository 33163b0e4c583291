import { z } from "zod";

/**
 * One of the league's two simulators: SimSpark (`rcssserver3d`) or the MuJoCo server (`rcssservermj`).
 *
 * @category Agent
 */
export type ServerName = "simspark" | "mujoco";

/** A {@link ServerName}. */
export const serverNameSchema = z.enum(["simspark", "mujoco"]);

/** The server of every option that is left out. */
export const DEFAULT_SERVER: ServerName = "simspark";
