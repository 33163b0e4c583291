import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { builtPackage } from "./built-package.js";
import { ROOT } from "./files.js";

/** Starts a file of the project as a child process, which ends with the test at the latest. */
export function startScript(path: string, args: string[] = [], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [...(path.endsWith(".js") ? [] : ["--import", "tsx"]), path, ...args], {
    cwd: ROOT,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill());
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const done = once(child, "close").then(([status]) => ({ status: status as number | null, ...output }));

  /** The first match in standard output, as soon as it is there. */
  async function printed(pattern: RegExp) {
    const endedEarly = done.then(() => Promise.reject(new Error(`${path} ended: ${output.stderr}`)));
    endedEarly.catch(() => {});
    while (!pattern.test(output.stdout)) await Promise.race([once(child.stdout, "data"), endedEarly]);
    return pattern.exec(output.stdout)!;
  }
  return { child, done, printed };
}

/** Starts the `pitchsight` command, as it is built. */
export const startCli = (...args: string[]) => startScript(join(builtPackage(), "dist/apps/cli/main.js"), args);
