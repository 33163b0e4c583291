import { join } from "node:path";
import { Parser, WorldModel } from "../../src/index.js";
import { fixture, hasRecordings, messagesOf, RECORDINGS } from "../support/files.js";
import { asJson, report, timeSideBySide } from "./measure.js";

/** Whole runs if the reference recordings are there, else excerpts of them. */
const RUNS = [
  { vision: "exact", folder: "mujoco", file: "left-3-T1.msgs.gz", teamName: "Alpha" },
  { vision: "noisy", folder: "mujoco-noisy", file: "right-1-T1.msgs.gz", teamName: "Beta" },
];

const parser = new Parser({ server: "mujoco" });

/** Estimates are built when first read, so reading them all is part of the work. */
function cycle(world: WorldModel, message: Uint8Array) {
  const { self, ball, relativeBall, players, game } = world.update(parser.parse(message));
  return [self, ball, relativeBall, players, game];
}

for (const { vision, folder, file, teamName } of RUNS) {
  const texts = messagesOf(hasRecordings ? join(RECORDINGS, folder, file) : fixture(`mujoco/${vision}-${file}`));
  const messages = texts.map((text) => Buffer.from(text));
  const json = texts.map(asJson);
  const play = (sentPose: boolean) => {
    const world = new WorldModel({ server: "mujoco", teamName, sentPose });
    for (const message of messages) cycle(world, message);
  };
  const ms = timeSideBySide({
    json: () => json.forEach((text) => JSON.parse(text)),
    parse: () => messages.forEach((message) => parser.parse(message)),
    world: () => play(true),
    withoutPose: () => play(false),
  });
  const detail = (total: number) =>
    [total, ms.json].map((each) => `${((1000 * each) / messages.length).toFixed(1)} µs`).join(" against ");
  report(`parse / JSON.parse, ${vision} vision`, ms.parse / ms.json, 0.6, detail(ms.parse));
  report(`parse and update / JSON.parse, ${vision} vision`, ms.world / ms.json, 2.5, detail(ms.world));
  report(`the same without the sent pose, ${vision} vision`, ms.withoutPose / ms.json, 3, detail(ms.withoutPose));
}
