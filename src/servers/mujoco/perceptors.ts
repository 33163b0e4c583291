import type { Quaternion } from "../../core/geometry/quaternion.js";
import { accelerometerReader, gyroscopeReader, readTouch, replacesEarlier } from "../../perception/body-perceptors.js";
import { readGameState, readTime } from "../../perception/game-perceptors.js";
import { reportDropped } from "../../perception/issues.js";
import { storeJoint } from "../../perception/joint-record.js";
import { NOTHING, type ParsedData } from "../../perception/parsed-data.js";
import type { PerceptorReader, PerceptorTable } from "../../perception/perceptor-table.js";
import { seeReader } from "../../perception/seen-perceptor.js";
import { bounded, LARGEST, numberOf, SAME_AXES, vectorOf, wordOf } from "../../perception/values.js";
import { keywords } from "../../core/wire/keyword.js";
import type { SArray } from "../../core/wire/s-array.js";
import { separateOwnBody } from "./own-body.js";

const TAG = keywords("n", "ax", "vx", "q", "p", "HJ", "GYR", "ACC", "quat", "pos", "MIC");
/** Every joint's name starts with this on the wire. */
const JOINT_PREFIX = "q_";
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
/** Cutting four components to three decimals shortens a unit quaternion by 0.2 % at most. */
const QUATERNION_LENGTH_TOLERANCE = 0.05;

/** `(HJ (n q_NAME) (ax DEGREES) (vx DEGREES_PER_SECOND))` */
function readHingeJoint(part: SArray, data: ParsedData): boolean {
  const { index } = part;
  const first = index.later(part.token, 1);
  const second = index.later(first, 2);
  const third = index.later(first, 4);
  const isUsualForm =
    part.hasValues(6) &&
    index.isRecord(first, TAG.n, 1) &&
    index.isRecord(second, TAG.ax, 1) &&
    index.isRecord(third, TAG.vx, 1);
  const nameList = isUsualForm ? first : part.find(TAG.n)?.token;
  const name = nameList === undefined ? "" : index.wordAfter(JOINT_PREFIX, index.later(nameList, 1));
  const angle = isUsualForm ? index.number(index.later(second, 1)) : numberOf(part.find(TAG.ax));
  const speed = isUsualForm ? bounded(index.number(index.later(third, 1))) : numberOf(part.find(TAG.vx));
  if (!(Math.abs(angle) <= LARGEST.angle) || !storeJoint(data.joints, name, angle)) return false;
  if (data.jointSpeeds === NOTHING) data.jointSpeeds = {};
  return Number.isNaN(speed) ? !part.find(TAG.vx) : storeJoint(data.jointSpeeds, name, speed);
}

/** `(quat (n torso_quat) (q W X Y Z))` */
function readOrientation(part: SArray, data: ParsedData): boolean {
  const list = part.find(TAG.q);
  if (!list?.hasValues(4)) return false;
  const q: Quaternion = [list.number(1), list.number(2), list.number(3), list.number(4)];
  const isRotation = Math.abs(q[0] ** 2 + q[1] ** 2 + q[2] ** 2 + q[3] ** 2 - 1) < 2 * QUATERNION_LENGTH_TOLERANCE;
  if (isRotation && (!data.torsoOrientation || replacesEarlier(part, data))) data.torsoOrientation = q;
  return isRotation;
}

/** `(pos (n torso_pos) (p X Y Z))` */
function readPosition(part: SArray, data: ParsedData): boolean {
  const position = vectorOf<"global">(part.find(TAG.p));
  if (position && (!data.torsoPosition || replacesEarlier(part, data))) data.torsoPosition = position;
  return position !== undefined;
}

/** `(MIC hear (AZIMUTH BASE64) ...)`. Each message stands or falls alone. */
function readMicrophone(part: SArray, data: ParsedData): boolean {
  const time = data.gameState?.time ?? 0;
  for (let sound = part.firstList(); sound; sound = part.listAfter(sound)) {
    const direction = sound.index.numericTag(sound.token);
    const bytes = sound.hasValues(1) ? sound.index.base64(sound.index.later(sound.token, 1)) : undefined;
    if (Math.abs(direction) <= 360 && bytes) {
      data.heard.push({ time, direction, message: UTF8.decode(bytes), bytes });
    } else if (!sound.hasValues(0) || Number.isNaN(direction)) {
      // An azimuth alone is a message of no bytes, which anyone may send.
      reportDropped(data.issues, "invalid", "MIC/hear", sound);
    }
  }
  return true;
}

/** What the MuJoCo server sends. Its axes are the SDK's own. */
export const MUJOCO_PERCEPTORS: PerceptorTable = {
  readHingeJoint,
  readers: new Map<string, PerceptorReader>([
    ["time", readTime],
    ["GS", readGameState],
    ["quat", readOrientation],
    ["pos", readPosition],
    ["GYR", gyroscopeReader(SAME_AXES)],
    ["ACC", accelerometerReader(SAME_AXES)],
    ["HJ", readHingeJoint],
    ["TCH", readTouch],
    ["MIC", readMicrophone],
    ["See", seeReader("mujoco")],
  ]),
  isOwn(part) {
    if (part.is(TAG.quat) || part.is(TAG.pos) || part.is(TAG.MIC)) return true;
    if (part.is(TAG.HJ)) return wordOf(part.find(TAG.n)).startsWith(JOINT_PREFIX);
    return (part.is(TAG.GYR) || part.is(TAG.ACC)) && wordOf(part.find(TAG.n)).startsWith("torso_");
  },
  finish: separateOwnBody,
};
