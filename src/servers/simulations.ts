// `npm run build` writes this file from SERVER_NAMES.
import type { ServerName } from "../core/soccer/server.js";
import type { SimulatedDialect } from "../simulation/simulated-dialect.js";
import { SIMSPARK_SIMULATION } from "./simspark/simulation/index.js";
import { MUJOCO_SIMULATION } from "./mujoco/simulation/index.js";

export const SIMULATED_DIALECTS: Readonly<Record<ServerName, SimulatedDialect>> = {
  simspark: SIMSPARK_SIMULATION,
  mujoco: MUJOCO_SIMULATION,
};
