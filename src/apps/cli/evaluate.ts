import { Command } from "commander";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { type AgentFlags, givenAgent, withAgentFlags } from "./agent-flags.js";
import { keepHeapSmall } from "./heap.js";
import { printJsonLine } from "./output.js";

interface Flags extends AgentFlags {
  truth?: string[];
  estimates?: string[];
  json?: boolean;
  html?: string;
}

/** Milliseconds before progress is shown, and between two updates. */
const PROGRESS_MS = { terminal: 250, log: 5000 };

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const command = withAgentFlags(
  new Command("evaluate")
    .description("compare the built-in world model, or your own estimates, with the truth")
    .argument("<files...>", "recordings, plain logs or folders of them; their errors are pooled")
    .option("--truth <file>", "the truth, once or for each file (default: the one beside it)", collect)
    .option("--estimates <file>", "your estimates in the format of `track`, once for each file", collect)
    .option("--json", "print the report as JSON")
    .option("--html <file>", "also write it as a page with plots"),
).action(async (files: string[], { truth, estimates, json, html, ...agentFlags }: Flags) => {
  if (truth && truth.length > 1) checkOneForEach("--truth", truth, files);
  if (estimates) checkOneForEach("--estimates", estimates, files);
  // Loaded here, because mathjs would add most of a second to --help.
  const { evaluate, formatReport } = await import("../analysis/index.js");
  const { reserveReportFile } = await import("../analysis/output/report-file.js");
  const writePage = html === undefined ? undefined : await reserveReportFile(html);

  keepHeapSmall();
  const agent = givenAgent(agentFlags);
  const inputs = files.map((recording, k) => ({
    recording,
    truth: truth?.[k] ?? truth?.[0],
    estimates: estimates?.[k],
    agent,
  }));
  const report = await withProgress((onProgress) => evaluate(inputs, { onProgress }));
  await writePage?.(report);
  if (json) await printJsonLine({ ...report, plots: undefined });
  else console.log(formatReport(report));
});

function checkOneForEach(flag: string, values: readonly string[], files: readonly string[]): void {
  if (values.length === files.length) return;
  const message = `There are ${files.length} recordings and ${values.length} of ${flag}. Give ${flag} once for each, in the same order.`;
  throw new PitchsightError("INVALID_OPTIONS", message);
}

/** Shows progress on standard error: in place on a terminal, and as a line now and then in a log. */
async function withProgress<Result>(work: (onProgress: (share: number) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  let lastShown = performance.now();
  try {
    return await work((share) => {
      if (performance.now() - lastShown < PROGRESS_MS[stderr.isTTY ? "terminal" : "log"]) return;
      lastShown = performance.now();
      stderr.write(`Evaluating: ${Math.floor(100 * share)} %${stderr.isTTY ? "\r" : "\n"}`);
    });
  } finally {
    if (stderr.isTTY) stderr.clearLine(0);
  }
}
