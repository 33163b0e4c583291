import { describe, expect, it } from "vitest";
import { buildWorld } from "../../src/testing/index.js";

describe.each(["simspark", "mujoco"] as const)("on %s", (server) => {
  it.each([
    ["left", 1],
    ["right", -1],
  ] as const)("a %s player knows what is behind it", (side, sign) => {
    const world = buildWorld({
      server,
      self: { side, unum: 7, at: [2, 1] },
      ball: { at: [-4, 1], velocity: [1, 0] },
      players: [
        { side, unum: 3, at: [-6, 2], heading: 90 },
        { unum: 9, at: [5, 0], posture: "on-back" },
      ],
    });
    expect(world.unum).toBe(7);
    expect(world.self!.torso.position.x).toBeCloseTo(2 * sign, 1);
    expect(world.ball!.position.x).toBeCloseTo(-4 * sign, 3);
    expect(world.ball!.velocity.x).toBeCloseTo(sign, 2);
    expect(world.players).toMatchObject([
      { teammate: true, unum: 3, fallen: false },
      { teammate: false, unum: 9, fallen: true },
    ]);
    expect(world.players[0]!.heading).toBeCloseTo(90 * sign, 1);
  });

  it("has a restart's rules and its ball", () => {
    const world = buildWorld({ server, self: { at: [0, 0] }, ball: [3, 10], playMode: "KickIn_Right" });
    expect(world.ball!.position.x).toBeCloseTo(3, 2);
    expect(world.game.phase).toBe("kickIn");
    expect(buildWorld({ server, self: { at: [0, 0] } }).ball).toBeUndefined();
  });
});

it("finds the pose of a Nao that faces away from the pitch", () => {
  const { self } = buildWorld({ self: { at: [-7, 10.5], heading: 90, head: { pan: 10 } } });
  expect(self!.torso.position.y).toBeCloseTo(10.5, 1);
  expect(self!.head.heading).toBeCloseTo(100, 0);
});
