// Teams for the tests of matches, written into a folder outside the project.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import type { GameSettings } from "../../src/arena/match/settings.js";
import { scratchFolder } from "../support/files.js";

export function folderWith(files: Record<string, string>) {
  const folder = scratchFolder(onTestFinished);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Knows nothing of pitchsight. It prints what its percepts say of itself, and the teams that it sees. */
const PLAYER = String.raw`
const [, , host, port, unum, server, habit] = process.argv;
const socket = require("node:net").connect(port, host).setNoDelay();
const send = (text) => socket.write(Buffer.concat([Buffer.from([0, 0, text.length >> 8, text.length]), Buffer.from(text)]));
const said = new Set();
const sayOnce = (line) => said.has(line) || console.log(unum, line) || said.add(line);
let [unread, percepts] = [Buffer.alloc(0), 0];
sayOnce("pid " + process.pid);
send(server === "mujoco" ? "(init T1 Guests " + unum + ")" : "(scene rsg/agent/nao/nao.rsg)");
socket.on("error", () => {}).on("data", (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
    const percept = unread.toString("latin1", 4, 4 + unread.readUInt32BE());
    unread = unread.subarray(4 + percept.length);
    for (const [fact] of percept.matchAll(/\((tl|tr|pm) \w+\)/g)) sayOnce(fact);
    if (++percepts === 1 && server === "simspark") send("(init (unum " + unum + ")(teamname Guests))");
    if (habit === "crash" && percept.includes("KickOff_")) throw new Error("Out of ideas");
    if (/\(ax (\S+?)\)/.exec(percept)?.[1] > 25) sayOnce("turned its head");
    const turn = server === "mujoco" ? "(he1 40 0 20 1 0)" : "(he1 1)";
    const beam = percept.includes("BeforeKickOff") ? "(beam -5 " + unum + " 0)" : "";
    // Negative damping pumps every joint up.
    const flail = [...percept.matchAll(/\(n q_(\w+)j(\d)\)/g)].map(([, limb, k]) => "(" + limb + "e" + k + " 0 0 0 -1000 1)");
    if (habit === "flail-on-left" && percept.includes("(tl Guests)")) send(flail.join(""));
    else if (habit !== "silent") send(turn + beam + "(syn)");
  }
});
setInterval(() => {}, 1000);
`;

/** A folder whose start.sh starts one player for each habit, and returns. The players never end by themselves. */
export function foreignTeam(server: string, habits: ("answer" | "silent" | "crash" | "flail-on-left")[]) {
  const starts = habits.map((habit, k) => `"${process.execPath}" player.cjs "$1" "$2" ${k + 1} ${server} ${habit} &`);
  const name = "Ann's $team 2";
  return join(folderWith({ [`${name}/player.cjs`]: PLAYER, [`${name}/start.sh`]: starts.join("\n") }), name);
}

export const pidsIn = (output: string) => [...output.matchAll(/pid (\d+)/g)].map(([, pid]) => Number(pid));

/** One that has ended counts as gone, even if nobody has collected it yet. */
export function isRunning(pid: number) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout.trim());
}

/** One half of one second between two folders. */
export function shortGame(paths: [string, string], sizes: [number, number], rest: Partial<GameSettings>): GameSettings {
  const team = (k: 0 | 1) => ({ path: paths[k], kind: "folder" as const, fingerprint: "", size: sizes[k] });
  const rules = { server: "mujoco", engine: "embedded", halves: 1, seconds: 1, seed: 0 } as const;
  return { teams: [team(0), team(1)], ...rules, folder: folderWith({}), isLogged: false, ...rest };
}
