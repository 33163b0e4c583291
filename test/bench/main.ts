// Runs each *.bench.ts in a process of its own, bundled as the package is. Arguments select files by name.
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { NO_PRETENURING } from "../../src/core/workers/process.js";
import { bundle } from "../../tools/bundle.js";

/** As deep as the folders of the bundled files, so that these find their fixtures. */
const BUILT = join(import.meta.dirname, "../.bench");

const wanted = process.argv.slice(2);
const files = readdirSync(import.meta.dirname).filter(
  (file) => file.endsWith(".bench.ts") && (wanted.length === 0 || wanted.some((name) => file.includes(name))),
);

console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const file of files) {
  console.log(`\n${file}`);
  await bundle({ bench: join(import.meta.dirname, file) }, BUILT);
  // The engine runs as it does in a match's process.
  const flags = ["--expose-gc", ...(file.startsWith("engine") ? [NO_PRETENURING] : [])];
  const { status } = spawnSync(process.execPath, [...flags, join(BUILT, "bench.js")], { stdio: "inherit" });
  rmSync(BUILT, { recursive: true });
  if (status !== 0) process.exitCode = 1;
}
