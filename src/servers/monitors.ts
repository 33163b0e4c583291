// `npm run build` writes this file from SERVER_NAMES.
import type { ServerName } from "../core/soccer/server.js";
import type { MonitorDialect } from "../monitor/monitor-dialect.js";
import { SIMSPARK_MONITOR } from "./simspark/monitor/index.js";
import { MUJOCO_MONITOR } from "./mujoco/monitor/index.js";

export const MONITOR_DIALECTS: Readonly<Record<ServerName, MonitorDialect>> = {
  simspark: SIMSPARK_MONITOR,
  mujoco: MUJOCO_MONITOR,
};
