import { expect, it, onTestFinished, vi } from "vitest";
import { Arena } from "../../src/arena/arena.js";
import { playGame } from "../../src/arena/match/game.js";
import { shortGame } from "./teams.js";

vi.mock("../../src/core/user-module.js", () => ({
  importUserModule: async () => ({ default: { player: () => () => {} } }),
}));

it.each([
  [0, { goals: [2, 0], territory: [1, 0] }],
  [1, { goals: [0, 2], territory: [0, 1] }],
])("with seed %i, books goals and territory at both ends to the team that attacks them", async (seed, figures) => {
  const start = vi.spyOn(Arena, "start");
  onTestFinished(() => start.mockRestore());
  const team = { path: "idle.ts", kind: "module" as const, fingerprint: "", size: 1 };
  const game = shortGame(["", ""], [1, 1], { teams: [team, team], halves: 2, seed });
  const result = await playGame(game, [
    async ({ half, gameTime }) => {
      // Into the right goal in the first half, and the left one in the second.
      const way = half === 1 ? 1 : -1;
      const arena: Arena = await start.mock.results.at(-1).value;
      const ball = { at: [26 * way, 0], velocity: [5 * way, 0] } as const;
      if (gameTime === 0.1) await arena.reset({ playMode: "PlayOn", ball });
    },
  ]);
  expect(result).toMatchObject(figures);
});
