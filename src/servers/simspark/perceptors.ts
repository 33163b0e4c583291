import {
  accelerometerReader,
  forceReader,
  gyroscopeReader,
  readAgentState,
  readTouch,
  readUniversalJoint,
} from "../../perception/body-perceptors.js";
import { readGameState, readTime } from "../../perception/game-perceptors.js";
import { storeJoint } from "../../perception/joint-record.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import type { PerceptorReader, PerceptorTable } from "../../perception/perceptor-table.js";
import { seeReader } from "../../perception/seen-perceptor.js";
import { bounded, LARGEST, numberOf, wordOf } from "../../perception/values.js";
import { fromNaoAxes } from "./nao.js";
import { keywords } from "../../core/wire/keyword.js";
import type { SArray } from "../../core/wire/s-array.js";

const TAG = keywords("n", "ax", "self", "HJ", "GYR", "ACC", "FRP", "hear");

/** `(HJ (n NAME) (ax DEGREES))` */
function readHingeJoint(part: SArray, data: ParsedData): boolean {
  const { index } = part;
  const first = index.later(part.token, 1);
  const second = index.later(first, 2);
  const isUsualForm =
    part.hasValues(4) &&
    index.isRecord(first, TAG.n, 1) &&
    index.isRecord(second, TAG.ax, 1) &&
    !index.isList(index.later(first, 1));
  const name = isUsualForm ? index.word(index.later(first, 1)) : wordOf(part.find(TAG.n));
  const angle = isUsualForm ? index.number(index.later(second, 1)) : numberOf(part.find(TAG.ax));
  return Math.abs(angle) <= LARGEST.angle && storeJoint(data.joints, name, angle);
}

/** `(hear [TEAM] SECONDS self|DEGREES TEXT)`. Only the count tells if there is a team, as its name may be a number. */
function readHear(part: SArray, data: ParsedData): boolean {
  const hasTeam = part.hasValues(4);
  if (!hasTeam && !part.hasValues(3)) return false;
  const timeAt = hasTeam ? 2 : 1;
  const time = bounded(part.number(timeAt), LARGEST.time);
  const direction = part.index.isWord(part.index.later(part.token, timeAt + 1), TAG.self)
    ? "self"
    : bounded(part.number(timeAt + 1), LARGEST.angle);
  const message = part.text(timeAt + 2);
  const team = hasTeam ? part.word(1) : undefined;
  if (Number.isNaN(time) || Number.isNaN(direction) || message === "" || team === "") return false;
  data.heard.push(hasTeam ? { team, time, direction, message } : { time, direction, message });
  return true;
}

/** What SimSpark sends. Body sensors come in the Nao's own axes. */
export const SIMSPARK_PERCEPTORS: PerceptorTable = {
  readHingeJoint,
  readers: new Map<string, PerceptorReader>([
    ["time", readTime],
    ["GS", readGameState],
    ["hear", readHear],
    ["GYR", gyroscopeReader(fromNaoAxes)],
    ["ACC", accelerometerReader(fromNaoAxes)],
    ["HJ", readHingeJoint],
    ["UJ", readUniversalJoint],
    ["FRP", forceReader(fromNaoAxes)],
    ["TCH", readTouch],
    ["AgentState", readAgentState],
    ["See", seeReader("simspark")],
  ]),
  isOwn(part) {
    if (part.is(TAG.GYR) || part.is(TAG.ACC)) return wordOf(part.find(TAG.n)) === "torso";
    return part.is(TAG.hear) || part.is(TAG.FRP) || (part.is(TAG.HJ) && /^[a-z]+j\d$/.test(wordOf(part.find(TAG.n))));
  },
};
