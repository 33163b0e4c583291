import { Agent, forwardKinematics, naoModel } from "pitchsight";
import { BALL } from "../../src/servers/simspark/ball.js";
import { startPracticeServer } from "pitchsight/testing";
import "pitchsight/testing/vitest";
import { describe, expect, it, onTestFinished } from "vitest";
import { deadReckoningError } from "./dead-reckoning.js";
import { EXPECTED_TIMING, observeTiming } from "./observe-timing.js";
import { practice } from "./practice-fixture.js";
import { wireClient } from "./wire-client.js";

const SCENE = "(scene rsg/agent/nao/nao.rsg)";

it("has the real server's action delay, vision period, notice and hearing", async () => {
  expect(await observeTiming((await practice()).game)).toEqual(EXPECTED_TIMING);
});

it("gives the same percepts for the same seed", async () => {
  const messagesFor = async (seed) => {
    const { game } = await practice({ noise: { seed }, visionPeriod: 2 });
    const robot = await game.join("Blue", 1);
    await game.run(10, "(beam -3 0 0)(he1 1)");
    expect(robot.percepts.filter(({ hasVision }) => hasVision)).toHaveLength(10);
    return robot.messages;
  };
  expect(await messagesFor(4)).toEqual(await messagesFor(4));
  expect(await messagesFor(4)).not.toEqual(await messagesFor(5));
});

describe("the handshake", () => {
  it("refuses a third team and a taken number in silence, and hides those robots", async () => {
    const { game, server } = await practice();
    for (const [team, unum] of [
      ["A", 7],
      ["B", 7],
      ["C", 1],
      ["A", 7],
      ["A", 12],
    ])
      await game.join(team, unum);
    expect(game.robots.map(({ notice }) => notice)).toEqual(["left 7", "right 7", undefined, undefined, undefined]);
    const seen = game.robots[0].percepts.slice(-3).flatMap(({ players }) => players.map(({ team }) => team));
    expect(seen).toEqual(["A", "B"]);
    expect(server.truth.players).toHaveLength(2);
  });

  it("limits robot types, keeps the number of such a refusal, and frees that of one who leaves", async () => {
    const { game } = await practice();
    for (const type of [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1]) await game.join("A", 0, type);
    const numbers = game.robots.map(({ notice }) => notice?.slice(5) ?? "-");
    expect(numbers.join(" ")).toBe("1 2 3 4 5 6 7 - 9 10 -");
    game.leave(game.robots[2]);
    expect((await game.join("A", 0, 2)).notice).toBe("left 3");
    expect((await game.join("A", 0, 2)).notice).toBeUndefined();
  });

  it("loses an init in the frame of its scene", async () => {
    const client = wireClient((await practice()).server.port);
    client.send(`${SCENE}(init (unum 1)(teamname A))`);
    for (let k = 0; k < 6; k++) {
      expect(await client.next()).not.toContain("unum");
      client.send("(syn)");
    }
  });

  it("goes on after a while for a newcomer that sends no syn", async () => {
    const client = wireClient((await practice()).server.port);
    client.send(SCENE);
    expect([await client.next(), await client.next()].map((text) => text.slice(0, 17))).toEqual([
      "(time (now 0.02))",
      "(time (now 0.04))",
    ]);
  });
});

describe("the modes", () => {
  it("waits in sync mode for every agent, until it leaves", async () => {
    const { game, server, train } = await practice();
    const [eager, silent] = [await game.join("A", 1), await game.join("A", 2)];
    const { time } = server.truth;
    eager.client.send("(syn)");
    game.robots = [];
    // Round trips on the other port, in which the server has read the syn.
    for (let k = 0; k < 5; k++) await train("");
    expect([eager.client.unread, server.truth.time]).toEqual([[], time]);
    silent.client.socket.destroy();
    expect(await eager.client.next()).toContain(`(now ${(time + 0.02).toFixed(2)})`);
  });

  it("runs in real time without answers, and no faster", async () => {
    const started = performance.now();
    const client = wireClient((await practice({ mode: "real-time" })).server.port);
    client.send(SCENE);
    for (let k = 0; k < 15; k++) await client.next();
    expect(performance.now() - started).toBeGreaterThan(280);
  });
});

describe("a robot", () => {
  it("beams in its team frame, within its half, and only while play rests", async () => {
    const { game, server, train } = await practice({ noise: false });
    await game.join("A", 1);
    await game.join("B", 1, 3);
    await game.run(8, "(beam 4 30 45)", "(beam -5 2 30)");
    const torsos = () => server.truth.players.map(({ torso }) => torso);
    expect(torsos()[0]).toBeNearPosition([0, 10, 0.385], 1e-9);
    expect(torsos()[1]).toBeNearPosition([5, -2, 0.44074], 1e-5);
    expect(torsos()[1].heading).toBeNearAngle(-150, 1e-9);
    await train("(playMode PlayOn)");
    await game.run(3, "(beam -1 0 0)");
    expect(torsos()[0]).toBeNearPosition([0, 10], 1e-9);
  });

  it("beams with up to 5 cm and 10° of noise", async () => {
    const { game, server } = await practice();
    await game.join("A", 1);
    const errors = [];
    for (let k = 0; k < 30; k++) {
      await game.run(2, "(beam -3 0 0)");
      const { position, heading } = server.truth.players[0].torso;
      errors.push([(position.x + 3) / 0.05, position.y / 0.05, heading / 10].map(Math.abs));
    }
    for (const axis of [0, 1, 2]) expect(Math.max(...errors.map((error) => error[axis]))).toBeCloseTo(0.9, 0.7);
  });

  it("stops its joints at their limits, and moves each within its own top speed", async () => {
    const { game } = await practice();
    await game.join("A", 1, 2);
    const [{ joints }] = await game.run(2, "(lle5 100)(lle6 100)(he2 junk)(lle7 1)");
    expect([joints.llj5, joints.llj6, joints.hj2]).toEqual([10.09, 3.98, 0]);
    expect((await game.run(30, "(he2 -3)"))[0].joints).toMatchObject({ llj5: 75, llj6: 25, hj2: -45 });
    expect((await game.run(2, "(he2 1)"))[0].joints.hj2).toBe(-43.85);
  });

  it("keeps its feet planted as it crouches and leans, and feels that motion and a drop", async () => {
    const { game, server, train } = await practice();
    const robot = await game.join("A", 1, 4);
    await train("(agent (unum 1) (team Left) (move -2 1 0.6 30))");
    const truths = [];
    const script = { 15: "le3 1)(le4 -2)(le5 1.5", 35: "le3 0)(le4 0)(le5 0" };
    for (let k = 0; k < 45; k++) {
      await game.step(script[k] ? ["l", "r"].map((side) => `(${script[k]})`.replaceAll("(", `(${side}`)).join("") : "");
      truths.push(server.truth.players[0]);
    }
    const percepts = robot.percepts.slice(-45);
    expect([percepts[3].accelerometer.r, percepts[3].forces]).toEqual([0, {}]);
    expect(Math.abs(percepts[25].gyroscope.y)).toBeCloseTo(28.65, 1);
    const { metres, degrees } = deadReckoningError(
      percepts,
      truths.map(({ torso }) => torso),
    );
    expect(metres).toBeLessThan(0.002);
    expect(degrees).toBeLessThan(0.005);

    const [standing, crouched, last] = [truths[14], truths.at(-1), percepts.at(-1)];
    expect(standing.torso).toBeNearPosition([-2, 1, 0.385], 1e-9);
    expect(standing.torso.heading).toBeNearAngle(120, 1e-9);
    expect(crouched.bodyParts.lfoot).toBeNearPosition(standing.bodyParts.lfoot, 1e-9);
    expect(forwardKinematics(naoModel(4), last.joints, crouched.torso).head).toBeNearPosition(crouched.head, 1e-4);
    const weight = Object.values(last.forces).reduce((sum, { force }) => sum + force.z, 0);
    expect(weight).toBeCloseTo(4.6071 * 9.81, 1);
  });

  it("stands still on one leg while it lifts the other", async () => {
    const { game, server } = await practice();
    await game.join("A", 1);
    await game.run(5);
    const { torso } = server.truth.players[0];
    const [{ forces }] = await game.run(20, "(lle3 3)(lle4 -3)");
    expect(Object.keys(forces)).toEqual(["rf"]);
    expect(server.truth.players[0].torso).toBeNearPosition(torso, 1e-9);
  });
});

it("shows an agent the ball that the trainer has thrown, where it truly is", async () => {
  const server = await startPracticeServer({ mode: "sync", noise: false });
  onTestFinished(() => server.close());
  const agent = await Agent.connect({ teamName: "Blue", port: server.port, monitor: { port: server.monitorPort } });
  onTestFinished(() => agent.close());
  agent.beam(-4, 0);
  agent.monitor.trainer.moveBall([0, 0, 1], [1, 0.5, 0]);
  let sightings = 0;
  for (let k = 0; k < 200; k++) {
    const { data } = await agent.step();
    expect(data.time).toBe(server.truth.time);
    if (!data.ball) continue;
    sightings++;
    expect(server.truth.players[0].head.toParent(data.ball)).toBeNearPosition(server.truth.ball, 0.01);
  }
  expect(sightings).toBeGreaterThan(60);
  expect(server.truth.ball.position.x).toBeGreaterThan(1);
  expect(server.truth.ball.position.z).toBeCloseTo(BALL.restingHeight, 3);
});
