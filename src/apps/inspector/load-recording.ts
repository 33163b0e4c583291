import { basename } from "node:path";
import { type Moment, otherHeads } from "../analysis/truth/moment.js";
import { trackProgress } from "../analysis/progress.js";
import { TruthCheck } from "../analysis/truth/truth-check.js";
import { TruthTrack, whyEmpty } from "../analysis/truth/truth-track.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { Pipeline } from "../../world/pipeline.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import type { ReadLogOptions } from "../../recording/log-messages.js";
import { runRecording } from "../../recording/read-cycles.js";
import { Field } from "../../servers/field.js";
import { FrameArchive } from "./frame-archive.js";
import { History } from "./history.js";
import { attachAnswer, attachTruth, captureFrame } from "./kept-frame.js";
import { packTruth } from "./packing.js";
import type { SpillStore } from "./spill-store.js";

/** Five and a half hours. Each message takes some 200 bytes of memory. */
const MOST_MESSAGES = 1_000_000;

/** A recording to inspect. */
export interface RecordingSource {
  file: string;
  agent: RecordedAgent;
  /** The path of its truth. */
  truth?: string | undefined;
  /** Or else the packed truth of a percept's time. */
  readonly truthAt?: (time: number) => Promise<Float32Array | undefined>;
}

/** A recording's history before anything is read, so that a page can show the reading. */
export function emptyHistory({ file, agent }: RecordingSource): History {
  const history = new History({ ...agent, field: Field.from(agent.field, agent.server) }, { file: basename(file) });
  history.progress = 0;
  return history;
}

/** Reads on past a cut and past foreign lines, and notes them. */
export function warningsTo(warnings: string[]): ReadLogOptions {
  return { onCut: ({ message }) => warnings.push(message), onWarning: (warning) => warnings.push(warning) };
}

/** Runs the world model over a recording and keeps every frame. A cut-off file adds to the history's warnings. */
export async function loadRecording(history: History, source: RecordingSource, store?: SpillStore): Promise<void> {
  const { file, agent, truth, truthAt } = source;
  const nextFile = await trackProgress(
    truth === undefined ? [file] : [truth, file],
    (share) => (history.progress = share),
  );
  const reading = (): ReadLogOptions => ({ onProgress: nextFile(), ...warningsTo(history.warnings) });
  const { unum } = agent;
  if (truth !== undefined || truthAt) history.truthSource = {};
  let check: TruthCheck | undefined;
  if (truth !== undefined) {
    if (unum === undefined) {
      const message = `${printable(file)} does not say its agent's number, which the truth needs. Give --unum N or --no-truth.`;
      throw new PitchsightError("INVALID_OPTIONS", message);
    }
    const track = await TruthTrack.load(truth, [unum], reading());
    if (track) check = new TruthCheck(file, track, { ...agent, unum }, history.agent);
    else history.warnings.push(whyEmpty(truth));
  }
  const packed = (moment: Moment): Float32Array =>
    packTruth(moment.side, moment.head ?? moment.position, Vector3D.from(moment.frame.ball), otherHeads(moment));

  const pipeline = new Pipeline(agent);
  const { world } = pipeline;
  const archive = new FrameArchive(store);
  for await (const { message, data, answer } of runRecording(file, pipeline, reading())) {
    if (history.end === MOST_MESSAGES) {
      const problem = `${printable(file)} has over ${MOST_MESSAGES} messages, which is more than the inspector holds. Split it.`;
      throw new PitchsightError("LOG_INVALID", problem);
    }
    const frame = captureFrame(message, data, world);
    if (answer) attachAnswer(frame, answer, history.traceNames);
    const moment = check?.match(data);
    const real = moment ? packed(moment) : truthAt && (await truthAt(data.time ?? NaN));
    if (real) attachTruth(frame, real);
    history.add(archive.keep(frame), world);
  }
  if (history.end === 0) throw new PitchsightError("LOG_INVALID", `${printable(file)} holds no whole message.`);
  check?.finish("Name this match's truth with --truth FILE, or pass --no-truth.");
  history.progress = undefined;
}
