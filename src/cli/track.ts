import { Command } from "commander";
import { Parser } from "../pipeline/parser.js";
import { identifyAgent } from "../recording/identify-agent.js";
import { readRecording } from "../recording/read-recording.js";
import { toEstimateLine } from "../world/estimate-line.js";
import { WorldModel } from "../world/world-model.js";
import { type AgentFlags, givenAgent, withAgentFlags } from "./agent-flags.js";
import { printJsonLine, warn } from "./output.js";

export const command = withAgentFlags(new Command("track"))
  .description("print one JSON line of world-model estimates per message")
  .argument("<file>", "a recording or a plain log, gzipped if the name ends in .gz")
  .action(async (file: string, flags: AgentFlags) => {
    const parser = new Parser();
    const world = new WorldModel(await identifyAgent(file, givenAgent(flags)));
    let misfits = 0;
    let poses = 0;
    for await (const message of readRecording(file, { onCut: warn, onWarning: warn })) {
      const data = parser.parse(message);
      await printJsonLine({ ...toEstimateLine(world.update(data)), time: data.time });
      if (world.lostReason === "field-mismatch") misfits++;
      else if (world.self) poses++;
    }
    const { length, width } = world.field.dimensions;
    if (misfits > poses) warn(`Most views do not fit the ${length}x${width} field. Give all its sizes with --field.`);
  });
