import { Parser, WorldModel } from "../../src/index.js";
import { asJson, liveMegabytes, MATCH, matchMessages, report, timeSideBySide } from "./measure.js";

const TENTH_OF_A_CYCLE_MS = 2;
const { teamName, robotType, side } = MATCH;
const texts = matchMessages();
const messages = texts.map((text) => Buffer.from(text));
const json = texts.map(asJson);
const parser = new Parser();
const newWorld = () => new WorldModel({ teamName, robotType, side });

/** Estimates are built when first read, so reading them all is part of the work. */
function cycle(world: WorldModel, message: Uint8Array) {
  const { self, ball, relativeBall, players, game } = world.update(parser.parse(message));
  return [self, ball, relativeBall, players, game];
}

const ms = timeSideBySide({
  json: () => json.forEach((text) => JSON.parse(text)),
  world: () => {
    const world = newWorld();
    for (const message of messages) cycle(world, message);
  },
});
const micros = (total: number) => `${((1000 * total) / messages.length).toFixed(1)} µs`;
report("parse and update / JSON.parse", ms.world / ms.json, 2.2, `${micros(ms.world)} against ${micros(ms.json)}`);

// Jumping to another part of the match every 50 messages forces a relocalization each time.
const jumping = messages.map((_, k) => messages[(Math.floor(k / 50) * 7919 + (k % 50)) % messages.length]!);
for (const [label, stream] of [
  ["as played", messages],
  ["relocalizing every second", jumping],
] as const) {
  const times = [0, 1, 2].flatMap(() => {
    const world = newWorld();
    return stream.map((message) => {
      const start = performance.now();
      cycle(world, message);
      return performance.now() - start;
    });
  });
  const sorted = Float64Array.from(times).sort();
  const slowest = sorted[Math.floor(0.999 * sorted.length)]!;
  report(
    `99.9th percentile in ms, ${label}`,
    slowest,
    TENTH_OF_A_CYCLE_MS,
    `median ${sorted[sorted.length >> 1]!.toFixed(3)}`,
  );
}

const world = newWorld();
const play = (matches: number) => {
  // A match has 30,000 cycles.
  for (let k = 0; k < 30_000 * matches; k++) cycle(world, messages[k % messages.length]!);
  return liveMegabytes();
};
const afterOne = play(1);
report("MB gained over 10 more matches", play(10) - afterOne, 1, `time ${world.time}`);
