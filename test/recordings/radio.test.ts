import { join } from "node:path";
import { expect, it } from "vitest";
import { playTeam } from "../radio/recorded-team.js";
import { RECORDINGS } from "../support/files.js";

it.each([
  ["team", { teammates: 98, opponents: 88, ball: 98 }],
  ["mujoco", { teammates: 99, opponents: 90, ball: 96 }],
])("with the radio, every player of %s knows what the team sees", async (folder, least) => {
  const { scores } = await playTeam(join(RECORDINGS, folder), true);
  expect.soft(scores.teammatesWithin25cm).toBeGreaterThanOrEqual(least.teammates);
  expect.soft(scores.opponentsWithin25cm).toBeGreaterThanOrEqual(least.opponents);
  expect.soft(scores.ballWithin10cm).toBeGreaterThanOrEqual(least.ball);
  expect.soft(scores.ballFalse).toBeLessThanOrEqual(0.6);
  expect.soft(scores.playerFalse).toBeLessThanOrEqual(0.3);
});
