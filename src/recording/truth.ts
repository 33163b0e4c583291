import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import type { Triple } from "../core/geometry/vector.js";
import type { Side } from "../core/soccer/side.js";
import { readJsonLines } from "./json-lines.js";
import type { ReadLogOptions } from "./log-messages.js";

/**
 * A position in metres and a quaternion, with body axes x forward, y left, z up.
 *
 * @category Recordings
 */
export type TruthPose = readonly [x: number, y: number, z: number, qw: number, qx: number, qy: number, qz: number];

/**
 * One robot in a line of truth, in metres in the global frame.
 *
 * @category Recordings
 */
export interface TruthPlayer {
  /** Its pose, or only its position. */
  head: TruthPose | Triple;
  torso?: TruthPose;
  lfoot?: Triple;
  rfoot?: Triple;
  /** Of the torso in degrees, where its pose is not given. */
  heading?: number;
}

/**
 * One line of a truth file: the real state of one cycle, in metres in the global frame.
 *
 * @category Recordings
 */
export interface TruthLine {
  /** Equals the percept's `now`, in seconds. */
  time: number;
  ball: Triple;
  /** By side and number, such as `left-7`. */
  players: Record<string, TruthPlayer>;
  /** `monitor` if it came through the monitor port, whose poses can lag by 5 mm and 0.3°. */
  source?: "monitor";
  /** While the teams play on the opposite sides to those that the recording's agent was told, as after half time. */
  sidesSwapped?: true;
  /** On the last line, if the monitor's connection dropped while the agent played on. */
  endsEarly?: true;
}

const number = z.number();
const triple = z.tuple([number, number, number]);
const pose = z.tuple([number, number, number, number, number, number, number]);
const truthLineSchema: z.ZodType<TruthLine> = z.object({
  time: number,
  ball: triple,
  players: z.record(
    z.string(),
    z.object({
      head: z.union([triple, pose]),
      torso: pose.optional(),
      lfoot: triple.optional(),
      rfoot: triple.optional(),
      heading: number.optional(),
    }),
  ),
  source: z.literal("monitor").optional(),
  sidesSwapped: z.literal(true).optional(),
  endsEarly: z.literal(true).optional(),
});

/** A robot's key in {@link TruthLine.players}. */
export function truthKey(side: Side, unum: number): string {
  return `${side}-${unum}`;
}

/** Where a recording's own truth belongs: `run.msgs.gz` has `run.truth.jsonl.gz`. */
export function truthPathFor(recording: string): string {
  return `${recording.replace(/(\.msgs)?(\.gz)?$/i, "")}.truth.jsonl.gz`;
}

/** The recording's own truth file, or else a `truth.jsonl.gz` that all recordings of its folder share. */
export function findTruth(recording: string): string | undefined {
  return [truthPathFor(recording), join(dirname(recording), "truth.jsonl.gz")].find((path) => existsSync(path));
}

/**
 * Streams a truth file, gzipped if its name ends in `.gz`. One that ends early counts as cut off.
 *
 * @category Recordings
 */
export async function* readTruth(path: string, options: ReadLogOptions = {}): AsyncGenerator<TruthLine> {
  for await (const line of readJsonLines(path, truthLineSchema, "truth", options)) {
    yield line;
    if (!line.endsEarly) continue;
    const message = `${printable(path)} ends early, at ${line.time} s: the monitor connection dropped while the agent played on.`;
    const cut = new PitchsightError("LOG_CUT_OFF", message);
    if (!options.onCut) throw cut;
    options.onCut(cut);
  }
}
