import { Command } from "commander";
import { inferAgent } from "../analysis/recorded-player.js";
import type { History } from "../inspector/history.js";
import { emptyHistory, loadRecording } from "../inspector/load-recording.js";
import { MARK } from "../inspector/protocol.js";
import { serveInspector } from "../inspector/server.js";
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
  .description("show what an agent saw and estimated, frame by frame, on a local web page")
  .argument("[file]", "a recording or a plain log (default: the bundled match)")
  .option("--port <n>", "the page's port on 127.0.0.1; 0 takes a free one", numberFlag(listenPortSchema), 0)
  .option("--truth <file>", "the match's truth (default: the truth file beside the recording, if any)")
  .option("--no-truth", "ignore the truth file beside the recording")
  .action(async (given: string | undefined, flags: Flags) => {
    const file = given ?? BUNDLED_MATCH;
    const truth = flags.truth === false ? undefined : (flags.truth ?? findTruth(file));
    const { agent, inferred } = await inferAgent(file, givenAgent(flags));
    const source = { file, agent: wholeAgent(file, agent), truth };
    if (inferred.length > 0) console.log(`Inferred ${new Intl.ListFormat("en-GB").format(inferred)}.`);
    keepHeapSmall();
    const history = emptyHistory(source);
    const server = await serveInspector(history, flags.port);
    console.log(`Inspector at ${server.url}`);
    try {
      await loadRecording(history, source);
    } catch (error) {
      await server.close();
      throw error;
    }
    history.warnings.forEach(warn);
    console.log(`${summaryOf(history)} Stop with Ctrl-C.`);
  });

function summaryOf(history: History): string {
  const withTruth = Array.from({ length: history.end }, (_, index) => history.at(index)!).filter(
    ({ marks }) => marks & MARK.truth,
  );
  return `Read ${history.end} messages, ${withTruth.length} with truth.`;
}
