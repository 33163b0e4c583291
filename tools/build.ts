// Empties dist/ and writes its code: a file for each import path and one for the command.
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { bundle } from "./bundle.js";
import { ROOT } from "./files.js";
import { IMPORT_PATHS } from "./import-paths.js";

const [SOURCE, DIST] = [join(ROOT, "src"), join(ROOT, "dist")];
const entries = [...IMPORT_PATHS.map(({ source }) => source), join(SOURCE, "apps/cli/main.ts")];

rmSync(DIST, { recursive: true, force: true });
await bundle(Object.fromEntries(entries.map((file) => [relative(SOURCE, file).replace(/\.ts$/, ""), file])), DIST);
