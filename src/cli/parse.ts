import { Command } from "commander";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { MessageInterpreter } from "../monitor/message-interpreter.js";
import { Parser } from "../pipeline/parser.js";
import { placeIn } from "../recording/log-lines.js";
import { readServerMessages } from "../recording/read-recording.js";
import { printJsonLine, warn } from "./output.js";

export const command = new Command("parse")
  .description("print one JSON line per message: its ParsedData, or for a monitor log the ball and the players")
  .argument("<file>", "a recording, a plain log or a monitor log, gzipped if the name ends in .gz")
  .action(async (file: string) => {
    const parser = new Parser();
    const interpreter = new MessageInterpreter();
    for await (const { kind, bytes, number } of readServerMessages(file, { onCut: warn, onWarning: warn })) {
      try {
        await printJsonLine(kind === "agent" ? parser.parse(bytes) : interpreter.interpret(bytes));
      } catch (cause) {
        if (!(cause instanceof PitchsightError)) throw cause;
        throw new PitchsightError(cause.code, `${placeIn(file, number)}: ${cause.message}`, { cause });
      }
    }
  });
