import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { identifyAgent } from "pitchsight";
import { expect, it, onTestFinished } from "vitest";
import { findRecordings } from "../../src/recording/find-recordings.js";
import { header, messages, save } from "../analysis/match.js";
import { BUNDLED_MATCH, scratchFolder } from "../support/files.js";
import { coded } from "../support/thrown.js";

const seeing = (team: string) => `(See (P (team ${team}) (id 2) (head (pol 5 0 0))))`;

it.each([
  ["its first line", () => save("a.msgs", [header, "(time (now 1))"]), '"Alpha"'],
  [
    "its own limbs",
    () =>
      save(
        "a.msgs",
        messages.map((message) => message.replace(/\(hear [^()]*\)/g, "")),
      ),
    '"Alpha"',
  ],
  ["its own voice", () => save("a.msgs", ["(hear Red 1.00 self hi)"]), '"Red"'],
  ["the two teams in view", () => save("a.msgs", [seeing("Red"), seeing("Blue")]), '"Red" or "Blue"'],
])("a wrong team is refused by %s, with the right name", async (_, log, right) => {
  await expect(identifyAgent(log(), { teamName: "Beta", robotType: 3, side: "left" })).rejects.toEqual(
    coded("INVALID_OPTIONS", `plays for ${right}, not "Beta"`),
  );
});

it("a team stands if only opponents are in view", async () => {
  const given = { teamName: "Beta", robotType: 3, side: "left" } as const;
  expect(await identifyAgent(save("a.msgs", [seeing("Red")]), given)).toMatchObject(given);
  expect((await identifyAgent(BUNDLED_MATCH, { teamName: "Alpha" })).teamName).toBe("Alpha");
});

it("given sizes replace only the recorded ones that they name", async () => {
  const path = save("a.msgs", [{ ...JSON.parse(header), field: { length: 18, ringRadius: 1.8 } }, messages[0]]);
  const { field } = await identifyAgent(path, { field: { length: 21, width: 14 } });
  expect(field).toMatchObject({ length: 21, width: 14, ringRadius: 1.8 });
});

it("a folder gives its recordings, damaged ones too, and nothing else", async () => {
  const folder = scratchFolder(onTestFinished);
  await expect(findRecordings(folder)).rejects.toEqual(coded("FILE_UNREADABLE", "holds no recording"));
  const files = {
    "left-10.msgs": messages[0]!,
    "left-2.msgs.gz": "damaged",
    "run.txt": header,
    "monitor.msgs": "((time 1))(RDS 0 1)((nd))",
    "notes.md": messages[0]!,
    "truth.jsonl": '{"time":1}',
    "._left-10.msgs": "\0",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  mkdirSync(join(folder, "old.msgs"));
  const found = await findRecordings(folder);
  expect(found.map((path) => basename(path))).toEqual(["left-2.msgs.gz", "left-10.msgs", "run.txt"]);
});
