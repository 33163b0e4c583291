import { Agent, Parser, type Triple, Vector3D, WorldModel, type WorldModelOptions } from "pitchsight";
import { buildSequence, type SequenceOptions, startPracticeServer } from "pitchsight/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { fixture, linesOf } from "../support/files.js";
import { withoutSee } from "./support.js";

/** Half a second of a real match around a move of the agent, with its head's true place in the team frame. */
interface Excerpt {
  name: string;
  options: WorldModelOptions;
  cycles: { message: string; head: Triple }[];
}
const excerpts = linesOf(fixture("teleports.jsonl.gz")).map((line) => JSON.parse(line) as Excerpt);

describe.each(excerpts)("$name", ({ options, cycles }) => {
  const MOVE = 20;
  const play = (edit: (message: string, k: number) => string = String) => {
    const [parser, world] = [new Parser(), new WorldModel(options)];
    return cycles.map(({ message, head }, k) => {
      const { self, lostReason } = world.update(parser.parse(edit(message, k)));
      return { lostReason, sigma: self?.positionSigma.r, error: self?.head.position.distanceTo(Vector3D.from(head)) };
    });
  };

  test("is within the stated uncertainty in every cycle", () => {
    const played = play();
    expect(played[MOVE - 1]!.sigma).toBeLessThan(0.02);
    for (const { error, sigma } of played.slice(3)) expect(error).toBeLessThan(0.01 + 4 * sigma!);
    expect(played.at(-1)!.error).toBeLessThan(0.15);
  });

  test("is felt without vision", () => {
    const played = play((message, k) => (k < MOVE ? message : withoutSee(message)));
    expect(played[MOVE]!.sigma).toBeGreaterThan(5);
    expect(played.at(-1)!.lostReason).toBe("moved");
  });
});

describe("a beam that the agent sent", () => {
  test("gives the pose from the cycle in which it shows, also with one line in view", async () => {
    const server = await startPracticeServer({ mode: "sync" });
    onTestFinished(() => server.close());
    const agent = await Agent.connect({ teamName: "Blue", port: server.port });
    onTestFinished(() => agent.close());
    for (let cycle = 0; cycle < 10; cycle++) await agent.step();
    for (const [x, y, heading] of [
      [-8, 9, 90],
      [-14, -3, -135],
      [-20, 0, 0],
    ] as const) {
      agent.beam(x, y, heading);
      for (let cycle = 0; cycle < 150; cycle++) {
        const { self } = (await agent.step()).world;
        const { head } = server.truth.players[0]!;
        // Until an image shows it, a beam out of the own half may have been obeyed.
        if (x > -15 || cycle > 4) expect(self!.positionSigma.r).toBeLessThan(0.08);
        expect(self!.head.position.distanceTo(head.position)).toBeLessThan(0.005 + 4 * self!.positionSigma.r);
        if (cycle > 4) expect(self!.head.angleTo(head)).toBeLessThan(0.5);
      }
    }
  });

  /** The torso's x in each cycle, with a beam to (-10, 0) in answer to percept 10. */
  function xAfterBeam(scene: Omit<SequenceOptions, "duration">) {
    const frames = buildSequence({ duration: 0.4, ...scene });
    const world = new WorldModel({ teamName: frames[0]!.truth.team.self.team });
    return frames.map(({ data }, k) => {
      const { self } = world.update(data);
      if (k === 10) world.expectBeam(-10, 0, 0);
      return self && Math.round(self.torso.position.x);
    });
  }

  test("is ignored in play, as the server ignores it", () => {
    expect(new Set(xAfterBeam({ self: { at: [-5, 2] }, playMode: "PlayOn" }))).toEqual(new Set([-5]));
  });

  test("gives way to a view that contradicts it", () => {
    const xs = xAfterBeam({ self: { at: [-5, 2] }, playMode: "BeforeKickOff", visionPeriod: 5 });
    expect(xs.slice(11, 17)).toEqual([-5, -10, -10, -10, -5, -5]);
  });
});

test.each([
  ["KickOff_Right", [4, 3], "moved"],
  ["KickOff_Right", [-1.5, 0], "moved"],
  ["KickOff_Left", [-1.5, 0], undefined],
  ["BeforeKickOff", [4, 3], "moved"],
  ["BeforeKickOff", [-4, 3], undefined],
] as const)("at %s, a still left robot at %o that sees nothing is %s", (playMode, at, lostReason) => {
  const frames = buildSequence({ duration: 0.4, self: { at }, playMode: "PlayOn" });
  const [parser, world] = [new Parser(), new WorldModel({ teamName: frames[0]!.truth.team.self.team })];
  frames.forEach(({ message }, k) =>
    world.update(parser.parse(k < 10 ? message : withoutSee(message).replace("PlayOn", playMode))),
  );
  expect(world.lostReason).toBe(lostReason);
});

test("reset forgets the pose, the ball and the players until the next view", () => {
  const frames = buildSequence({
    duration: 0.2,
    self: { at: [-5, 0] },
    ball: [0, 0],
    players: [{ side: "right", unum: 4, at: [1, 1] }],
  });
  const world = new WorldModel({ teamName: frames[0]!.truth.team.self.team });
  const known = () => [world.self, world.ball, world.relativeBall, world.players[0]].map(Boolean);
  world.update(frames[0]!.data);
  expect(known()).toEqual([true, true, true, true]);
  world.reset();
  world.update(frames[1]!.data);
  expect(known()).toEqual([false, false, false, false]);
  world.update(frames[3]!.data);
  expect(known()).toEqual([true, true, true, true]);
});
