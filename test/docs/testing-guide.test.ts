// Runs the tests that the testing guide shows, as they are written there.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { ROOT, scratchFolder } from "../support/files.js";

const folder = scratchFolder(afterAll);
const blocks = readFileSync(join(ROOT, "docs/testing.md"), "utf8").matchAll(/```ts\n([^]*?)```/g);
for (const { 1: code, index } of blocks) {
  if (!code!.includes('from "vitest"')) continue;
  const file = join(folder, `${index}.ts`);
  writeFileSync(file, code!);
  await import(file);
}
