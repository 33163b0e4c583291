import { expect, test } from "vitest";
import { LINE_UP, playScenes } from "../engine/referee-scenes.js";
import { numbersIn, startTwins } from "./engine-twins.js";

const gameOf = (percept: string): string => percept.slice(0, percept.indexOf("(quat"));
const torsoOf = (percept: string): number[] => numbersIn(/\(p [^)]*/.exec(percept)![0]);

test("the engine makes the server's calls, in the same cycles", { timeout: 240_000 }, async () => {
  const { engine, step, train } = await startTwins(LINE_UP, 4);
  let isLinedUp = false;
  async function compare(): Promise<void> {
    for (const { real, embedded } of await step()) {
      expect(gameOf(embedded)).toBe(gameOf(real));
      const gaps = torsoOf(real).map((metres, axis) => metres - torsoOf(embedded)[axis]!);
      if (isLinedUp) expect(Math.hypot(...gaps), gameOf(real)).toBeLessThan(0.02);
    }
    isLinedUp = true;
  }
  await playScenes({ engine, train, step: compare });
});
