import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Arena, openMatchLog } from "pitchsight/arena";
import { expect, it, onTestFinished } from "vitest";
import { MatchLogWriter } from "../../src/arena/match/log.js";
import { BUNDLED_MATCH, fixture } from "../support/files.js";
import { folderWith } from "./teams.js";

async function opened(path: string) {
  const log = await openMatchLog(path);
  onTestFinished(() => log.close());
  return log;
}

it("gives back any frame, to a millimetre, while players come and go", async () => {
  const path = join(folderWith({}), "match.pslog");
  const writer = await MatchLogWriter.open(path);
  const arena = await Arena.start();
  onTestFinished(() => arena.close());
  const agent = await arena.join({ teamName: "Blue" }, (agent) => () => agent.lookAround());
  const frames = [];
  for (let k = 0; k < 230; k++) {
    if (k === 130) await arena.join({ teamName: "Red" });
    if (k === 150) await arena.reset({ ball: { at: [0, 0, 2], velocity: [3, 1, 0] }, playMode: "PlayOn" });
    await arena.step();
    const players = arena.truth.players.map((one, n) => ({
      ...one,
      joints: n ? undefined : agent.world.body.jointAngles,
    }));
    frames.push({ ...arena.truth, players, half: 1, gameTime: 0, leftTeam: 0, goals: [0, 0], fouls: [] });
    await writer.add(frames[k]);
  }
  await writer.close({ server: "simspark", seed: 0, teams: ["a", "b"], recordings: [] });

  const log = await opened(path);
  expect(log).toMatchObject({ frameCount: 230, events: [{ frame: 0 }, { frame: 150, playMode: "PlayOn" }] });
  for (const k of [229, 0, 199, 100, 129, 130]) {
    const { time, ball, players } = await log.frame(k);
    expect([time, players.length]).toEqual([frames[k].time, k < 130 ? 1 : 2]);
    expect(ball.position.distanceTo(frames[k].ball.position)).toBeLessThan(0.001);
    players.forEach(({ team, head, bodyParts, joints }, n) => {
      const written = frames[k].players[n];
      expect(team).toBe(written.team);
      expect(bodyParts.lfoot.distanceTo(written.bodyParts.lfoot)).toBeLessThan(0.001);
      expect(head.pitch).toBeCloseTo(written.head.pitch, 1);
      expect(joints?.hj1).toEqual(written.joints && expect.closeTo(written.joints.hj1, 0.9));
    });
  }
  await expect(log.frame(230)).rejects.toMatchObject({ code: "INVALID_OPTIONS" });
});

it("opens a log of version 1", async () => {
  const log = await opened(fixture("match-v1.pslog"));
  expect(log).toMatchObject({ server: "mujoco", seed: 0 });
  expect(log.recordings).toContainEqual({ half: 2, team: 1, unum: 1, path: "half-2/Red-1.msgs.gz" });
  const kickOff = log.events.find(({ half, playMode }) => half === 2 && playMode === "KickOff_Left");
  const { leftTeam, ball, players } = await log.frame(kickOff.frame);
  expect([leftTeam, ball.position.z, players.map(({ team }) => team)]).toEqual([1, 0.11, ["Red", "Blue"]]);
  expect(players[0].torso.position.toArray()).toEqual([
    expect.closeTo(-26.4, 0),
    expect.closeTo(0, 0),
    expect.closeTo(0.6, 0),
  ]);
  expect(Object.keys(players[0].joints)).toHaveLength(23);
  expect((await log.frame(log.frameCount - 1)).playMode).toBe("GameOver");
});

it("opens a log of version 2, with each player's beliefs and debug data in the cycle that they belong to", async () => {
  const log = await opened(fixture("match-v2.pslog"));
  for (const index of [50, 150, 199]) {
    const [{ time, players }, [, red]] = [await log.frame(index), await log.minds(index)];
    expect(red).toMatchObject({ team: 1, unum: 1, shapes: [{ kind: "point" }] });
    expect(Math.abs(red.values.now - time)).toBeLessThan(0.011);
    expect(-red.self.position[0]).toBeCloseTo(players[1].head.position.x, 1);
  }
  expect(await (await opened(fixture("match-v1.pslog"))).minds(0)).toEqual([]);
});

it("names a file that is missing, of another kind, cut off or too new", async () => {
  const folder = folderWith({ newer: "pitchsight-match 3\n" });
  writeFileSync(join(folder, "cut"), readFileSync(fixture("match-v1.pslog")).subarray(0, -100));
  await expect(openMatchLog(join(folder, "none"))).rejects.toMatchObject({ code: "FILE_UNREADABLE" });
  await expect(openMatchLog(BUNDLED_MATCH)).rejects.toMatchObject({ code: "WRONG_LOG_KIND" });
  await expect(openMatchLog(join(folder, "cut"))).rejects.toThrow("damaged or cut off");
  await expect(openMatchLog(join(folder, "newer"))).rejects.toThrow("has version 3");
});
