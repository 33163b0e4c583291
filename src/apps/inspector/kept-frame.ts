import { messageOf } from "../../core/errors/pitchsight-error.js";
import type { Triple } from "../../core/geometry/vector.js";
import type { ParseIssue } from "../../perception/issues.js";
import { NOTHING, type ParsedData } from "../../perception/parsed-data.js";
import type { WorldModel } from "../../world/world-model.js";
import type { GameEstimate } from "../../world/game-tracker.js";
import type { LostReason, Posture } from "../../world/self-estimate.js";
import { type KeptAnswer, packAnswer } from "./answers.js";
import { packEstimates, type PackedEstimates, unpackEstimates, unpackTruth } from "./packing.js";
import { distanceBetween, MARK } from "./protocol.js";
import type { TraceNames } from "./traces.js";

/** What the timeline needs of a frame. */
export interface FrameSummary {
  readonly time: number | undefined;
  readonly hasVision: boolean;
  /** Bits of {@link MARK}. */
  marks: number;
  /** Metres. */
  headError: number | undefined;
  ballError: number | undefined;
}

/** What only a look at that one frame needs. */
export interface FrameContent {
  readonly message: Buffer;
  /** {@link Findings} as JSON, if there are any. */
  readonly findings: string | undefined;
  readonly lost: LostReason | undefined;
  readonly posture: Posture | undefined;
  /** In the torso frame, while there is no pose to tell it. */
  readonly up: Triple | undefined;
  readonly game: Pick<GameEstimate, "time" | "playMode" | "ourScore" | "theirScore">;
  estimates: PackedEstimates;
  truth?: Float32Array;
  answer?: string;
}

/** One message, what the world model made of it, and what the agent answered. */
export interface KeptFrame extends FrameSummary {
  readonly content: FrameContent;
  /** The debug values that can be plotted, packed. */
  samples?: string;
}

/** What depends on the user's own perceptors, and so cannot be found by parsing the message again. */
export interface Findings {
  issues: ParseIssue[];
  custom: unknown;
}

/** The frame of the message that `world` has just taken, as yet without truth or answer. */
export function captureFrame(message: Uint8Array, data: ParsedData, world: WorldModel): KeptFrame {
  const { time, playMode, ourScore, theirScore } = world.game;
  const [lost, posture] = [world.lostReason, (world.self ?? world.body).posture];
  const hasFallen = posture !== undefined && posture !== "upright";
  return {
    time: world.time,
    hasVision: data.hasVision,
    marks: (data.issues.length > 0 ? MARK.issue : 0) | (hasFallen ? MARK.fall : 0) | (lost ? MARK.lost : 0),
    headError: undefined,
    ballError: undefined,
    content: {
      // A copy, because the message is a view that would keep its whole socket buffer alive.
      message: Buffer.from(message),
      findings: packFindings(data),
      lost,
      posture,
      up: lost && world.body.up?.toArray(),
      game: { time, playMode, ourScore, theirScore },
      estimates: packEstimates(world),
    },
  };
}

function packFindings({ issues, custom }: ParsedData): string | undefined {
  if (issues.length === 0 && custom === NOTHING) return undefined;
  try {
    return JSON.stringify({ issues, custom });
  } catch (error) {
    return JSON.stringify({ issues, custom: `not JSON: ${messageOf(error)}` });
  }
}

export function findingsOf({ findings }: FrameContent): Findings {
  return findings === undefined ? { issues: [], custom: {} } : (JSON.parse(findings) as Findings);
}

export function attachAnswer(frame: KeptFrame, answer: KeptAnswer, names: TraceNames): void {
  frame.marks |= MARK.answer | (answer.debug.issues.length > 0 ? MARK.issue : 0);
  frame.content.answer = packAnswer(answer);
  frame.samples = names.pack(answer.debug.values);
}

/** Gives a frame its packed truth, and the errors against it. */
export function attachTruth(frame: KeptFrame, truth: Float32Array): void {
  const { self, ball } = unpackEstimates(frame.content.estimates);
  const real = unpackTruth(truth);
  frame.marks |= MARK.truth;
  frame.content.truth = truth;
  frame.headError = self && distanceBetween(self.position, real.head, 3);
  frame.ballError = ball && distanceBetween(ball.position, real.ball, 2);
}

/** About how many bytes its parts of unbounded size take. */
export function sizeOf({ content: { message, findings = "", answer = "" }, samples = "" }: KeptFrame): number {
  return message.length + findings.length + answer.length + samples.length;
}
