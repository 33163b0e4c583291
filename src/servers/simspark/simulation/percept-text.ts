import type { Vector3D } from "../../../core/geometry/vector.js";
import type { BodyPartName } from "../../../core/soccer/robot.js";
import type { PerceptContent } from "../../../simulation/simulated-dialect.js";
import { twoDecimals } from "./two-decimals.js";

const FORCE_SENSORS: Partial<Record<BodyPartName, string>> = { rfoot: "rf", lfoot: "lf", rtoe: "rf1", ltoe: "lf1" };

/** A whole percept, with SimSpark's order and spacing. */
export function simsparkPercept(content: Omit<PerceptContent, "teamNames" | "torso" | "jointSpeeds">): string {
  const { time, game, notice, heard, model, joints, readings, see } = content;
  const place = notice ? `(unum ${notice.unum}) (team ${notice.side}) ` : "";
  let text = `(time (now ${twoDecimals(time)}))(GS ${place}(sl ${game.score.left}) (sr ${game.score.right}) `;
  text += `(t ${twoDecimals(game.time)}) (pm ${game.playMode}))`;
  for (const { team, time, direction, message } of heard) {
    text += `(hear ${team} ${twoDecimals(time)} ${direction === "self" ? direction : twoDecimals(direction)} ${message})`;
  }
  text += `(GYR (n torso) (rt ${inNaoAxes(readings.gyroscope)}))(ACC (n torso) (a ${inNaoAxes(readings.accelerometer)}))`;
  for (const { part, joint } of model.links) {
    const contact = readings.forces.get(part);
    if (contact)
      text += `(FRP (n ${FORCE_SENSORS[part]}) (c ${inNaoAxes(contact.point)}) (f ${inNaoAxes(contact.force)}))`;
    text += `(HJ (n ${joint}) (ax ${twoDecimals(joints[joint] ?? 0)}))`;
    if (part === "head") text += see;
  }
  return text;
}

/** Right, forward, up. */
function inNaoAxes({ x, y, z }: Vector3D): string {
  return `${twoDecimals(-y)} ${twoDecimals(x)} ${twoDecimals(z)}`;
}
