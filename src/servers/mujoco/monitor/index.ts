import type { MonitorDialect } from "../../../monitor/monitor-dialect.js";
import { ThreadedChannel } from "./channel.js";
import { RsmpFrameReader } from "./frame-reader.js";
import { layoutOf } from "./layout.js";
import { TRAINER_COMMANDS } from "./trainer-commands.js";

/** The monitor port of `rcssservermj`. */
export const MUJOCO_MONITOR: MonitorDialect = {
  server: "mujoco",
  program: "rcssservermj",
  connect: (host, port, listener) => new ThreadedChannel(host, port, listener),
  createReader: () => new RsmpFrameReader(),
  layoutOf,
  trainer: TRAINER_COMMANDS,
};
