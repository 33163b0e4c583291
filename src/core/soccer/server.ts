import { z } from "zod";

/** Each has a folder in `src/servers/`. The build writes the tables that load them. */
export const SERVER_NAMES = ["simspark", "mujoco"] as const;

/**
 * One of the league's two simulators: `"simspark"` (`rcssserver3d`) or `"mujoco"` (`rcssservermj`).
 *
 * @useDeclaredType
 * @category Agent
 */
export type ServerName = (typeof SERVER_NAMES)[number];

/** A {@link ServerName}. */
export const serverNameSchema = z.enum(SERVER_NAMES);

/** The server of every option that is left out. */
export const DEFAULT_SERVER: ServerName = "simspark";
