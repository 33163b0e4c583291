// The embedded MuJoCo engine beside the stock server with a monitor. Times are CPU times of all the processes that take
// part, which is what one core would need. It reads them from /proc.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { Arena } from "../../src/arena/index.js";
import { Agent } from "../../src/index.js";
import { RobocupMonitor } from "../../src/monitor/index.js";
import { Motion } from "../../src/motion/index.js";
import { startMujocoServer } from "../../src/testing/index.js";
import { report } from "./measure.js";

// In a chunk of its own, where it does not take itself for the program.
const { default: exampleTeam } = await import("../../examples/soccer-team.js");
const walker = {
  options: () => ({}),
  player(agent) {
    const motion = new Motion(agent);
    return () => motion.walk({ forward: 0.4, turn: 10 });
  },
};
const server = "mujoco";
const TICKS_PER_SECOND = 100;

/** Of this process and all below it: CPU seconds, and the peak memory of the largest in GB. */
function usage(pid = process.pid): { seconds: number; gigabytes: number } {
  // A process or thread may end while it is read.
  const read = (file: string) => spare(() => readFileSync(`/proc/${pid}/${file}`, "utf8")) ?? "";
  const [user = 0, system = 0] = read("stat").split(") ")[1]?.split(" ").slice(11, 13).map(Number) ?? [];
  let seconds = (user + system) / TICKS_PER_SECOND;
  let gigabytes = (1024 * Number(/VmHWM:\s*(\d+)/.exec(read("status"))?.[1] ?? 0)) / 1e9;
  for (const task of spare(() => readdirSync(`/proc/${pid}/task`)) ?? []) {
    for (const child of read(`task/${task}/children`).match(/\d+/g) ?? []) {
      const below = usage(Number(child));
      [seconds, gigabytes] = [seconds + below.seconds, Math.max(gigabytes, below.gigabytes)];
    }
  }
  return { seconds, gigabytes };
}

function spare<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function embedded(team, places) {
  const arena = await Arena.start({ server });
  for (const place of places) await arena.join({ ...team.options(place.unum, server), ...place }, team.player);
  return {
    step: (cycles) => arena.step(cycles),
    kickOff: () => arena.reset({ playMode: "KickOff_Left" }),
    close: () => arena.close(),
  };
}

async function installed(team, places) {
  const { port, monitorPort, close } = await startMujocoServer({ mode: "sync", timeoutMs: 300_000 });
  const address = { server, port, timeoutMs: 300_000 };
  const agents = await Promise.all(
    places.map((place) => Agent.connect({ ...team.options(place.unum, server), ...place, ...address })),
  );
  const monitor = await RobocupMonitor.getMonitorInstance({ server, port: monitorPort, timeoutMs: 300_000 });
  const handlers = agents.map((agent) => team.player(agent));
  return {
    async step(cycles) {
      for (let k = 0; k < cycles; k++)
        await Promise.all(agents.map(async (agent, n) => handlers[n](await agent.step())));
    },
    kickOff: () => monitor.trainer.kickOff("left"),
    close: () => Promise.all([monitor.close(), ...agents.map((agent) => agent.close())]).finally(close),
  };
}

/** Plays for `lead` seconds, with the kick-off in their middle, and measures the next `seconds`. */
async function measure(start, seconds: number, team, size: number, teamNames: string[], lead: number) {
  const places = teamNames.flatMap((teamName) => Array.from({ length: size }, (_, k) => ({ teamName, unum: k + 1 })));
  const before = usage().seconds;
  const game = await start(team, places);
  await game.step(1);
  const startSeconds = usage().seconds - before;
  await game.step(25 * lead);
  await game.kickOff();
  await game.step(25 * lead);
  const warm = usage().seconds;
  await game.step(50 * seconds);
  const end = usage();
  await game.close();
  return { startSeconds, speed: seconds / (end.seconds - warm), gigabytes: end.gigabytes };
}

if (process.platform !== "linux" || spawnSync("rcssservermj", ["--help"]).error) {
  console.log("  Skipped: it needs Linux, and rcssservermj on the PATH.");
} else {
  // V8 optimizes for half a minute of play, so the embedded engine is timed over a whole half, that time included.
  // The installed server is Python and C, which do not speed up, and would take ten minutes for it.
  const match = [exampleTeam, 7, ["Blue", "Red"], 6] as const;
  const [ours, theirs] = [await measure(embedded, 300, ...match), await measure(installed, 12, ...match)];
  const speeds = (a, b) => `${a.speed.toFixed(2)} and ${b.speed.toFixed(2)} times real time`;
  const pair = (key, unit) => `${ours[key].toFixed(2)} and ${theirs[key].toFixed(2)} ${unit}`;
  report("the example team at 7 v 7, embedded / installed", theirs.speed / ours.speed, 0.167, speeds(ours, theirs));
  report("its memory, embedded / installed", ours.gigabytes / theirs.gigabytes, 0.179, pair("gigabytes", "GB"));
  report("its start, embedded / installed", ours.startSeconds / theirs.startSeconds, 0.111, pair("startSeconds", "s"));
  const alone = [walker, 1, ["Blue"], 30] as const;
  const [oneOurs, oneTheirs] = [await measure(embedded, 30, ...alone), await measure(installed, 30, ...alone)];
  report("one walking T1, embedded / installed", oneTheirs.speed / oneOurs.speed, 0.25, speeds(oneOurs, oneTheirs));
}
