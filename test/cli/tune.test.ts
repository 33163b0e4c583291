import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder } from "../support/files.js";
import { startCli } from "../support/run-script.js";

const folder = scratchFolder(afterAll);
const checkpoint = ["--checkpoint", join(folder, "unused.json")];
const misspelt = join(folder, "misspelt.json");
writeFileSync(misspelt, '\uFEFF{ "kik": {} }');

test.each([
  [["tune", "kik", "--robot", "0"], /"kik" is no file, and none of walk, get-up-front/],
  [["tune", "kick", "--robot", "0", ...checkpoint], /every network interface.*--trusted-network/],
  [["measure", "--robot", "t1", "--server-command", join(folder, "absent")], /absent was not found/],
  [["measure", "--motion", misspelt], /misspelt\.json.*kik/],
])("%j ends with a message and starts no server", async (args, message) => {
  const { status, stdout, stderr } = await startCli(...args).done;
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
});
