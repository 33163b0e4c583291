import { z } from "zod";
import { ReplayRefusal } from "../agent/joining/replay-refusal.js";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable } from "../errors/printable.js";
import { validate } from "../errors/validate.js";
import { findFramePeriod, frameGaps } from "../monitor/frame-times.js";
import { readMonitorFrames } from "../monitor/read-monitor-log.js";
import { Parser } from "../pipeline/parser.js";
import type { RecordingHeader } from "../recording/header.js";
import { findNotice } from "../recording/identify-agent.js";
import { findTeams } from "../recording/own-team.js";
import { readLogInfo, readRecording } from "../recording/read-recording.js";
import { CYCLE_SECONDS } from "../soccer/physics.js";
import { type Side, sideSchema, unumSchema } from "../soccer/side.js";
import { listenPortSchema } from "../wire/listen.js";
import { LoopbackServer } from "./loopback-server.js";
import { ReplayClient } from "./replay-client.js";

/**
 * The options of {@link startReplayServer}.
 *
 * @category Test servers
 */
export interface ReplayServerOptions {
  /** A recording, a plain log with one message per line, or a monitor log. */
  file: string;
  /** On 127.0.0.1. Default 0, which takes a free one. */
  port?: number;
  /**
   * `real-time` (the default) sends a percept every 20 ms, and monitor frames as their game times say. `sync` sends
   * each percept when the one before is answered, and monitor frames, which get no answer, as fast as they are read.
   */
  mode?: "real-time" | "sync";
  /** In real-time mode, how many times faster than the match to play. Default 1. */
  speed?: number;
  /** The side to announce if the log starts after the server's notice and its header has none. Default left. */
  side?: Side;
  /** The number to announce in that case. Default 1. */
  unum?: number;
  /**
   * Told if the file turns out to be cut off or damaged. The client gets all before that, and is then closed.
   * Also told of a client that is refused for its team name or robot type.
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
  /** What the server tells agents because the log itself does not. `undefined` if it does, or is a monitor log. */
  readonly addedNotice: { readonly side: Side; readonly unum: number } | undefined;
  /** Drops every client and frees the port. */
  close(): Promise<void>;
}

const optionsSchema = z.strictObject({
  file: z.string().min(1),
  port: listenPortSchema.default(0),
  mode: z.enum(["real-time", "sync"]).default("real-time"),
  speed: z.number().positive().default(1),
  side: sideSchema.optional(),
  unum: unumSchema.optional(),
  onError: z.custom<(error: Error) => void>((value) => typeof value === "function").optional(),
});

type Settings = z.output<typeof optionsSchema>;

/** How one kind of log is served. */
interface Replay extends Pick<ReplayServer, "addedNotice"> {
  serve(client: ReplayClient): Promise<void>;
}

/**
 * Serves a recording or a monitor log over TCP with the real framing. Each client gets it from the start and is closed at its end.
 * Commands change nothing. An agent with another team name or robot type than the recording's is refused.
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
  const { kind, header } = await readLogInfo(settings.file);
  const replay = await (kind === "monitor" ? monitorReplay(settings) : agentReplay(settings, header));
  const server = await LoopbackServer.listen(settings.port, (socket) => {
    replay.serve(new ReplayClient(socket)).catch((error: Error) => settings.onError?.(error));
  });
  return { port: server.port, addedNotice: replay.addedNotice, close: () => server.close() };
}

async function agentReplay({ file, mode, speed, side, unum }: Settings, header?: RecordingHeader): Promise<Replay> {
  await assertHasMessages(file);
  const notice = await findNotice(file);
  const teamName = header?.teamName ?? (await findTeams(file, notice?.unum)).own;
  const recorded = teamName === undefined ? undefined : { teamName, robotType: header?.robotType };
  const addedNotice = notice ? undefined : { side: side ?? header?.side ?? "left", unum: unum ?? header?.unum ?? 1 };

  async function* percepts(): AsyncGenerator<Uint8Array | string> {
    if (addedNotice) yield `(GS (unum ${addedNotice.unum}) (team ${addedNotice.side}))`;
    yield* readRecording(file);
  }
  async function serve(client: ReplayClient): Promise<void> {
    // Like the real server, say nothing until the client has asked for a robot.
    await client.sentFrames(1);
    await client.play(
      recorded ? onlyForRecordedAgent(percepts(), client, recorded) : percepts(),
      mode === "sync" ? mode : (1000 * CYCLE_SECONDS) / speed,
    );
  }
  return { addedNotice, serve };
}

/** Passes `percepts` on, unless the client's `init` shows another agent than the recorded one. */
async function* onlyForRecordedAgent(
  percepts: AsyncIterable<Uint8Array | string>,
  client: ReplayClient,
  recorded: Pick<ReplayRefusal, "teamName" | "robotType">,
): AsyncGenerator<Uint8Array | string> {
  let isChecked = false;
  for await (const percept of percepts) {
    if (isChecked) {
      yield percept;
      continue;
    }
    // A client sends `init` in answer to its first percept, so that one must not accept it yet.
    const isNotice = new Parser().parse(percept).gameState?.side !== undefined;
    yield isNotice ? "(GS)" : percept;
    const { teamName = recorded.teamName, robotType = recorded.robotType } = await client.introduction();
    if (teamName !== recorded.teamName || robotType !== (recorded.robotType ?? robotType)) {
      const refusal = new ReplayRefusal(recorded.teamName, recorded.robotType);
      yield refusal.toWire();
      // An agent that was given no type asks for 0, and then comes back with the right one.
      if (teamName === recorded.teamName && robotType === 0) return;
      throw refusal;
    }
    isChecked = true;
    if (isNotice) yield percept;
  }
}

async function monitorReplay({ file, mode, speed }: Settings): Promise<Replay> {
  const period = await findFramePeriod(readMonitorFrames(file, { onCut: () => {} }));
  function serve(client: ReplayClient): Promise<void> {
    const secondsBefore = frameGaps(period);
    return client.play(readMonitorFrames(file), mode === "sync" ? 0 : (frame) => (1000 * secondsBefore(frame)) / speed);
  }
  return { addedNotice: undefined, serve };
}

async function assertHasMessages(file: string): Promise<void> {
  const messages = readRecording(file, { onCut: () => {} });
  const { done } = await messages.next();
  await messages.return(undefined);
  if (done) throw new PitchsightError("LOG_INVALID", `${printable(file)} has no messages to replay.`);
}
