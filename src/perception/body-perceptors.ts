// The robot's own sensors. Each reader returns false if its perceptor is unusable.
import { keywords } from "../core/wire/keyword.js";
import type { SArray } from "../core/wire/s-array.js";
import { reportBareWord, reportDropped } from "./issues.js";
import type { AgentStateData, ParsedData } from "./parsed-data.js";
import type { PerceptorReader } from "./perceptor-table.js";
import { type BodyAxes, bounded, isUsableName, LARGEST, numberOf, vectorOf, wordOf } from "./values.js";

const { n: NAME, rt: RATE, a: ACCELERATION, c: CONTACT, f: FORCE } = keywords("n", "rt", "a", "c", "f");

/** `(UJ (n NAME) (ax1 DEGREES) (ax2 DEGREES))` */
export function readUniversalJoint(part: SArray, data: ParsedData): boolean {
  const name = wordOf(part.find(NAME));
  const angles = [numberOf(part.find("ax1"), LARGEST.angle), numberOf(part.find("ax2"), LARGEST.angle)] as const;
  if (!isUsableName(name) || angles.some(Number.isNaN)) return false;
  data.universalJoints[name] = angles;
  return true;
}

/** `(GYR (n torso) (rt X Y Z))`, in the wire's `axes`. */
export function gyroscopeReader(axes: BodyAxes): PerceptorReader {
  return (part, data) => {
    const rate = vectorOf<"torso">(part.find(RATE), axes);
    if (rate && (!data.gyroscope || replacesEarlier(part, data))) data.gyroscope = rate;
    return rate !== undefined;
  };
}

/** `(ACC (n torso) (a X Y Z))`, in the wire's `axes`. */
export function accelerometerReader(axes: BodyAxes): PerceptorReader {
  return (part, data) => {
    const acceleration = vectorOf<"torso">(part.find(ACCELERATION), axes);
    if (acceleration && (!data.accelerometer || replacesEarlier(part, data))) data.accelerometer = acceleration;
    return acceleration !== undefined;
  };
}

/** Reports a second sensor of one kind. Only the torso's may replace the first, as values are in its frame. */
export function replacesEarlier(sensor: SArray, data: ParsedData): boolean {
  const name = wordOf(sensor.find(NAME));
  reportDropped(data.issues, "repeated", `${sensor.tag}/${name}`, sensor);
  return name.startsWith("torso");
}

/** `(FRP (n NAME) (c X Y Z) (f X Y Z))`, in the wire's `axes`. */
export function forceReader(axes: BodyAxes): PerceptorReader {
  return (part, data) => {
    const name = wordOf(part.find(NAME));
    const point = vectorOf<"part">(part.find(CONTACT), axes);
    const force = vectorOf<"part">(part.find(FORCE), axes);
    if (!isUsableName(name) || !point || !force) return false;
    data.forces[name] = { point, force };
    return true;
  };
}

/** `(TCH (n NAME) (val 1))`, or the flat `(TCH n NAME val 1)` */
export function readTouch(part: SArray, data: ParsedData): boolean {
  const isFlat = part.hasValues(4) && part.word(1) === "n" && part.word(3) === "val";
  const name = isFlat ? part.word(2) : wordOf(part.find(NAME));
  const value = isFlat ? part.number(4) : numberOf(part.find("val"));
  if (!isUsableName(name) || Number.isNaN(value)) return false;
  data.touches[name] = value !== 0;
  return true;
}

/** `(AgentState (pan_tilt PAN TILT) (battery PERCENT) (temp CELSIUS))`. Each item stands or falls alone. */
export function readAgentState(part: SArray, data: ParsedData): boolean {
  const state: AgentStateData = (data.agentState ??= {});
  for (const item of part.lists()) {
    const { tag } = item;
    const value = numberOf(item);
    const panTilt = [bounded(item.number(1), LARGEST.angle), bounded(item.number(2), LARGEST.angle)] as const;
    if (tag === "battery" && !Number.isNaN(value)) state.battery = value;
    else if (tag === "temp" && !Number.isNaN(value)) state.temperature = value;
    else if (tag === "pan_tilt" && item.hasValues(2) && !panTilt.some(Number.isNaN)) state.panTilt = panTilt;
    else {
      const kind = ["battery", "temp", "pan_tilt"].includes(tag) ? "invalid" : "unknown";
      reportDropped(data.issues, kind, `AgentState/${tag}`, item);
    }
  }
  reportBareWord(data.issues, part);
  return true;
}
