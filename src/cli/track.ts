import { Command } from "commander";
import { Pipeline } from "../pipeline/pipeline.js";
import { identifyAgent } from "../recording/identify-agent.js";
import { runRecording } from "../recording/read-cycles.js";
import { toEstimateLine } from "../pipeline/estimate-line.js";
import { type AgentFlags, givenAgent, withAgentFlags } from "./agent-flags.js";
import { printJsonLine, warn } from "./output.js";

export const command = withAgentFlags(new Command("track"))
  .description("print one JSON line of world-model estimates per message")
  .argument("<file>", "a recording or a plain log, gzipped if the name ends in .gz")
  .action(async (file: string, flags: AgentFlags) => {
    const pipeline = new Pipeline(await identifyAgent(file, givenAgent(flags)));
    const { world } = pipeline;
    let misfits = 0;
    let poses = 0;
    for await (const { data } of runRecording(file, pipeline, { onCut: warn, onWarning: warn })) {
      await printJsonLine({ ...toEstimateLine(world), time: data.time });
      if (world.lostReason === "field-mismatch") misfits++;
      else if (world.self) poses++;
    }
    const { length, width } = world.field.dimensions;
    if (misfits > poses) warn(`Most views do not fit the ${length}x${width} field. Give all its sizes with --field.`);
  });
