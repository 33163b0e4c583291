import type { ServerName } from "../core/soccer/server.js";
import type { ServerEngines } from "../simulation/engines.js";

/** Loads a server's engines. */
export const ENGINES: Readonly<Record<ServerName, () => Promise<ServerEngines>>> = {
  simspark: async () => (await import("./simspark/engines.js")).ENGINES,
  mujoco: async () => (await import("./mujoco/engines.js")).ENGINES,
};
