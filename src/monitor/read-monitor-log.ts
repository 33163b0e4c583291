import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import type { ReadLogOptions } from "../recording/log-messages.js";
import { readLogOfKind } from "../recording/read-recording.js";
import { MessageInterpreter } from "./message-interpreter.js";
import type { SimulationState } from "./simulation-state.js";

/** Streams a monitor log's frames as the server sent them, without the drawing packets that RoboViz puts before some. */
export async function* readMonitorFrames(path: string, options: ReadLogOptions = {}): AsyncGenerator<Buffer> {
  for await (const { bytes, isAnswer } of readLogOfKind(path, options, "monitor")) if (!isAnswer) yield bytes;
}

/**
 * Streams SimSpark's `sparkmonitor.log`, the MuJoCo server's `--logfile` or a RoboViz log, gzipped if the name ends in
 * `.gz`: one state per frame, each valid after the next. RoboViz's drawings are skipped.
 * States are stale until the log's first full frame.
 *
 * @example
 * ```ts
 * for await (const state of readMonitorLog("sparkmonitor.log")) {
 *   console.log(state.gameState.time, state.getScene().getPlayers().length);
 * }
 * ```
 * @category Monitor
 */
export async function* readMonitorLog(path: string, options: ReadLogOptions = {}): AsyncGenerator<SimulationState> {
  const interpreter = new MessageInterpreter();
  try {
    for await (const frame of readMonitorFrames(path, options)) yield interpreter.interpret(frame);
  } finally {
    interpreter.end(new PitchsightError("MONITOR_CLOSED", `${printable(path)} is no longer being read.`));
  }
}
