// Turns a history into the page's JSON, on request only.
import type { Vector3D } from "../../core/geometry/vector.js";
import { Parser } from "../../perception/parser.js";
import { type Side, toTeamFrame } from "../../core/soccer/side.js";
import type { Field } from "../../servers/field.js";
import { answerViewOf } from "./answers.js";
import type { History } from "./history.js";
import { findingsOf, type KeptFrame } from "./kept-frame.js";
import { unpackEstimates, unpackTruth } from "./packing.js";
import type { FrameView, Ground, Place, Subject, Timeline, TracePage } from "./protocol.js";
import { latestSight } from "./sight.js";
import { unpackSamples } from "./traces.js";
import { whyNoTruth } from "./why-no-truth.js";

/** Frames in one answer, so that no request holds up a live agent for long. */
const TIMELINE_PAGE = 1000;

export function subjectOf({ agent, source }: History): Subject {
  const { teamName, robotType, side, unum, field } = agent;
  const seesLines = field.lines.length > 0;
  return { file: source.file, teamName, robotType, side, unum, seesLines, ...groundOf(field, side ?? "left") };
}

/** The pitch in the frame of the team on `side`. */
export function groundOf(field: Field, side: Side): Ground {
  const place = (point: Vector3D<"global">): Place => {
    const { x, y } = toTeamFrame(point, side);
    return [x, y];
  };
  return {
    field: field.dimensions,
    markings: field.markings.map(({ start, end }) => [place(start), place(end)]),
    landmarks: Object.fromEntries(field.landmarkNames.map((name) => [name, place(field.landmarks[name])])),
  };
}

function pageOf(history: History, wantedFrom: number): { from: number; frames: KeptFrame[] } {
  const from = Math.min(Math.max(wantedFrom, history.first), history.end);
  const length = Math.min(history.end - from, TIMELINE_PAGE);
  return { from, frames: Array.from({ length }, (_, k) => history.at(from + k)!) };
}

export function timelineOf(history: History, wantedFrom: number): Omit<Timeline, "key"> {
  const { first, end, progress, warnings } = history;
  const { from, frames } = pageOf(history, wantedFrom);
  const rounded = (metres: number | undefined): number | null =>
    metres === undefined ? null : Math.round(metres * 1e5) / 1e5;
  return {
    progress,
    warnings,
    field: history.agent.field.dimensions,
    traceKinds: [...history.traceNames.kinds],
    first,
    end,
    from,
    times: frames.map(({ time }) => time ?? null),
    marks: frames.map(({ marks }) => marks),
    headErrors: frames.map(({ headError }) => rounded(headError)),
    ballErrors: frames.map(({ ballError }) => rounded(ballError)),
  };
}

export function tracesOf(history: History, wantedFrom: number, names: readonly string[]): TracePage {
  const { from, frames } = pageOf(history, wantedFrom);
  const samples = frames.map((frame) => unpackSamples(frame.samples));
  return { from, traces: names.map((name) => samples.map((byName) => byName.get(name) ?? null)) };
}

export function frameOf(history: History, index: number): FrameView {
  const { agent } = history;
  const { time, marks, headError, ballError, content } = history.at(index)!;
  const { game, lost, posture, truth, answer } = content;
  const parser = new Parser({ server: agent.field.server });
  const data = parser.parse(content.message);
  const findings = findingsOf(content);
  return {
    index,
    time,
    marks,
    message: content.message.toString(),
    data: { ...data.toJSON(), ...findings },
    issues: findings.issues,
    heard: data.heard.map((heard) => ({ ...heard, bytes: heard.bytes && [...heard.bytes] })),
    game,
    lost,
    posture,
    ...unpackEstimates(content.estimates),
    sight: latestSight(history, index, parser),
    answer: answer === undefined ? undefined : answerViewOf(answer, agent),
    truth: truth && unpackTruth(truth),
    whyNoTruth: truth ? undefined : whyNoTruth(history, index),
    headError,
    ballError,
  };
}
