// Empties dist/, or the given folder, and writes its code: a file for each import path, the command and each worker process.
import { readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { bundle } from "./bundle.js";
import { ROOT } from "./files.js";
import { IMPORT_PATHS } from "./import-paths.js";
import { writeServerTables } from "./server-tables.js";

const [SOURCE, DIST] = [join(ROOT, "src"), process.argv[2] ?? join(ROOT, "dist")];
const workers = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith("worker.ts"));
const programs = ["apps/cli/main.ts", ...workers].map((file) => join(SOURCE, file));
const entries = [...IMPORT_PATHS.map(({ source }) => source), ...programs];

writeServerTables();
rmSync(DIST, { recursive: true, force: true });
await bundle(Object.fromEntries(entries.map((file) => [relative(SOURCE, file).replace(/\.ts$/, ""), file])), DIST);
