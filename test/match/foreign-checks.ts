import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { playGame } from "../../src/arena/match/game.js";
import type { GameSettings } from "../../src/arena/match/settings.js";
import { foreignTeam, isRunning, pidsIn, shortGame } from "./teams.js";

type Engine = Pick<GameSettings, "server" | "engine" | "trustedNetwork">;

/** What must hold for foreign teams on every server and engine. Their games run at once, as each waits for ten seconds. */
export function checkForeignTeams(...engines: Engine[]) {
  const servers = engines.map(({ server }) => server).join(" and ");
  it(
    `plays on past a silent and a crashed player of two teams with one name, on ${servers}`,
    { timeout: 300_000 },
    async () => {
      await Promise.all(engines.map(check));
    },
  );
}

async function check(engine: Engine) {
  const a = foreignTeam(engine.server, ["answer", "silent", "answer"]);
  const game = shortGame([a, foreignTeam(engine.server, ["crash", "answer"])], [2, 2], engine);
  const frames = [];
  const { problems } = await playGame(game, [(frame) => void frames.push(frame)]);

  expect(problems).toEqual([
    expect.stringMatching(/^team A .*half 1: player 2 did not answer in \d+ cycles\. Its output is in /),
    expect.stringMatching(/^team B .*half 1: player 1 crashed or left\. /),
  ]);
  // The third is past the size. Those that answer have been obeyed.
  const lineUp = frames.findLast(({ playMode }) => playMode === "BeforeKickOff").players;
  const xOf = Object.fromEntries(lineUp.map(({ team, unum, torso }) => [`${team} ${unum}`, torso.position.x]));
  expect(Object.keys(xOf).sort()).toEqual(["Guests 1", "Guests 2", "Guests2 1", "Guests2 2"]);
  expect([xOf["Guests 1"], xOf["Guests2 2"]]).toEqual([expect.closeTo(-5, 0), expect.closeTo(5, 0)]);
  expect(frames.at(-1).gameTime).toBeGreaterThan(0.8);

  const [outputA, outputB] = ["A", "B"].map((k) => readFileSync(join(game.folder, `half-1/team-${k}.txt`), "utf8"));
  expect(outputB).toContain("Error: Out of ideas");
  expect(outputB).toContain("2 turned its head");
  if (engine.server === "mujoco") expect(outputB).toMatch(/2 \(tl Guests2\)[^]*2 \(tr Guests\)/);
  expect(pidsIn(outputA + outputB)).toHaveLength(5);
  await expect.poll(() => pidsIn(outputA + outputB).filter(isRunning), { timeout: 10_000 }).toEqual([]);
}
