import type { PerceptContent } from "../../../simulation/simulated-dialect.js";
import { truncated } from "./truncated.js";

interface Content extends Omit<PerceptContent, "notice" | "heard" | "readings"> {
  readonly readings: Omit<PerceptContent["readings"], "forces">;
  /** The `(MIC ...)`, if somebody spoke. */
  readonly microphone?: string;
}

const POSE_DECIMALS = 3;

const listed = (values: readonly number[], decimals?: 3): string =>
  values.map((value) => truncated(value, decimals)).join(" ");

/** A whole percept, with the MuJoCo server's order and spacing. */
export function mujocoPercept(content: Content): string {
  const { time, game, teamNames, torso, model, joints, jointSpeeds, readings, microphone = "", see } = content;
  let text = `(time (now ${truncated(time)}))(GS (t ${truncated(game.time)})(pm ${game.playMode})`;
  if (teamNames.left) text += `(tl ${teamNames.left})`;
  if (teamNames.right) text += `(tr ${teamNames.right})`;
  text += `(sl ${game.score.left})(sr ${game.score.right}))`;
  text += `(quat (n torso_quat) (q ${listed(torso.orientation, POSE_DECIMALS)}))`;
  text += `(pos (n torso_pos) (p ${listed(torso.position.toArray(), POSE_DECIMALS)}))`;
  text += `(GYR (n torso_gyro) (rt ${listed(readings.gyroscope.toArray())}))`;
  text += `(ACC (n torso_acc) (a ${listed(readings.accelerometer.toArray())}))`;
  for (const { joint } of model.links) {
    text += `(HJ (n q_${joint})(ax ${truncated(joints[joint] ?? 0)})(vx ${truncated(jointSpeeds[joint] ?? 0)}))`;
  }
  return text + microphone + see;
}
