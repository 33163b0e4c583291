import { copyFileSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Vector3D } from "pitchsight";
import { readMonitorLog } from "pitchsight/monitor";
import { expect, test } from "vitest";
import { sightOf } from "../../src/apps/inspector/page/team/sight.js";
import { openGame } from "../../src/apps/inspector/team/open-game.js";
import { teamBodiesOf, teamFrameOf } from "../../src/apps/inspector/team/team-views.js";
import { MatchLogWriter, openMatchLog } from "../../src/arena/match/log.js";
import { MindReader } from "../../src/arena/match/mind-reader.js";
import { folderWith } from "../match/teams.js";
import { BUNDLED_TRUTH, fixture } from "../support/files.js";
import { coded } from "../support/thrown.js";
import { HEADER, MESSAGES } from "./recordings.js";

/** A game keeps its log open for as long as its process runs. */
const games = [];

async function read(path: string, truth?: string) {
  const { game, read } = (await openGame([path], { agent: {}, truth }))!;
  games.push(game);
  await read();
  return game;
}

const START = MESSAGES.slice(0, 240);
const recording = (messages: string[], header = {}) =>
  [JSON.stringify({ ...HEADER, ...header }), ...messages, ""].join("\n");
/** A number that nobody else has in view. */
const teammate = (change: (message: string) => string, messages = START) =>
  recording(
    messages.map((message) => change(message.replace(/\(P \(team Alpha\) \(id 1\).*?\)\)\)/, ""))),
    { unum: 1 },
  );

test("puts a recording's beliefs beside the truth of their cycle", async () => {
  const game = await read(folderWith({ "a.msgs": recording(START.slice(0, 30)) }), BUNDLED_TRUTH);
  const { ball, robots, minds, hasTruth } = await teamFrameOf(game, 25);
  expect([game.teams, hasTruth, robots.length]).toEqual([["Alpha", "Beta"], true, 22]);
  expect(Vector3D.from(minds[0]!.ball!.position).distanceTo(Vector3D.from(ball!.position))).toBeLessThan(0.1);
});

test.for([
  ["one player twice", () => recording(START), /both are of number 6 of "Alpha"/],
  [
    "another play mode",
    () => teammate((message) => message.replace("PlayOn", "KickIn_Left")),
    /in PlayOn, and at .* KickIn/,
  ],
  ["other times", () => teammate((message) => message, MESSAGES.slice(300, 310)), /one ends before the other begins/],
  [
    "the same clock and another ball",
    () => teammate((message) => message.replace(/\(B \(pol \S+/, "(B (pol 2")),
    /put the ball in different/,
  ],
] as const)("refuses a folder with %s, by name", async ([, other, reason]) => {
  const error = await read(folderWith({ "a.msgs": recording(START), "b.msgs": other() })).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "MIXED_MATCHES", message: expect.stringMatching(reason) });
  expect(error.message).toMatch(/a\.msgs and .*b\.msgs are not of one match/);
});

test("refuses a truth of other times", async () => {
  const folder = folderWith({
    "a.msgs": recording(START.slice(0, 5)),
    "t.jsonl": '{"time":1,"ball":[0,0,0],"players":{}}\n',
  });
  await expect(read(folder, join(folder, "t.jsonl"))).rejects.toThrow(coded("TRUTH_MISMATCH", "share no cycle"));
});

test("opens a log of version 1 whose recordings are gone, and refuses a stray one and a choice of games", async () => {
  const out = folderWith({});
  mkdirSync(join(out, "game-3/half-2"), { recursive: true });
  copyFileSync(fixture("match-v1.pslog"), join(out, "game-3/match.pslog"));
  const game = await read(join(out, "game-3/half-2"));
  expect(await teamFrameOf(game, game.opening!)).toMatchObject({ half: 2, leftTeam: 1, minds: [] });

  copyFileSync(fixture("version-3-run.msgs.gz"), join(out, "game-3/half-2/mine.msgs.gz"));
  await expect(read(out)).rejects.toThrow(coded("MIXED_MATCHES", "mine.msgs.gz"));
  mkdirSync(join(out, "game-12"));
  await expect(read(out)).rejects.toThrow("holds 2 games: game-3, game-12");
});

test("shows a game whose recording is damaged, and names that", async () => {
  const folder = folderWith({});
  mkdirSync(join(folder, "half-1"));
  copyFileSync(fixture("match-v1.pslog"), join(folder, "match.pslog"));
  writeFileSync(join(folder, "half-1/Red-1.msgs.gz"), readFileSync(fixture("version-3-run.msgs.gz")).subarray(0, 20));
  expect((await read(folder)).warnings).toEqual([expect.stringContaining("Red-1.msgs.gz")]);
});

test("shows the truth and the beliefs of a killed game, up to the cut in its log", async () => {
  const [folder, log] = [folderWith({}), await openMatchLog(fixture("match-v2.pslog"))];
  const [whole, part] = [join(folder, "whole"), join(folder, "match.pslog.part")];
  const writer = await MatchLogWriter.open(whole);
  for (let index = 0; index < 200; index++) await writer.add(await log.frame(index), await log.minds(index));
  copyFileSync(`${whole}.part`, part);
  await writer.close(log);
  expect((await read(folder)).frames.frameCount).toBe(200);

  truncateSync(part, statSync(part).size - 100);
  const game = await read(part);
  expect([game.frames.frameCount, game.field.server, game.recordings.length]).toEqual([100, log.server, 2]);
  expect(game.warnings).toEqual([expect.stringContaining("did not finish")]);
  expect(await teamFrameOf(game, 99)).toMatchObject({ hasTruth: true, minds: await log.minds(99) });
  await log.close();
});

test.each([0, 1] as const)("keeps and shows only the robots that a player of team %i has misplaced", async (team) => {
  const game = await read(folderWith({ "a.msgs": recording(START.slice(0, 30)) }), BUNDLED_TRUTH);
  const [shown, frame] = [await teamFrameOf(game, 25), await game.frames.frame(25)];
  // The recording's left team is team 0, so team 1 has everything turned.
  const sign = team === 0 ? 1 : -1;
  const players = shown.robots.map(({ team: its, unum, place: [x, y] }) => {
    const error = its === team && unum === 3 ? 2 : 0.5;
    return { teammate: its === team, unum, position: { x: sign * x + error, y: sign * y } };
  });
  const [reader, squads] = [new MindReader(), [{ agents: [] }, { agents: [] }]];
  squads[team].agents.push({ unum: 1, world: { players } });
  reader.next(frame, squads);
  const { minds } = reader.last()!;
  expect(minds[0]!.robots).toHaveLength(1);
  for (const choice of [0, 1] as const) {
    const { misplaced } = sightOf({ ...shown, minds }, choice).players.find(({ key }) => key === `${team}-1`)!;
    expect(misplaced).toMatchObject([{ team, unum: 3, error: expect.closeTo(2, 0.7) }]);
  }
  // A replayed recording holds all of its beliefs, which are right.
  expect(shown.minds[0]!.robots!.length).toBeGreaterThan(3);
  expect(sightOf(shown, team).players.flatMap(({ misplaced }) => misplaced)).toEqual([]);
});

test.each(["monitor-mujoco-server.log.gz", "monitor-roster-server.log.gz"])(
  "draws the robots of %s with each part where the server has it",
  async (name) => {
    const game = await read(fixture(name));
    let last;
    for await (const state of readMonitorLog(fixture(name))) last = state;
    const { figures } = await teamBodiesOf(game, game.frames.frameCount - 1);
    const player = last
      .getScene()
      .getPlayers()
      .find(({ unum }) => unum !== undefined);
    const { parts } = figures.find((figure) => figure.name === `${player.teamName} ${player.unum}`)!;
    for (const [part, { position }] of Object.entries(player.bodyParts)) {
      expect(position.distanceTo(Vector3D.from(parts[part].slice(0, 3))), part).toBeLessThan(0.02);
    }
  },
);
