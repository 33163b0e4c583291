import type { ServerName } from "../core/soccer/server.js";
import type { SArray } from "../core/wire/s-array.js";
import type { Channel, ChannelListener } from "./connection/channel.js";
import type { Message } from "./parsing/message.js";
import type { SceneGraphPart } from "./parsing/scene-graph-part-parser.js";
import type { SceneLayout } from "./state/scene-layout.js";
import type { TrainerCommands } from "./trainer/trainer-commands.js";

/** Reads the frames of one stream. */
export interface FrameReader {
  /** `undefined` if the frame does not have this server's format. */
  read(frame: SArray): Message | undefined;
}

/** All that differs between the monitor ports of the two servers. */
export interface MonitorDialect {
  readonly server: ServerName;
  /** The server's name in messages, such as `rcssserver3d`. */
  readonly program: string;
  connect(host: string, port: number, listener: ChannelListener): Channel;
  createReader(): FrameReader;
  /** Finds the ball and the robots in a full frame. */
  layoutOf(graph: SceneGraphPart): SceneLayout;
  readonly trainer: TrainerCommands;
}
