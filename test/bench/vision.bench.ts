// simulateVision with 22 players in view, against parsing its output.
import { Parser } from "../../src/index.js";
import { buildScene, simulateVision } from "../../src/testing/index.js";
import { report, timeSideBySide } from "./measure.js";

const { self, ball, players } = buildScene({
  self: { at: [-14, 0], head: { tilt: -30 } },
  ball: [0, 0],
  players: Array.from({ length: 21 }, (_, k) => ({
    side: k < 10 ? "left" : "right",
    unum: k < 10 ? k + 2 : k - 9,
    at: [k - 8, 4 * Math.sin(k)],
    heading: 50 * k,
  })),
}).truth.global;
const parser = new Parser();

for (const noise of [false, { seed: 1 }]) {
  const options = { head: self.head, ball: ball.position, players: [self, ...players], noise };
  // Encoding makes the engine join the text's pieces, which would otherwise be left to the parser.
  const simulate = () => Buffer.from(simulateVision(options));
  const bytes = simulate();
  const seen = parser.parse(bytes).players.length;
  if (seen !== 22) throw new Error(`Only ${seen} players are in view`);
  const ms = timeSideBySide({ simulate, parse: () => parser.parse(bytes) });
  const detail = `${(1000 * ms.simulate).toFixed(1)} µs against ${(1000 * ms.parse).toFixed(1)} µs, ${bytes.length} bytes`;
  report(`simulateVision / parse, noise ${noise ? "on" : "off"}`, ms.simulate / ms.parse, 10, detail);
}
