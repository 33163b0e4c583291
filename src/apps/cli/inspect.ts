import { Command } from "commander";
import { inferAgent } from "../analysis/recorded-player.js";
import type { History } from "../inspector/history.js";
import { emptyHistory, loadRecording } from "../inspector/load-recording.js";
import { MARK } from "../inspector/protocol.js";
import { serveInspector } from "../inspector/agent-site.js";
import type { InspectorServer } from "../inspector/server.js";
import type { OpenedGame } from "../inspector/team/game.js";
import { openGame } from "../inspector/team/open-game.js";
import { serveGame } from "../inspector/team/team-site.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { wholeAgent } from "../../recording/identify-agent.js";
import { findTruth } from "../../recording/truth.js";
import { listenPortSchema } from "../../core/wire/listen.js";
import { type AgentFlags, givenAgent, withAgentFlags } from "./agent-flags.js";
import { BUNDLED_MATCH } from "./bundled.js";
import { numberFlag } from "./flags.js";
import { keepHeapSmall } from "./heap.js";
import { warn } from "./output.js";

interface Flags extends AgentFlags {
  port: number;
  truth?: string | false;
}

export const command = withAgentFlags(new Command("inspect"))
  .description("show a team, or what one agent saw and estimated, frame by frame on a local web page")
  .argument(
    "[paths...]",
    "a recording; or a folder, several recordings, a match log or a monitor log (default: a sample)",
  )
  .option("--port <n>", "the page's port on 127.0.0.1; 0 takes a free one", numberFlag(listenPortSchema), 0)
  .option("--truth <file>", "the match's truth (default: the truth file beside the recording, if any)")
  .option("--no-truth", "ignore the truth file beside the recording")
  .action(async (given: string[], flags: Flags) => {
    const paths = given.length > 0 ? given : [BUNDLED_MATCH];
    const opened = await openGame(paths, { agent: givenAgent(flags), truth: flags.truth });
    keepHeapSmall();
    await (opened ? inspectGame(opened, flags) : inspectAgent(paths[0]!, flags));
  });

async function inspectAgent(file: string, flags: Flags): Promise<void> {
  const truth = flags.truth === false ? undefined : (flags.truth ?? findTruth(file));
  const { agent, inferred } = await inferAgent(file, givenAgent(flags));
  const source = { file, agent: wholeAgent(file, agent), truth };
  if (inferred.length > 0) console.log(`Inferred ${new Intl.ListFormat("en-GB").format(inferred)}.`);
  const history = emptyHistory(source);
  await showReading(await serveInspector(history, flags.port), history.warnings, async () => {
    await loadRecording(history, source);
    return summaryOf(history);
  });
}

async function inspectGame({ game, read }: OpenedGame, flags: Flags): Promise<void> {
  await showReading(await serveGame(game, flags.port), game.warnings, async () => {
    await read();
    const { frameCount } = game.frames;
    if (frameCount === 0) throw new PitchsightError("LOG_INVALID", `${game.title} holds no frame that can be shown.`);
    game.progress = undefined;
    game.opening ??= 0;
    return `Read ${frameCount} frames, with ${game.recordings.length} recordings.`;
  });
}

/** The page can be used while `read` runs. That gives a sentence on what it has read. */
async function showReading(server: InspectorServer, warnings: string[], read: () => Promise<string>): Promise<void> {
  console.log(`Inspector at ${server.url}`);
  const summary = await read().catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  warnings.forEach(warn);
  console.log(`${summary} Stop with Ctrl-C.`);
}

function summaryOf(history: History): string {
  const withTruth = Array.from({ length: history.end }, (_, index) => history.at(index)!).filter(
    ({ marks }) => marks & MARK.truth,
  );
  return `Read ${history.end} messages, ${withTruth.length} with truth.`;
}
