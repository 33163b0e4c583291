// In a file of its own, so that its arena is the first of the process.
import { cachedDataVersionTag } from "node:v8";
import { expect, it } from "vitest";
import { Arena } from "../../src/arena/index.js";

it("leaves the V8 flags of its user's process alone", async () => {
  const before = cachedDataVersionTag();
  await (await Arena.start({ server: "simspark" })).close();
  expect(cachedDataVersionTag()).toBe(before);
});
