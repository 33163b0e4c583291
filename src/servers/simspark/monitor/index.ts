import type { MonitorDialect } from "../../../monitor/monitor-dialect.js";
import { SimSparkChannel } from "./channel.js";
import { SimSparkFrameReader } from "./frame-reader.js";
import { layoutOf } from "./layout.js";
import { TRAINER_COMMANDS } from "./trainer-commands.js";

/** The monitor port of `rcssserver3d`. */
export const SIMSPARK_MONITOR: MonitorDialect = {
  server: "simspark",
  program: "rcssserver3d",
  connect: (host, port, listener) => new SimSparkChannel(host, port, listener),
  createReader: () => new SimSparkFrameReader(),
  layoutOf,
  trainer: TRAINER_COMMANDS,
};
