import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** No command may take longer, since vitest cannot interrupt one. */
const TIMEOUT_MS = 280_000;

/** Runs commands in a folder and returns their output. Programs in `firstOnPath` go before the machine's. */
export function shellIn(folder: string, ...firstOnPath: string[]) {
  const env = { ...process.env, PATH: [...firstOnPath, process.env.PATH].join(delimiter) };
  return (command: string, ...args: string[]) =>
    execFileSync(command, args, {
      cwd: folder,
      env,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      stdio: "pipe",
      timeout: TIMEOUT_MS,
    });
}

/** Makes the folder an empty ES module project. */
export function initProject(folder: string, fields: object = {}) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", ...fields }));
}

export const INSTALL = ["install", "--engine-strict", "--prefer-offline", "--no-audit", "--no-fund"];
