import { z } from "zod";
import { dialectOfMonitorFrame, DIALECTS } from "../../servers/index.js";
import { validate } from "../../core/errors/validate.js";
import { findFramePeriod, frameGaps } from "../../monitor/frame-times.js";
import { readMonitorFrames } from "../../monitor/read-monitor-log.js";
import { readLogInfo } from "../../recording/read-recording.js";
import { DEFAULT_SERVER, type ServerName } from "../../core/soccer/server.js";
import { type Side, sideSchema, unumSchema } from "../../core/soccer/side.js";
import { listenPortSchema } from "../../core/wire/listen.js";
import { SArray } from "../../core/wire/s-array.js";
import { LoopbackServer } from "../../simulation/loopback-server.js";
import { agentReplay, type Replay, type Settings } from "./agent-replay.js";
import { ReplayClient } from "./client.js";

/**
 * The options of {@link startReplayServer}.
 *
 * @category Test servers
 */
export interface ReplayServerOptions {
  /** A recording, a plain log with one message per line, or a monitor log. */
  file: string;
  /** On 127.0.0.1. Default 0, which takes a free one. `"standard"` is the one that the real server would use. */
  port?: number | "standard";
  /**
   * `real-time` (the default) sends a percept every 20 ms, and monitor frames as their game times say. `sync` sends
   * each percept when the one before is answered, and monitor frames, which get no answer, as fast as they are read.
   */
  mode?: "real-time" | "sync";
  /** In real-time mode, how many times faster than the match to play. Default 1. */
  speed?: number;
  /** The agent's side, if the file does not tell it. On SimSpark it is announced, and the default is left. */
  side?: Side;
  /** The agent's number, likewise. On SimSpark the default is 1. */
  unum?: number;
  /**
   * Told if the file turns out to be cut off or damaged. The client gets all before that, and is then closed.
   * Also told of a client that is refused for its team name, robot type or number.
   */
  onError?: (error: Error) => void;
}

/**
 * A running replay server.
 *
 * @category Test servers
 */
export interface ReplayServer {
  /** The port on 127.0.0.1. */
  readonly port: number;
  /** Whose log it is, and so the `server` option that clients need. */
  readonly server: ServerName;
  /** What the server tells SimSpark agents because the log itself does not. Otherwise `undefined`. */
  readonly addedNotice: { readonly side: Side; readonly unum: number } | undefined;
  /** Drops every client and frees the port. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  file: z.string().min(1),
  port: z.literal("standard").or(listenPortSchema).default(0),
  mode: z.enum(["real-time", "sync"]).default("real-time"),
  speed: z.number().positive().default(1),
  side: sideSchema.optional(),
  unum: unumSchema.optional(),
  onError: z.custom<(error: Error) => void>((value) => typeof value === "function").optional(),
});

/**
 * Serves a recording or a monitor log over TCP with the real framing. Each client gets it from the start and is closed at its end.
 * Commands change nothing. An agent with another team name or robot type than the recording's is refused, and on the
 * MuJoCo server one with another number. An agent that names no type or number gets the recorded ones.
 *
 * @example
 * ```ts
 * const server = await startReplayServer({ file: "match.msgs.gz", mode: "sync" });
 * const agent = await Agent.connect({ teamName: "Alpha", robotType: 3, port: server.port });
 * const { data } = await agent.step();
 * ```
 * @category Test servers
 */
export async function startReplayServer(options: ReplayServerOptions): Promise<ReplayServer> {
  const settings = validate(optionsSchema, options, "replay server options");
  const isMonitorLog = (await readLogInfo(settings.file)).kind === "monitor";
  const replay = await (isMonitorLog ? monitorReplay(settings) : agentReplay(settings));
  const { server, addedNotice } = replay;
  const standardPort = DIALECTS[server][isMonitorLog ? "monitorPort" : "agentPort"];
  const listener = await LoopbackServer.listen(
    settings.port === "standard" ? standardPort : settings.port,
    (socket) => {
      replay.serve(new ReplayClient(socket)).catch((error: Error) => settings.onError?.(error));
    },
  );
  return { port: listener.port, server, addedNotice, close: () => listener.close() };
}

async function monitorReplay({ file, mode, speed }: Settings): Promise<Replay> {
  const period = await findFramePeriod(readMonitorFrames(file, { onCut: () => {} }));
  function serve(client: ReplayClient): Promise<void> {
    const secondsBefore = frameGaps(period);
    return client.play(readMonitorFrames(file), mode === "sync" ? 0 : (frame) => (1000 * secondsBefore(frame)) / speed);
  }
  return { server: await serverOfFrames(file), addedNotice: undefined, serve };
}

/** The server whose frames a monitor log holds. */
async function serverOfFrames(file: string): Promise<ServerName> {
  for await (const frame of readMonitorFrames(file, { onCut: () => {} })) {
    return dialectOfMonitorFrame(SArray.from(frame).lists())?.name ?? DEFAULT_SERVER;
  }
  return DEFAULT_SERVER;
}
