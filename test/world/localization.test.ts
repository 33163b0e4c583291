import fc from "fast-check";
import { Agent, Parser, Pose, Vector3D, WorldModel } from "pitchsight";
import { buildScene, simulateVision, startPracticeServer } from "pitchsight/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { at, mean, playReal, playScene, REAL_MESSAGES, withoutLandmarks, withoutSee } from "./support.js";

describe("from one view", () => {
  test("any standing robot that sees a landmark and a line finds itself, and none is sure of a wrong pose", () => {
    const between = (min: number, max: number) =>
      fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
    const scenes = fc.record({
      x: between(-15.5, 15.5),
      y: between(-10.5, 10.5),
      heading: between(-180, 180),
      pan: between(-119, 119),
      tilt: between(-44, 44),
      side: fc.constantFrom("left" as const, "right" as const),
      seed: fc.nat(),
    });
    let [solvable, solved] = [0, 0];
    for (const { x, y, heading, pan, tilt, side, seed } of fc.sample(scenes, {
      seed: 1,
      numRuns: 500,
      unbiased: true,
    })) {
      const { data, truth } = buildScene({ self: { at: [x, y], heading, side, head: { pan, tilt } }, noise: { seed } });
      const { self } = new WorldModel({ teamName: truth.team.self.team }).update(data);
      if (self)
        expect(self.head.position.distanceTo(truth.team.self.head.position)).toBeLessThan(
          0.01 + 4 * self.positionSigma.r,
        );
      if (data.fixedObjects.size === 0 || data.lines.length === 0) continue;
      solvable++;
      if (self) solved++;
    }
    expect(solvable).toBeGreaterThan(250);
    expect(solved / solvable).toBeGreaterThan(0.99);
  });

  test("a bare See is enough, for any orientation of the head", () => {
    const head = Pose.from({ position: [3, -2, 0.07], orientation: [0.2, 0.9, 0.1, -0.1] });
    const data = new Parser().parse(simulateVision({ head, noise: false }));
    const { self } = new WorldModel({ teamName: "Blue", side: "left" }).update(data);
    expect(self!.head.position.distanceTo(head.position)).toBeLessThan(0.01);
    expect(self!.head.angleTo(head)).toBeLessThan(0.1);
  });

  test("the right team has its own goal at -x", () => {
    const [{ self }] = playScene({ duration: 0, self: { side: "right", at: [10, 4], heading: 170 } }) as [
      ReturnType<typeof playScene>[0],
    ];
    expect(self!.torso.position.x).toBeCloseTo(-10, 1);
    expect(self!.torso.position.y).toBeCloseTo(-4, 1);
    expect(self!.torso.heading).toBeCloseTo(-10, 0);
  });

  test("an empty view is too little", () => {
    const world = new WorldModel({ teamName: "Blue", side: "left" }).update(new Parser().parse("(See )"));
    expect([world.self, world.lostReason]).toEqual([undefined, "too-little-in-view"]);
  });
});

describe("from lines alone", () => {
  test("a known pose is kept through a real match", () => {
    const cycles = playReal(REAL_MESSAGES.map((message, k) => (k < 10 ? message : withoutLandmarks(message)))).slice(
      50,
    );
    expect(mean(cycles.map(({ error }) => error!))).toBeLessThan(0.003);
  });

  test("a first pose is ambiguous, because the field is symmetric", () => {
    const cycles = playReal(REAL_MESSAGES.slice(0, 60).map(withoutLandmarks));
    expect(cycles.filter(({ self }) => self)).toEqual([]);
    expect(cycles.at(-1)!.lostReason).toBe("ambiguous");
  });

  test("a pose that was lost to missed messages comes back", () => {
    const cycles = playReal([...REAL_MESSAGES.slice(0, 50), ...REAL_MESSAGES.slice(62, 100).map(withoutLandmarks)]);
    expect(cycles.at(-1)!.error).toBeLessThan(0.01);
  });
});

describe("an unannounced move", () => {
  const beamed = (to: [number, number], heading: number) => (t: number) =>
    t < 1.01 ? { at: [-5, 2] as const, heading: 10 } : { at: to, heading };

  test.each<[[number, number], number]>([
    [[8, -6], 140],
    [[5, -2], -170],
    [[-5.25, 2], 10],
    [[-5, 2], 45],
  ])("to %o facing %d is mended by the next view", (to, heading) => {
    const cycles = playScene({ duration: 1.5, self: beamed(to, heading) });
    expect(at(cycles, 1).error).toBeLessThan(0.01);
    for (const { error } of cycles.slice(51)) expect(error).toBeLessThan(0.03);
  });

  test("by a beam in every cycle stays within the stated uncertainty, which shrinks once the beams stop", async () => {
    const server = await startPracticeServer({ mode: "sync" });
    onTestFinished(() => server.close());
    const agent = await Agent.connect({ teamName: "Blue", port: server.port });
    onTestFinished(() => agent.close());
    for (let cycle = 0; cycle < 100; cycle++) {
      agent.beam(-5, 2);
      const { self } = (await agent.step()).world;
      if (cycle < 10) continue;
      const { head } = server.truth.players[0]!;
      expect(self!.head.position.distanceTo(head.position)).toBeLessThan(4 * self!.positionSigma.r);
      expect(self!.head.angleTo(head)).toBeLessThan(0.3 + 4 * Math.sqrt(self!.orientationCovariance[2][2]));
    }
    for (let cycle = 0; cycle < 15; cycle++) await agent.step();
    for (let cycle = 0; cycle < 3; cycle++) expect((await agent.step()).world.self!.positionSigma.r).toBeLessThan(0.02);
  });

  test("with only lines in view leaves the pose unknown, and the relative ball alive", () => {
    const cycles = playScene({ duration: 1.5, self: beamed([8, -6], 140), ball: [6, -4] }, ({ message, data }) =>
      data.time! > 1 ? withoutLandmarks(message) : message,
    );
    const { self, lostReason, relativeBall, truth } = cycles.at(-1)!;
    expect([self, lostReason]).toEqual([undefined, "ambiguous"]);
    expect(relativeBall!.position.distanceTo(truth.self.torso.toLocal(truth.ball!.position))).toBeLessThan(0.03);
  });

  test("shows without vision if a standing foot is then far off the ground", () => {
    const lifted = ({ message, data }: { message: string; data: { time?: number } }) => {
      const blind = data.time! > 1 ? message.replace(/\(See .*?\)(?=\(HJ|$)/, "") : message;
      return data.time === 1.1 ? blind.replace(/\(a [^)]*\)/, "(a 0 0 60)") : blind;
    };
    expect(playScene({ duration: 2, self: { at: [-5, 2] } }, lifted).at(-1)!.lostReason).toBe("moved");
  });
});

test.each([2, 3])("a rigid neck that sweeps both ways is learned, at a vision period of %d", (visionPeriod) => {
  const self = (t: number) => ({
    at: [-4, 3] as const,
    head: { pan: 60 * Math.sin(5 * t), tilt: 30 * Math.sin(7 * t) },
  });
  const cycles = playScene({ duration: 4, visionPeriod, self }).slice(50);
  expect(mean(cycles.map(({ error }) => error!))).toBeLessThan(0.004);
  expect(mean(cycles.map(({ self, truth }) => self!.head.angleTo(truth.self.head)))).toBeLessThan(0.04);
});

test("another field size works", () => {
  const cycles = playScene({ duration: 1, field: { length: 21, width: 14 }, self: { at: [2, 1], heading: 30 } });
  expect(cycles.at(-1)!.error).toBeLessThan(0.01);
});

test.each([
  ["upright", {}],
  ["fallenFront", { posture: "on-front" as const }],
  ["fallenBack", { posture: "on-back" as const }],
  ["fallenRight", { roll: 85 }],
  ["fallenLeft", { roll: -85 }],
])("the posture %s is told", (posture, lie) => {
  expect(playScene({ duration: 0.2, self: { at: [0, 5], ...lie } }).at(-1)!.body.posture).toBe(posture);
});

test("the agent's own arms give the camera's calibration offset, which a still head cannot get from the field", () => {
  const errors = [1, 2, 3, 4].map(
    (seed) => playScene({ duration: 2, noise: { seed }, self: { at: [-2.5, 0], head: { tilt: -40 } } }).at(-1)!.error!,
  );
  expect(mean(errors)).toBeLessThan(0.0025);
});

test("the body tells its joints, their speeds, its turn and which way is up, and keeps them", () => {
  const self = (t: number) => ({ at: [0, 5] as const, heading: 30 * t, roll: 20, head: { pan: 50 * t } });
  const cycles = playScene({ duration: 0.4, self });
  const { body, self: onPitch } = cycles[10]!;
  expect(body.jointAngles).toMatchObject({ hj1: 10, hj2: 0 });
  expect(body.jointSpeeds.hj1).toBeCloseTo(50, 6);
  expect(onPitch!.angularVelocity.distanceTo(Vector3D.cartesian(0, 0, 30))).toBeLessThan(0.2);
  expect(body.angularVelocity.distanceTo(body.up!.times(30))).toBeLessThan(0.2);
  expect(Object.keys(JSON.parse(JSON.stringify(body)) as object)).toEqual(
    expect.arrayContaining(["parts", "jointSpeeds"]),
  );

  const blind = playScene({ duration: 0.4, self: { at: [0, 5], roll: 20 } }, ({ message }) => withoutSee(message)).at(
    -1,
  )!;
  expect(blind.self).toBeUndefined();
  expect(blind.body.up!.distanceTo(body.up!)).toBeLessThan(0.01);
});
