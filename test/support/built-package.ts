// From the sources, each process of the command takes a second to load, and the tests start some hundred.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { filesIn } from "../../tools/files.js";
import { ROOT } from "./files.js";

const CACHE = join(ROOT, "node_modules/.cache/pitchsight");
const HOUR_MS = 3_600_000;
let folder: string | undefined;

/** A copy of the package whose code is built from the present sources. Test files share it, and dist/ is left alone. */
export function builtPackage(): string {
  if (folder) return folder;
  const inputs = [
    ...filesIn("src", ".ts"),
    ...filesIn("src", ".json"),
    ...filesIn("tools", ".ts"),
    ...["package.json", "package-lock.json", "tsconfig.json"].map((name) => join(ROOT, name)),
  ];
  const copy = join(CACHE, hash("sha1", inputs.map((file) => `${file} ${statSync(file).mtimeMs}`).join()));
  if (!existsSync(copy)) build(copy);
  return (folder = copy);
}

function build(copy: string) {
  mkdirSync(CACHE, { recursive: true });
  for (const old of readdirSync(CACHE).map((name) => join(CACHE, name))) {
    const age = Date.now() - (statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
    if (age > HOUR_MS) rmSync(old, { recursive: true, force: true });
  }
  const draft = mkdtempSync(join(CACHE, "draft-"));
  copyFileSync(join(ROOT, "package.json"), join(draft, "package.json"));
  for (const name of ["src", "examples"]) symlinkSync(join(ROOT, name), join(draft, name), "junction");
  execFileSync(process.execPath, ["--import", "tsx", "tools/build.ts", join(draft, "dist")], { cwd: ROOT });
  try {
    renameSync(draft, copy);
  } catch (error) {
    // Another test file may have been quicker.
    if (!existsSync(copy)) throw error;
    rmSync(draft, { recursive: true });
  }
}
