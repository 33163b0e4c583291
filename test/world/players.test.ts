import { turnBetween } from "pitchsight";
import { expect, test } from "vitest";
import { at, playScene } from "./support.js";

const self = { at: [-6, 0], unum: 7 } as const;

test("teammates come first, each with number, heading and whether it lies", () => {
  const others = [
    { at: [-1, 1], unum: 2, heading: 120 },
    { at: [-2, -2], unum: 9, side: "left", heading: -30 },
    { at: [-3, 2], unum: 1, posture: "on-back" },
  ] as const;
  const { players } = playScene({ duration: 1, self, players: others }).at(-1)!;
  expect(players.map(({ teammate, unum, fallen }) => [teammate, unum, fallen])).toEqual([
    [true, 9, false],
    [false, 1, true],
    [false, 2, false],
  ]);
  expect(Math.abs(turnBetween(players[0]!.heading!, -30))).toBeLessThan(6);
  expect(Math.abs(turnBetween(players[2]!.heading!, 120))).toBeLessThan(6);
});

test("a walking player has a velocity from its second view on", () => {
  const cycles = playScene({ duration: 2, self, players: (t) => [{ at: [-2, 0.6 * t] }] });
  expect(cycles[0]!.players[0]!.velocity).toBeUndefined();
  expect(cycles.at(-1)!.players[0]!.velocity!.y).toBeCloseTo(0.6, 0);
  expect(cycles.at(-1)!.players[0]!.position.y).toBeCloseTo(1.2, 1);
});

test("feet alone place a player and give its heading, but not whether it has fallen", () => {
  const noUpperBody = ({ message }: { message: string }) =>
    message.replace(/\((head|[lr]lowerarm) \(pol[^)]*\)\)/g, "");
  const { players, truth } = playScene(
    { duration: 1, self, players: [{ at: [-4.5, 0.5], heading: 90 }] },
    noUpperBody,
  ).at(-1)!;
  expect(players[0]!.position.distanceTo(truth.players[0]!.head.position)).toBeLessThan(0.1);
  expect(Math.abs(turnBetween(players[0]!.heading!, 90))).toBeLessThan(10);
  expect(players[0]!.fallen).toBeUndefined();
});

test("a beamed player is followed at once", () => {
  const [player] = at(
    playScene({ duration: 1.1, self, players: (t) => [{ at: t < 1.01 ? [-2, 0] : [1, 3] }] }),
    1.02,
  ).players;
  expect(Math.hypot(player!.position.x - 1, player!.position.y - 3)).toBeLessThan(0.08);
});

test("a player out of view ages, and one that has left the view's middle is dropped", () => {
  const turning = (t: number) => ({ ...self, head: { pan: Math.min(110, 200 * t) } });
  expect(playScene({ duration: 2, self: turning, players: [{ at: [-2, 0] }] }).at(-1)!.players[0]!.age).toBeGreaterThan(
    1.5,
  );
  expect(playScene({ duration: 2, self, players: (t) => (t < 1 ? [{ at: [-2, 0] }] : []) }).at(-1)!.players).toEqual(
    [],
  );
});

test("a number that no player can have is not listed", () => {
  for (const unum of [0, 12, -3]) {
    const renumber = ({ message }: { message: string }) => message.replace("(id 2)", `(id ${unum})`);
    const others = [
      { at: [-2, 0], unum: 2 },
      { at: [-2, 1], unum: 11 },
    ] as const;
    const { players } = playScene({ duration: 0.1, self, players: others }, renumber).at(-1)!;
    expect(players.map((player) => player.unum)).toEqual([11]);
  }
});
