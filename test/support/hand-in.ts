// A packed folder as an organizer uses it: on a machine that has a shell and coreutils, and no Node.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { ROOT, scratchFolder } from "./files.js";

export const BUILT_CLI = join(ROOT, "dist/apps/cli/main.js");

/** Resolves once the command has ended and its pipes are closed. */
export function run(command: string, args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(command, args, { timeout: 200_000, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** What it starts ends with the test. */
export function handIn(folder: string) {
  const bin = scratchFolder(onTestFinished);
  const tools = execFileSync("which", ["chmod", "dirname", "head", "readlink"], { encoding: "utf8" });
  for (const tool of tools.trim().split("\n")) symlinkSync(tool, join(bin, tool.split("/").at(-1)!));
  const script = (name: string, args: (string | number)[] = [], env = {}) =>
    run("/bin/sh", [join(folder, name), ...args.map(String)], { cwd: "/", env: { PATH: bin, ...env } });
  onTestFinished(async () => void (await script("kill.sh")));

  /** The processes that run the folder's Node. */
  const processes = () =>
    readdirSync("/proc").flatMap((pid) => {
      try {
        if (!/^\d+$/.test(pid) || readlinkSync(`/proc/${pid}/exe`) !== join(folder, "node")) return [];
        return [{ pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") }];
      } catch {
        return [];
      }
    });

  return {
    script,
    processes,
    players: () => processes().filter(({ command }) => command.includes("player.mjs")),
    /** Resolves with the reader of each player's log. */
    async start(port: number, name = "start.sh", env = {}) {
      const { status, stdout, stderr } = await script(name, ["127.0.0.1", port], env);
      if (status !== 0) throw new Error(stderr);
      const logs = /logs are in (.*)/.exec(stdout)![1]!;
      return (unum: number) => {
        const log = join(logs, `player-${unum}.log`);
        return existsSync(log) ? readFileSync(log, "utf8") : "";
      };
    },
  };
}
