import type { FieldDimensions } from "../../field.js";
import type { Side } from "../../../core/soccer/side.js";
import { ownHalf } from "../../../world/rules.js";
import type { Body } from "./world.js";

export type Pitch = Required<FieldDimensions>;

/** Whether a body is in a side's own goal area or penalty area, lines included. */
export function isInArea({ root }: Body, area: "goal" | "penalty", side: Side, pitch: Pitch): boolean {
  const fromLine = pitch.length / 2 - ownHalf(side) * root[0]!;
  return fromLine >= 0 && fromLine <= pitch[`${area}AreaLength`] && Math.abs(root[1]!) <= pitch[`${area}AreaWidth`] / 2;
}

/** Whether a body's centre is in a side's own goal. */
export function isInGoal({ root }: Body, side: Side, { length, goalDepth, goalWidth, goalHeight }: Pitch): boolean {
  const pastLine = ownHalf(side) * root[0]! - length / 2;
  const isUnderBar = root[2]! >= 0 && root[2]! <= goalHeight;
  return pastLine >= 0 && pastLine <= goalDepth && Math.abs(root[1]!) <= goalWidth / 2 && isUnderBar;
}

/** Along the ground. */
export const distanceTo = ({ root }: Body, x: number, y: number): number => Math.hypot(root[0]! - x, root[1]! - y);
