import type { Vector3D } from "../geometry/vector.js";
import type { HeardMessage } from "../perception/parsed-data.js";
import type { PlayMode } from "../soccer/play-mode.js";
import type { BodyPartName, JointAngles, RobotModel } from "../soccer/robot.js";
import type { Side } from "../soccer/side.js";
import type { BodyReadings } from "./physics/body-sensors.js";
import { twoDecimals } from "./vision/two-decimals.js";

/** Everything that one percept tells a robot. Times are in seconds and angles in degrees. */
export interface PerceptContent {
  readonly time: number;
  readonly game: { readonly time: number; readonly playMode: PlayMode; readonly score: Record<Side, number> };
  /** The one-time acknowledgement of `init`. */
  readonly notice: { readonly side: Side; readonly unum: number } | undefined;
  readonly heard: readonly Required<Omit<HeardMessage, "bytes">>[];
  readonly model: RobotModel;
  readonly joints: JointAngles;
  readonly readings: BodyReadings;
  /** The `(See ...)`, or empty. */
  readonly see: string;
}

const FORCE_SENSORS: Partial<Record<BodyPartName, string>> = { rfoot: "rf", lfoot: "lf", rtoe: "rf1", ltoe: "lf1" };

/** A whole percept, with the server's order and spacing. */
export function perceptText({ time, game, notice, heard, model, joints, readings, see }: PerceptContent): string {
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
