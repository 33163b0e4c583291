// Turns a history into the page's JSON, on request only.
import { Pose } from "../geometry/pose.js";
import type { Vector3D } from "../geometry/vector.js";
import { Parser } from "../pipeline/parser.js";
import { CYCLE_SECONDS, cyclesBetween } from "../soccer/physics.js";
import { toTeamFrame } from "../soccer/side.js";
import type { History, KeptFrame } from "./history.js";
import { unpackEstimates, unpackTruth } from "./packing.js";
import {
  type FrameView,
  MARK,
  type Place,
  type SeenPoint,
  type Sight,
  type Subject,
  type Timeline,
} from "./protocol.js";

/** Frames in one answer, so that no request holds up a live agent for long. */
const TIMELINE_PAGE = 1000;
/** A `See` stays on show for this many cycles. */
const SIGHT_REACH = 25;

const parser = new Parser();

export function subjectOf({ agent, source }: History): Subject {
  const { teamName, robotType, side, unum, field } = agent;
  const place = (point: Vector3D<"global">): Place => placeOf(toTeamFrame(point, side ?? "left"));
  return {
    file: source.file,
    teamName,
    robotType,
    side,
    unum,
    field: field.dimensions,
    fieldLines: field.lines.map(({ start, end }) => [place(start), place(end)]),
    landmarks: Object.fromEntries(Object.entries(field.landmarks).map(([name, point]) => [name, place(point)])),
  };
}

export function timelineOf(history: History, wantedFrom: number): Omit<Timeline, "run"> {
  const { first, end, progress, warnings } = history;
  const from = Math.min(Math.max(wantedFrom, first), end);
  const frames = Array.from({ length: Math.min(end - from, TIMELINE_PAGE) }, (_, k) => history.at(from + k)!);
  const rounded = (metres: number | undefined): number | null =>
    metres === undefined ? null : Math.round(metres * 1e5) / 1e5;
  return {
    progress,
    warnings,
    first,
    end,
    from,
    times: frames.map(({ time }) => time ?? null),
    marks: frames.map(marksOf),
    headErrors: frames.map(({ headError }) => rounded(headError)),
    ballErrors: frames.map(({ ballError }) => rounded(ballError)),
  };
}

export function frameOf(history: History, index: number): FrameView {
  const frame = history.at(index)!;
  const { time, game, lost, posture, truth, headError, ballError } = frame;
  const message = frame.message.toString();
  const data = parser.parse(message);
  return {
    index,
    time,
    message,
    data,
    issues: data.issues,
    game,
    lost,
    posture,
    ...unpackEstimates(frame.estimates),
    sight: latestSight(history, index),
    truth: truth && unpackTruth(truth),
    headError,
    ballError,
  };
}

function marksOf({ hasIssues, posture, lost, hasTruth }: KeptFrame): number {
  const hasFallen = posture !== undefined && posture !== "upright";
  return (
    (hasIssues ? MARK.issue : 0) | (hasFallen ? MARK.fall : 0) | (lost ? MARK.lost : 0) | (hasTruth ? MARK.truth : 0)
  );
}

function placeOf({ x, y }: Vector3D): Place {
  return [x, y];
}

/** The latest `See` up to a frame, laid on the pitch by the pose of its own cycle. */
function latestSight(history: History, index: number): Sight | undefined {
  const [seenAt] = history.seeingFrames(index, SIGHT_REACH);
  if (seenAt === undefined) return undefined;
  const { agent } = history;
  const frame = history.at(seenAt)!;
  const cycles = Math.max(index - seenAt, cyclesBetween(frame.time ?? NaN, history.at(index)!.time ?? NaN) || 0);
  if (cycles > SIGHT_REACH) return undefined;
  const data = parser.parse(frame.message.toString());
  const { self } = unpackEstimates(frame.estimates);
  const head = self && Pose.from<"team", "camera">(self);
  const point = (at: Vector3D<"camera">): SeenPoint => ({
    at: at.toArray(),
    place: head && placeOf(head.toParent(at)),
  });
  return {
    age: cycles * CYCLE_SECONDS,
    lines: data.lines.map((line) => [
      { ...point(line.position1), endFlag: line.endFlag1, isRealEnd: line.isRealEnd1 },
      { ...point(line.position2), endFlag: line.endFlag2, isRealEnd: line.isRealEnd2 },
    ]),
    landmarks: [...data.fixedObjects].map(([name, at]) => ({ name, ...point(at) })),
    ball: data.ball && point(data.ball),
    players: data.players.map(({ team, unum, bodyParts }) => ({
      team,
      unum,
      role: team !== agent.teamName ? "opponent" : unum === agent.unum ? "self" : "teammate",
      parts: Object.fromEntries(Object.entries(bodyParts).map(([name, at]) => [name, at.toArray()])),
    })),
  };
}
