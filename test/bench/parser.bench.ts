import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type ParsedData, Parser, readRecording, type Vector3D } from "../../src/index.js";
import { scratchFolder } from "../support/files.js";
import { asJson, liveMegabytes, matchMessages, report, timeSideBySide } from "./measure.js";

/** A match has two halves of 300 s. */
const MESSAGES_IN_MATCH = 30_000;
const SAMPLE_SIZE = 600;

const parser = new Parser();
const messages = matchMessages();
let checksum = 0;

const cartesian = (v?: Vector3D) => (v ? v.x + v.y + v.z : 0);
const seen = (v?: Vector3D) => (v ? v.x + v.y + v.z + v.r + v.phi + v.theta : 0);

/** Reads every value of a Nao's percept, seen points in both forms, so that no work can hide in a getter. */
function readAll(data: ParsedData) {
  const { gameState: game, joints, forces } = data;
  let sum = data.time! + game!.time! + game!.scoreLeft! + game!.scoreRight! + game!.playMode!.length;
  sum += cartesian(data.gyroscope) + cartesian(data.accelerometer) + seen(data.ball) + data.issues.length;
  for (const name in joints) sum += joints[name]!;
  for (const name in forces) sum += cartesian(forces[name]!.point) + cartesian(forces[name]!.force);
  for (const { team, time, direction, message } of data.heard) {
    sum += team!.length + time + (direction === "self" ? 0 : direction) + message.length;
  }
  for (const position of data.fixedObjects.values()) sum += seen(position);
  for (const { team, unum, bodyParts: p } of data.players) {
    sum += team.length + unum + seen(p.head) + seen(p.rlowerarm) + seen(p.llowerarm) + seen(p.rfoot) + seen(p.lfoot);
  }
  for (const line of data.lines) {
    sum += seen(line.position1) + seen(line.position2) + line.getDistance();
    sum += +line.endFlag1 + +line.endFlag2 + +line.isRealEnd1 + +line.isRealEnd2;
  }
  return sum;
}

function parseAll(texts: string[]) {
  const payloads = texts.map((text) => Buffer.from(text));
  return () => {
    for (const payload of payloads) checksum += readAll(parser.parse(payload));
  };
}

function compareWithJson() {
  // Runs of three, so that the sample has a See as often as the match does.
  const stride = Math.max(1, Math.floor(messages.length / SAMPLE_SIZE));
  const sample = messages.filter((_, k) => Math.floor(k / 3) % stride === 0);
  const asArrays = sample.map(asJson);
  const ms = timeSideBySide({
    parse: parseAll(sample),
    json() {
      for (const text of asArrays) checksum += JSON.parse(text).length;
    },
  });
  const [ours, theirs] = [ms.parse, ms.json].map((total) => ((1000 * total) / sample.length).toFixed(1));
  report("parse and read all / JSON.parse", ms.parse / ms.json, 0.5, `${ours} and ${theirs} µs per message`);
}

function measureGrowth() {
  const usual = messages.filter((message) => message.includes("(See ")).slice(-50);
  // Twelve copies of the See and the joints, because the rest of a message does not grow.
  const tenfold = usual.map((message) =>
    message.replace(/(?<=\(See ).*?(?=\)\(HJ )/, (items) => items.repeat(12)).replace(/\(HJ.*?\)\)/g, "$&".repeat(12)),
  );
  const ms = timeSideBySide({ usual: parseAll(usual), tenfold: parseAll(tenfold) });
  const growth = tenfold.join("").length / usual.join("").length;
  const detail = `${growth.toFixed(1)} times the bytes`;
  report("time per byte, large / usual message", ms.tenfold / ms.usual / growth, 1.25, detail);
}

async function measureMemory() {
  const path = join(
    scratchFolder((cleanUp) => process.once("exit", cleanUp)),
    "long.msgs.gz",
  );
  const member = gzipSync(`${messages.join("\n")}\n`, { level: 1 });
  for (let count = 0; count < 10 * MESSAGES_IN_MATCH; count += messages.length) appendFileSync(path, member);
  const megabytes: number[] = [];
  let count = 0;
  for await (const message of readRecording(path)) {
    checksum += parser.parse(message).lines.length;
    if (++count % MESSAGES_IN_MATCH === 0) megabytes.push(liveMegabytes());
  }
  report("MB gained from the first match to the tenth", Math.max(...megabytes) - megabytes[0]!, 2, `${count} messages`);
}

compareWithJson();
measureGrowth();
await measureMemory();
if (!Number.isFinite(checksum)) throw new Error("A value that the benchmark reads was missing.");
