// The program behind a packed folder's scripts: `start LINE_UP HOST PORT` or `kill`. It loads nothing of the team's.
import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { appendFileSync, closeSync, mkdirSync, mkdtempSync, openSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { type Entry, LEAVING_MS, type Order, PROGRAMS, stamped } from "./entry.js";
import { endAll, processesOf, type TeamProcess } from "./processes.js";

/** The wait doubles with each crash in a row, since every join stalls the server. A steady run ends the row. */
const RESTART_MS = { first: 1000, longest: 30_000, steadyRun: 30_000 };
const SHOOT_OUT_NUMBERS: Partial<Record<string, number>> = { goalie: 1, kicker: 2 };
const MOST = { players: 11, port: 65_535 };

/** The script passes on the first line that this prints, and then returns. The working directory is the folder. */
export async function runSquad(entry: Entry): Promise<void> {
  const [command, lineUp = "", host = "", port = ""] = process.argv.slice(2);
  const folder = process.cwd();
  const find = (): TeamProcess[] => processesOf(folder, entry.home);
  try {
    if (command === "kill") return await endAll(() => find().filter(({ args }) => args[1] !== "kill"));
    const { server, teamName, home } = entry;
    const size = wholeNumber("TEAM_SIZE", process.env.TEAM_SIZE || `${entry.size}`, MOST.players);
    const alone = SHOOT_OUT_NUMBERS[lineUp];
    const numbers = alone ? [alone] : Array.from({ length: size }, (_, k) => k + 1);
    const order = {
      ...{ server, teamName, host, port: wholeNumber("The port", port, MOST.port) },
      ...{ secret: randomBytes(32).toString("base64url"), ...(alone && { shootOut: true }) },
    };
    const logs = createLogFolder();
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    for (const event of ["SIGTERM", "SIGINT"]) process.on(event, () => stop.abort());
    process.on("SIGHUP", () => {});
    console.log(printable(`Started ${teamName} for ${host}:${port}. The players' logs are in ${logs}`));

    // Two starts on one server would share out the numbers, and could not read each other's radio.
    await endAll(() => olderStarts(find(), host, port));
    await Promise.all(numbers.map((unum) => keepPlaying({ ...order, numbers: [unum] }, home, logs, stop.signal)));
  } catch (error) {
    console.error(printable(messageOf(error)));
    process.exit(1);
  }
}

function wholeNumber(subject: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${subject} must be a whole number from 1 to ${most}, not "${text}".`);
}

/** One for each start. A read-only folder must not keep the team from playing. */
function createLogFolder(): string {
  const time = new Date().toISOString().replaceAll(":", "").slice(0, -5);
  try {
    const folder = resolve("logs", `${time}-${process.pid}`);
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch {
    return mkdtempSync(join(tmpdir(), `team-logs-${time}-`));
  }
}

function olderStarts(all: TeamProcess[], host: string, port: string): TeamProcess[] {
  const starts = all.filter(({ args }) => args[1] === "start" && args[3] === host && args[4] === port);
  starts.sort((a, b) => a.startedAt - b.startedAt || a.pid - b.pid);
  const own = starts.findIndex(({ pid }) => pid === process.pid);
  return starts.filter((_, k) => k < own);
}

/** Starts one player's process again whenever it ends, until `signal` fires. */
async function keepPlaying(order: Order, home: string, logs: string, signal: AbortSignal): Promise<void> {
  const log = join(logs, `player-${order.numbers[0]}.log`);
  for (let crashes = 0; !signal.aborted;) {
    const startedAt = performance.now();
    const failure = await runProcess(order, home, log, signal);
    if (signal.aborted) return;
    if (!failure || performance.now() - startedAt > RESTART_MS.steadyRun) crashes = 0;
    const waitMs = Math.min(RESTART_MS.longest, RESTART_MS.first * 2 ** (failure ? crashes++ : 0));
    const news = `${failure ? `Crashed with ${failure}` : "Ended"}. Starting again in ${waitMs / 1000} s.`;
    unlessUnwritable(() => appendFileSync(log, `${stamped(news)}\n`));
    await sleep(waitMs, undefined, { signal }).catch(() => {});
  }
}

/** Resolves with what ended it, or with nothing for an orderly end. */
function runProcess(order: Order, home: string, log: string, signal: AbortSignal): Promise<string | undefined> {
  const output = unlessUnwritable(() => openSync(log, "a"));
  const child = fork(resolve(PROGRAMS.player), order.numbers.map(String), {
    cwd: home,
    stdio: ["ignore", output ?? "ignore", output ?? "ignore", "ipc"],
  });
  if (output !== undefined) closeSync(output);
  const callOff = (): void => {
    child.kill();
    // Sooner than this process is killed itself.
    setTimeout(() => child.kill("SIGKILL"), LEAVING_MS - 500).unref();
  };
  signal.addEventListener("abort", callOff);
  child.once("spawn", () => child.send(order, () => {}));
  return new Promise<string | undefined>((settle) => {
    child.on("error", (error) => settle(error.message));
    child.on("exit", (code, cause) => settle(code === 0 ? undefined : (cause ?? `exit code ${code}`)));
  }).finally(() => signal.removeEventListener("abort", callOff));
}

/** A full disk, or logs that were deleted, must not end the match. */
function unlessUnwritable<Result>(write: () => Result): Result | undefined {
  try {
    return write();
  } catch {
    return undefined;
  }
}
