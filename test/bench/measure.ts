import { join } from "node:path";
import { Bench } from "tinybench";
import { BUNDLED_MATCH, hasRecordings, messagesOf, RECORDINGS } from "../support/files.js";

/** Real percepts: a whole match if the reference recordings are there, else the bundled excerpt. */
export const MATCH = hasRecordings
  ? ({ path: join(RECORDINGS, "match/right-9-type4.msgs.gz"), teamName: "Beta", robotType: 4, side: "right" } as const)
  : ({ path: BUNDLED_MATCH, teamName: "Alpha", robotType: 3, side: "left" } as const);
export const matchMessages = () => messagesOf(MATCH.path);

/** The same content as JSON: lists as nested arrays, numbers as numbers. `JSON.parse` of it is the yardstick. */
export function asJson(message: string) {
  const open: unknown[][] = [[]];
  for (const [token] of message.matchAll(/[()]|[^\s()]+/g)) {
    const list = open.at(-1)!;
    if (token === ")") open.pop();
    else if (token !== "(") list.push(Number.isFinite(Number(token)) ? Number(token) : token);
    else list.push(open[open.push([]) - 1]);
  }
  return JSON.stringify(open[0]);
}

/** The median milliseconds of each task. They take turns, so that a busy machine slows all alike. */
export function timeSideBySide<Name extends string>(tasks: Record<Name, () => unknown>, roundCount = 7) {
  const names = Object.keys(tasks) as Name[];
  const rounds = Array.from({ length: roundCount }, (_, round) => {
    const bench = new Bench({ time: 150, iterations: 2, warmup: round === 0, warmupIterations: 3, throws: true });
    for (const name of names) bench.add(name, tasks[name], { async: false });
    return bench.runSync().map(({ result }) => (result.state === "completed" ? result.latency.p50 : NaN));
  });
  const median = (k: number) => rounds.map((round) => round[k]!).sort((a, b) => a - b)[roundCount >> 1]!;
  return Object.fromEntries(names.map((name, k) => [name, median(k)])) as Record<Name, number>;
}

/** Megabytes in use after a full collection, buffers included. */
export function liveMegabytes() {
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** Prints one figure against the most that it may be. A miss makes the run exit with 1. */
export function report(label: string, value: number, most: number, detail = "") {
  const isMet = value <= most;
  console.log(`  ${isMet ? "met   " : "MISSED"} ${label}: ${value.toFixed(3)} (at most ${most})  ${detail}`);
  if (!isMet) process.exitCode = 1;
}
