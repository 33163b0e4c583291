import {
  Parser,
  Pose,
  type Quaternion,
  type Triple,
  type TruthLine,
  Vector3D,
  WorldModel,
  type WorldModelOptions,
} from "pitchsight";
import { buildSequence, type SceneFrame, type SequenceOptions } from "pitchsight/testing";
import { BUNDLED_MATCH, BUNDLED_TRUTH, linesOf, messagesOf } from "../support/files.js";

export const REAL_MESSAGES = messagesOf(BUNDLED_MATCH);
const truthByTime = new Map(
  linesOf(BUNDLED_TRUTH)
    .map((line) => JSON.parse(line) as TruthLine)
    .map((line) => [line.time, line]),
);

export const poseOf = (values: readonly number[]) =>
  Pose.from({
    position: values.slice(0, 3) as unknown as Triple,
    orientation: values.slice(3) as unknown as Quaternion,
  });
export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const onGround = (a: Vector3D, b: readonly number[]) => Math.hypot(a.x - b[0]!, a.y - b[1]!);

function snapshot({ self, lostReason, body, ball, relativeBall, players, game }: WorldModel) {
  return { self, lostReason, body, ball, relativeBall, players, game };
}

/** Plays messages of the bundled match, whose agent is on the left, so that its team frame is the global one. */
export function playReal(messages = REAL_MESSAGES, options: Partial<WorldModelOptions> = {}) {
  const parser = new Parser();
  const world = new WorldModel({ teamName: "Alpha", robotType: 3, side: "left", unum: 6, ...options });
  return messages.map((message) => {
    const data = parser.parse(message);
    const truth = truthByTime.get(data.time!)!;
    const estimates = snapshot(world.update(data));
    const head = truth && poseOf(truth.players["left-6"]!.head);
    return { ...estimates, data, truth, head, error: head && estimates.self?.head.position.distanceTo(head.position) };
  });
}

/** Plays a simulated scene with camera noise. `edit` can damage each message. */
export function playScene(scene: SequenceOptions, edit = (frame: SceneFrame) => frame.message) {
  const frames = buildSequence({ noise: { seed: 1 }, teamNames: { left: "Blue", right: "Red" }, ...scene });
  const { team, robotType } = frames[0]!.truth.global.self;
  const parser = new Parser();
  const world = new WorldModel({ teamName: team, robotType, field: scene.field });
  return frames.map((frame) => {
    const data = parser.parse(edit(frame));
    const estimates = snapshot(world.update(data));
    const truth = frame.truth.team;
    return { ...estimates, data, truth, error: estimates.self?.head.position.distanceTo(truth.self.head.position) };
  });
}

export const withoutLandmarks = (message: string) => message.replace(/\([FG][12][LR] \(pol[^)]*\)\)/g, "");
export const withoutSee = (message: string) => message.replace(/\(See .*?\)(?=\(HJ|$)/, "");
export const at = <Cycle extends { data: { time?: number } }>(cycles: Cycle[], time: number) =>
  cycles.find(({ data }) => data.time! >= time)!;
