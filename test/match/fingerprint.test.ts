import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { identifyTeam } from "../../src/arena/match/fingerprint.js";
import { folderWith } from "./teams.js";

it("changes a team's fingerprint with its code and data, and not with its comments or logs", async () => {
  const folder = folderWith({
    "team.ts": 'export { default } from "./skills/walk.js";',
    "skills/walk.ts": "export default new URL('./walk.onnx', import.meta.url);",
    "skills/walk.onnx": "old",
    "start.sh": "",
  });
  const fingerprints = () =>
    Promise.all([join(folder, "team.ts"), folder].map(async (path) => (await identifyTeam(path)).fingerprint));
  async function changesOn(file: string, text: string) {
    const before = await fingerprints();
    writeFileSync(join(folder, file), text, { flag: "a" });
    return (await fingerprints()).map((fingerprint, k) => fingerprint !== before[k]);
  }
  expect(await changesOn("run.log", "goal")).toEqual([false, false]);
  expect(await changesOn("skills/kick.xml", "<slot/>")).toEqual([false, true]);
  expect(await changesOn("skills/walk.onnx", "new")).toEqual([true, true]);
  expect(await changesOn("skills/walk.onnx.data", "weights")).toEqual([true, true]);
  expect(await changesOn("skills/walk.ts", "// Why")).toEqual([false, true]);
});
