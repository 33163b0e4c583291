// Finds a packed folder's processes in Linux's own table. A file of process ids could be stale, and name another's.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LEAVING_MS, PROGRAMS } from "./entry.js";

const POLL_MS = 50;
/** Among the fields of /proc/PID/stat that follow the name. */
const START_TIME_FIELD = 19;

export interface TeamProcess {
  readonly pid: number;
  /** Its program, and that one's arguments. */
  readonly args: readonly string[];
  /** In clock ticks since boot. */
  readonly startedAt: number;
}

/** The squads and players that run from this folder, or from a deleted one in its place. `home` is as in `Entry`. */
export function processesOf(folder: string, home: string): TeamProcess[] {
  const workplaces = new Map<string, string>([
    [PROGRAMS.squad, folder],
    [PROGRAMS.player, join(folder, home)],
  ]);
  return readdirSync("/proc").flatMap((name) => {
    try {
      const [runtime = "", ...args] = readFileSync(`/proc/${name}/cmdline`, "utf8").split("\0");
      const workplace = workplaces.get(basename(args[0] ?? ""));
      if (!/^\d+$/.test(name) || basename(runtime) !== PROGRAMS.runtime || workplace === undefined) return [];
      if (![workplace, `${workplace} (deleted)`].includes(readlinkSync(`/proc/${name}/cwd`))) return [];
      const fields = readFileSync(`/proc/${name}/stat`, "utf8").split(") ").at(-1)!.split(" ");
      return [{ pid: Number(name), args, startedAt: Number(fields[START_TIME_FIELD]) }];
    } catch {
      // It has ended, is another user's, or is no process.
      return [];
    }
  });
}

/** Asks all that `find` gives to end, kills those that take too long, and resolves when it gives none. */
export async function endAll(find: () => TeamProcess[]): Promise<void> {
  const deadline = performance.now() + LEAVING_MS;
  for (let found = find(); found.length > 0; found = find()) {
    for (const { pid } of found) {
      try {
        process.kill(pid, performance.now() < deadline ? "SIGTERM" : "SIGKILL");
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
      }
    }
    await sleep(POLL_MS);
  }
}
