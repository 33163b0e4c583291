import { z } from "zod";
import { DIALECTS, ROBOT_TYPES } from "../../servers/index.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { validate } from "../../core/errors/validate.js";
import { Pipeline } from "../../world/pipeline.js";
import { findRecordings } from "../../recording/find-recordings.js";
import type { RecordedAgent } from "../../recording/identify-agent.js";
import type { ReadLogOptions } from "../../recording/log-messages.js";
import { findField } from "../../recording/opening.js";
import { runRecording } from "../../recording/read-cycles.js";
import { findTruth, truthPathFor } from "../../recording/truth.js";
import { type ServerName, serverNameSchema } from "../../core/soccer/server.js";
import { sideSchema, unumSchema } from "../../core/soccer/side.js";
import { readWorld, replayEstimates, runEstimator } from "./estimate-source.js";
import type { Estimate, Estimator } from "../../agent/estimator/estimate.js";
import { Findings } from "./findings.js";
import { SimSparkFits } from "./fits/simspark-fits.js";
import { trackProgress } from "./progress.js";
import { findPlayer, type RecordedPlayer } from "./recorded-player.js";
import type { Report } from "./report.js";
import { Circumstances } from "./scoring/circumstances.js";
import { CycleScorer } from "./scoring/cycle-scorer.js";
import { Scorer, WARM_UP_MESSAGES } from "./scoring/scorer.js";
import { TruthCheck } from "./truth/truth-check.js";
import { TruthTrack, whyEmpty } from "./truth/truth-track.js";

/**
 * One recording for {@link evaluate}, with what goes with it.
 *
 * @category Evaluation
 */
export interface RecordingToScore {
  /** The path of a recording, a plain log, or a folder whose recordings are all scored. */
  recording: string;
  /** The truth's path. Default: `NAME.truth.jsonl.gz` beside the recording, or else its folder's `truth.jsonl.gz`. */
  truth?: string;
  /** One estimate for each message, or the path of a file with one to a line. They are scored and no estimator runs. */
  estimates?: string | Iterable<Estimate> | AsyncIterable<Estimate>;
  /** What a plain log does not say about its agent. */
  agent?: Partial<RecordedAgent>;
}

/**
 * The options of {@link evaluate}.
 *
 * @category Evaluation
 */
export interface EvaluateOptions {
  /** Default: the built-in world model. */
  estimator?: Estimator;
  /** Told the share of the input that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
}

const path = z.string().min(1);
const callback = z.custom((value) => typeof value === "function", "expected a function").optional();
const isIterable = (value: unknown): boolean =>
  Symbol.iterator in Object(value) || Symbol.asyncIterator in Object(value);
const optionsSchema = z.strictObject({ estimator: callback, onProgress: callback });
const inputsSchema = z
  .array(
    z.strictObject({
      recording: path,
      truth: path.optional(),
      estimates: z.custom(isIterable, "expected a path or a list of estimates").optional(),
      agent: z
        .strictObject({
          teamName: path,
          server: serverNameSchema,
          robotType: z.literal(ROBOT_TYPES),
          side: sideSchema,
          unum: unumSchema,
          field: z.unknown(),
          sentPose: z.unknown(),
        })
        .partial()
        .optional(),
    }),
  )
  .min(1);

/** A recording whose agent and truth have been found. */
interface Job extends RecordingToScore {
  readonly truth: string;
  readonly player: RecordedPlayer & { server: ServerName };
}

/**
 * Scores an estimator against the truth of one or more recordings, and pools the errors.
 *
 * Rejects with `FILE_UNREADABLE`, `WRONG_LOG_KIND`, `LOG_INVALID`, `TRUTH_MISMATCH`, `INVALID_OPTIONS`, or
 * `INVALID_DATA` for an estimate of the wrong shape. What the estimator throws passes through.
 *
 * @example
 * ```ts
 * const report = await evaluate("run.msgs.gz");
 * console.log(report.metrics.ballPosition.p95, formatReport(report));
 * ```
 * @category Evaluation
 */
export async function evaluate(
  recordings: string | RecordingToScore | readonly (string | RecordingToScore)[],
  options: EvaluateOptions = {},
): Promise<Report> {
  const inputs = [recordings].flat().map((input) => (typeof input === "string" ? { recording: input } : input));
  validate(inputsSchema, inputs, "recordings for evaluate");
  validate(optionsSchema, options, "options for evaluate");

  // Every file is looked at first, so that a mistake in the last one shows at once.
  const findings = new Findings();
  const jobs: Job[] = [];
  for (const input of inputs) {
    const recordings = await findRecordings(input.recording);
    if (recordings.length > 1 && input.estimates !== undefined) {
      const message = `${printable(input.recording)} holds ${recordings.length} recordings. Name each one, with its own estimates.`;
      throw new PitchsightError("INVALID_OPTIONS", message);
    }
    for (const recording of recordings) jobs.push(await prepare({ ...input, recording }, findings));
  }
  const isNewTruth = (k: number): boolean => jobs[k]!.truth !== jobs[k - 1]?.truth;
  const files = jobs.flatMap(({ truth, recording }, k) => (isNewTruth(k) ? [truth, recording] : [recording]));
  const nextFile = await trackProgress(files, options.onProgress);
  const reading = (): ReadLogOptions => ({
    onProgress: nextFile(),
    onCut: ({ message }) => findings.note(message),
    onWarning: (warning) => findings.note(warning),
  });

  const simSparkFits = new SimSparkFits(jobs.length);
  const fitsByServer: Partial<Record<ServerName, SimSparkFits>> = { simspark: simSparkFits };
  let track: TruthTrack | undefined;
  for (const [k, job] of jobs.entries()) {
    const fits = fitsByServer[job.player.server];
    if (isNewTruth(k) || !track) {
      const unums = jobs.filter(({ truth }) => truth === job.truth).map(({ player }) => player.unum);
      track = await TruthTrack.load(job.truth, unums, reading());
      if (!track) throw new PitchsightError("LOG_INVALID", whyEmpty(job.truth));
      findings.addTruth(track);
      fits?.addTruth(track);
    }
    await score(job, track, options.estimator, findings, fits, reading());
  }
  return findings.toReport(simSparkFits.summarize());
}

async function prepare(input: RecordingToScore, findings: Findings): Promise<Job> {
  const { recording, agent = {}, estimates } = input;
  const { player, inferred, overruledType } = await findPlayer(recording, agent, estimates === undefined);
  if (inferred.length > 0) findings.noteInferred(recording, inferred);
  if (overruledType !== undefined) {
    findings.note(`${recording} says robot type ${overruledType}, but type ${player.robotType} was given and used.`);
  }
  const truth = input.truth ?? findTruth(recording);
  if (truth !== undefined) return { ...input, truth, player };
  const message = `${recording} has no truth: neither ${truthPathFor(recording)} nor truth.jsonl.gz is beside it. Give --truth, or record with both the "record" and the "monitor" option.`;
  throw new PitchsightError("FILE_UNREADABLE", printable(message));
}

async function score(
  { recording, estimates, player }: Job,
  track: TruthTrack,
  estimator: Estimator | undefined,
  findings: Findings,
  fits: SimSparkFits | undefined,
  reading: ReadLogOptions,
): Promise<void> {
  const { server, teamName, side, unum, robotType } = player;
  const pipeline = new Pipeline(player);
  const { field } = pipeline.world;
  let source = readWorld(pipeline.world);
  if (estimates !== undefined) source = replayEstimates(estimates, recording);
  else if (estimator) {
    const shown = await findField(recording, player);
    source = runEstimator({ ...player, robotType: robotType!, field: shown ?? player.field }, estimator);
  }
  const circumstances = new Circumstances(
    track,
    player,
    DIALECTS[server].createTracking(field).robots.fallenHeadHeight,
  );
  const scorer = new Scorer(recording, player, track, findings.scores, circumstances);
  const everyCycle = new CycleScorer(recording, player, findings.scores, circumstances);
  const check = new TruthCheck(recording, track, player, pipeline.world);
  const landmarks = fits?.startRecording(track, field);
  try {
    for await (const { data } of runRecording(recording, pipeline, reading)) {
      const moment = check.match(data);
      const estimate = await source.next(data);
      if (moment) circumstances.add(moment);
      scorer.add(data, moment, estimate);
      if (!moment) continue;
      everyCycle.add(moment, estimate);
      landmarks?.add(moment);
    }
    await source.checkEnd?.();
  } finally {
    await source.close?.();
  }
  check.finish();
  const { messages, scored } = scorer;
  if (scored === 0) {
    const message = `Nothing in ${printable(recording)} can be scored: its first ${WARM_UP_MESSAGES} messages are left out, and no later one has truth and a pose to find. Record for longer.`;
    throw new PitchsightError("LOG_INVALID", message);
  }
  if (scorer.lateImages > 0) {
    findings.note(
      `The truth of ${recording} falls between its images, as the monitor's can with a vision period of 2. ${scorer.lateImages} images are scored on the message after them, 0.02 s later. For the head, read the rows "between images".${fits ? " These images add nothing to the noise fit." : ""}`,
    );
  }
  const summary = { recording, truth: track.path, estimates: source.name, server, teamName, side, unum, robotType };
  const counts = { messages, withTruth: everyCycle.cycles, scored };
  findings.addRecording(
    { ...summary, ...counts, cameraOffset: landmarks && fits?.addRecording(landmarks) },
    everyCycle.timeline,
  );
}
