// The T1's walking rows of `pitchsight measure`, in short and with a margin, and its way around the goals.
import { gaitParameters, KeyframePlayer, Motion } from "pitchsight/motion";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { uniformRandom } from "../../src/training/random.js";
import { startTraining } from "../../src/training/session.js";
import { pause } from "../../src/training/trials/disturbances.js";
import { isTrulyUp, repeat, trueTorso } from "../../src/training/trials/truth.js";
import { roamTask } from "../../src/training/tasks/roam.js";
import { countFalls, roam, startStanding, topSpeed, withstands } from "../../src/training/trials/walking.js";

let session, agent;
beforeAll(async () => {
  session = await startTraining("T1", { engine: "embedded", monitor: false });
  ({ agent } = session);
});
afterAll(() => session?.close());

describe("the T1's rows", { timeout: 60_000 }, () => {
  it.each([
    ["forward", 1.45],
    ["backward", 0.95],
    ["sideways", 0.6],
    ["turning", 100],
  ])("goes %s faster than %s", async (pace, least) => {
    expect(await topSpeed(agent, {}, pace, uniformRandom(1, 0))).toBeGreaterThan(least);
  });

  it("keeps its heading in a sidestep", async () => {
    const motion = await startStanding(agent, {}, 0);
    await repeat(agent, 5, () => void motion.walk({ left: 9 }));
    expect(Math.abs(trueTorso(agent).heading)).toBeLessThan(25);
  });

  it("does not fall in 40 s of random commands", async () => {
    expect(await countFalls(agent, {}, 40, uniformRandom(1, 1))).toBe(0);
  });

  it("gains over 0.35 m/s toward places that change", async () => {
    expect((await roam(agent, {}, 30, uniformRandom(1, 3))).metres).toBeGreaterThan(0.35 * 30);
  });

  it("ends those walks with a gait that cannot stand", async () => {
    const gait = { ...gaitParameters("T1"), extension: 0.4 };
    expect((await roam(agent, { gait }, 2, uniformRandom(1, 3))).falls).toBe(2);
  });

  it("scores less than half in the tuner's roam with a gait that falls", async () => {
    const { episode, parameters } = roamTask("T1");
    const score = (gait) => episode(agent, gait, uniformRandom(1, 4), session.arena);
    expect(await score({ ...parameters, maxForward: 3, accelerationX: 9 })).toBeLessThan((await score(parameters)) / 2);
  });

  it("stays up through 18 of 20 pauses", async () => {
    const random = uniformRandom(1, 2);
    let falls = 0;
    for (let k = 0; k < 20; k++) falls += +!(await withstands(session, {}, { disturbance: pause }, random));
    expect(falls).toBeLessThanOrEqual(2);
  });
});

describe("the T1 at a goal, whose rear net is at x = 28.5", { timeout: 60_000 }, () => {
  async function walk(from, to) {
    await agent.reset({ at: from, heading: 0, ball: [0, 0], playMode: "PlayOn" });
    const motion = new Motion(agent);
    await repeat(agent, 1, () => void motion.stand());
    let status;
    await repeat(agent, 25, () => (agent.lookAround(), (status = motion.walkTo(to)) !== "running"));
    const { x, y } = trueTorso(agent).position;
    return { status, isUp: isTrulyUp(agent), isNear: Math.hypot(x - to[0], y - to[1]) < 0.45 };
  }

  it.each([
    [
      [26, 0.5],
      [30, 0],
    ],
    [
      [27.9, 1],
      [28, 2.6],
    ],
  ])("goes round from %j to %j", async (from, to) => {
    expect(await walk(from, to)).toEqual({ status: "done", isUp: true, isNear: true });
  });

  it.each([
    ["front", 80, { lj5: -35 }],
    ["back", 100, { lj5: 20, lj1: 15 }],
  ])("gets up from its %s after a fall along that net", async (_, heading, angles) => {
    const { arena } = session;
    await arena.reset({ players: [{ agent, at: [28.17, 0], heading, joints: { laj2: -80, raj2: 80 } }] });
    const topple = new KeyframePlayer(agent, [{ seconds: 0.2, angles: { aj2: -80, ...angles } }]);
    await repeat(agent, 2, () => void topple.step());
    expect(isTrulyUp(agent)).toBe(false);
    const motion = new Motion(agent);
    await repeat(agent, 15, () => motion.getUp() !== "running");
    await repeat(agent, 1, () => void motion.stand());
    expect(isTrulyUp(agent)).toBe(true);
  });

  it("fails beside a point in the net", async () => {
    expect(await walk([26.5, 0], [28.48, 0])).toEqual({ status: "failed", isUp: true, isNear: true });
  });
});
