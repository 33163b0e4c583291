// What the agent sent and showed in one cycle: how it is kept, and how it is turned into the page's JSON.
import { estimateSchema } from "../../agent/estimator/estimate.js";
import { ESTIMATE_NAME } from "../../agent/estimator/live-estimator.js";
import { DIALECTS } from "../../servers/index.js";
import { robotModel } from "../../servers/options.js";
import { type Command, USER } from "../../agent/commands/command-frame.js";
import { Pose } from "../../core/geometry/pose.js";
import { normalize } from "../../core/geometry/quaternion.js";
import type { RecordedAnswer } from "../../recording/answer-line.js";
import { SArray } from "../../core/wire/s-array.js";
import type { Field } from "../../servers/field.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { Side } from "../../core/soccer/side.js";
import type { AnswerView, Point, UserEstimate } from "./protocol.js";

/** Whose percepts a history holds. */
export interface InspectedAgent {
  readonly teamName: string;
  readonly robotType: RobotType;
  field: Field;
  side?: Side;
  unum?: number;
  readonly sentPose?: boolean;
}

/** An answer in the form that a live agent and a recording have in common. */
export type KeptAnswer = Omit<RecordedAnswer, "inputs" | "radio">;

/** As JSON, which is compact and whose size is known. */
export function packAnswer({ text, wasHandled, owners, overridden, debug }: KeptAnswer): string {
  return JSON.stringify({ text, wasHandled, owners, overridden, debug });
}

export function answerViewOf(packed: string, agent: InspectedAgent): AnswerView {
  const { text, wasHandled, owners, overridden, debug } = JSON.parse(packed) as KeptAnswer;
  const commands = SArray.from(text)
    .lists()
    .map((command): Command => {
      const slot = slotOf(command, agent);
      return { slot, owner: owners[slot] ?? USER, text: command.source };
    });
  return { wasHandled, commands, overridden, ...debug, estimate: userEstimateOf(debug.values[ESTIMATE_NAME]) };
}

function slotOf(command: SArray, { field, robotType, side = "left" }: InspectedAgent): Command["slot"] {
  try {
    const decoded = DIALECTS[field.server].createEncoder(robotModel(robotType)).decode(command, side);
    return "link" in decoded ? decoded.link.joint : (decoded.slot ?? "other");
  } catch {
    // An edited recording can hold a command that no agent would send.
    return "other";
  }
}

function userEstimateOf(value: unknown): UserEstimate | undefined {
  const { self, ball, players } = estimateSchema.safeParse(value).data ?? {};
  if (!self && !ball && !players) return undefined;
  const { position, orientation } = self?.head ?? {};
  const isRotation = orientation && Math.hypot(...orientation) > 0;
  return {
    head: position,
    heading: isRotation ? Pose.from({ position: [0, 0, 0], orientation: normalize(orientation) }).heading : undefined,
    ball: ball?.position as Point | undefined,
    ballInOneSecond: ball?.inOneSecond as Point | undefined,
    players: (players ?? []).flatMap(({ teammate, unum, head }) =>
      head ? { teammate, unum, place: head as unknown as Point } : [],
    ),
  };
}
