import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { serverTables } from "../../tools/server-tables.js";

it("keeps the tables that the build writes", () => {
  for (const [path, text] of serverTables()) expect(readFileSync(path, "utf8"), path).toBe(text);
});

it("gives a new server's name a row from its own folder in every table", () => {
  const rows = serverTables(["webots"]).map(
    ([, text]) => /{ (\w+) } from "\.\/webots\/(.*)\.js[^]*webots: \1,/.exec(text)?.[2],
  );
  expect(rows).toEqual(["field", "dialect", "monitor/index", "simulation/index"]);
});
