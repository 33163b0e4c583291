import { Command } from "commander";
import { inferAgent } from "../analysis/recorded-player.js";
import { Pipeline } from "../../world/pipeline.js";
import { wholeAgent } from "../../recording/identify-agent.js";
import { runRecording } from "../../recording/read-cycles.js";
import { toEstimateLine } from "../../world/estimate-line.js";
import { type AgentFlags, givenAgent, withAgentFlags } from "./agent-flags.js";
import { printJsonLine, warn } from "./output.js";

export const command = withAgentFlags(new Command("track"))
  .description("print one JSON line of world-model estimates per message")
  .argument("<file>", "a recording or a plain log, gzipped if the name ends in .gz")
  .action(async (file: string, flags: AgentFlags) => {
    const { agent, inferred, overruledType } = await inferAgent(file, givenAgent(flags));
    const pipeline = new Pipeline(wholeAgent(file, agent));
    if (inferred.length > 0) warn(`Inferred ${new Intl.ListFormat("en-GB").format(inferred)}.`);
    if (overruledType !== undefined) warn(`The file says robot type ${overruledType}, but ${agent.robotType} is used.`);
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
