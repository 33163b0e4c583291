import { Command } from "commander";
import { dialectOfPercept } from "../../servers/index.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { MessageInterpreter } from "../../monitor/message-interpreter.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { Parser } from "../../perception/parser.js";
import { placeIn } from "../../recording/log-lines.js";
import { readLogMessages } from "../../recording/log-messages.js";
import { printJsonLine, warn } from "./output.js";

export const command = new Command("parse")
  .description("print one JSON line per message: its ParsedData, or for a monitor log the ball and the players")
  .argument("<file>", "a recording, a plain log or a monitor log, gzipped if the name ends in .gz")
  .action(async (file: string) => {
    const undecided = new Parser();
    /** For the server that the first line names, or else the first percept that tells. A pipe cannot be read twice. */
    let parser: Parser | undefined;
    function parse(percept: Uint8Array): ParsedData {
      const server = parser ? undefined : dialectOfPercept(undecided.breakDown(percept))?.name;
      if (server) parser = new Parser({ server });
      return (parser ?? undecided).parse(percept);
    }
    const interpreter = new MessageInterpreter();
    for await (const entry of readLogMessages(file, { onCut: warn, onWarning: warn })) {
      const { kind, bytes, number, header } = entry;
      if (header) parser = new Parser({ server: header.server });
      if (header || entry.isAnswer) continue;
      try {
        await printJsonLine(kind === "agent" ? parse(bytes) : interpreter.interpret(bytes));
      } catch (cause) {
        if (!(cause instanceof PitchsightError)) throw cause;
        throw new PitchsightError(cause.code, `${placeIn(file, number)}: ${cause.message}`, { cause });
      }
    }
  });
