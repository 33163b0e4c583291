// `npm run build` writes this file from SERVER_NAMES.
import type { ServerName } from "../core/soccer/server.js";
import type { Dialect } from "./dialect.js";
import { SIMSPARK } from "./simspark/dialect.js";
import { MUJOCO } from "./mujoco/dialect.js";

export const DIALECTS: Readonly<Record<ServerName, Dialect>> = {
  simspark: SIMSPARK,
  mujoco: MUJOCO,
};
