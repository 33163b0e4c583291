import type { ServerName } from "../../soccer/server.js";
import type { MonitorDialect } from "./monitor-dialect.js";
import { MUJOCO_MONITOR } from "./mujoco/index.js";
import { SIMSPARK_MONITOR } from "./simspark/index.js";

/** Each server's monitor port. */
export const MONITOR_DIALECTS: Readonly<Record<ServerName, MonitorDialect>> = {
  simspark: SIMSPARK_MONITOR,
  mujoco: MUJOCO_MONITOR,
};
