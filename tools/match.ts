// Plays the example team against itself on a real server, and prints goals, falls and fouls.
//   npx tsx tools/match.ts --server mujoco --size 3
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { PitchsightError, type ServerName, type Side } from "pitchsight";
import { RobocupMonitor, type SimulationState } from "pitchsight/monitor";
import { startMujocoServer, startSimsparkServer } from "pitchsight/testing";
import { connectPlayer, player, type TeamAgent } from "../examples/soccer-team.js";
import { Tally } from "./match-tally.js";

const HALF_SECONDS = 300;
const TEAM_NAMES = { left: "Blue", right: "Red" };
/** How long the players get to line up before each half. */
const LINE_UP_CYCLES = 150;
/** `--record` takes the left team's players up to this number: the keeper and two forwards. */
const LAST_RECORDED = 3;
const REPORT_EVERY_SECONDS = 60;

interface MatchOptions {
  server: ServerName;
  size?: number;
  opponents?: number;
  halves: number;
  seconds: number;
  realTime?: boolean;
  record?: string;
  trustedNetwork?: boolean;
}

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

const options = new Command("npx tsx tools/match.ts")
  .addOption(new Option("--server <name>", "the server to start").choices(["simspark", "mujoco"]).default("simspark"))
  .option("--size <players>", "of Blue, on the left (default: 11, or 7 on the MuJoCo server)", wholeNumber(1, 11))
  .option("--opponents <players>", "of Red; 0 is an empty pitch (default: as many)", wholeNumber(0, 11))
  .option("--halves <count>", "1 or 2", wholeNumber(1, 2), 2)
  .option("--seconds <seconds>", "of each half", wholeNumber(5, HALF_SECONDS), HALF_SECONDS)
  .option("--real-time", "run the server in real-time mode, not in sync mode")
  .option("--record <folder>", "record Blue's numbers 1 to 3, with the truth")
  .option("--trusted-network", "allow rcssserver3d, which listens on every network interface")
  .parse()
  .opts<MatchOptions>();
const { server, seconds, size = server === "mujoco" ? 7 : 11, opponents = size } = options;
const tally = new Tally(TEAM_NAMES);

function startServer(half: number): ReturnType<typeof startMujocoServer> {
  const mode = options.realTime ? "real-time" : "sync";
  if (server === "simspark") {
    return startSimsparkServer({ mode, trustedNetwork: !!options.trustedNetwork, soccer: { RuleHalfTime: seconds } });
  }
  // Its halves have a fixed end, so a short one starts late.
  return startMujocoServer({ mode, args: ["--phase", `${half - 1}`, "--time", `${half * HALF_SECONDS - seconds}`] });
}

/** Starts a server, fields both teams, and plays these halves on it. */
async function playOnOneServer(halves: number[]): Promise<void> {
  const { port, monitorPort, close } = await startServer(halves[0]!);
  const agents: TeamAgent[] = [];
  let monitor: RobocupMonitor | undefined;
  try {
    for (const [side, count] of [["left", size] as const, ["right", opponents] as const]) {
      for (let unum = 1; unum <= count; unum++) {
        const name = `${TEAM_NAMES[side]}-${unum}${server === "mujoco" ? `-half-${halves[0]}` : ""}.msgs.gz`;
        const isRecorded = options.record && side === "left" && unum <= LAST_RECORDED;
        const recording = isRecorded && { record: join(options.record!, name), monitor: { port: monitorPort } };
        agents.push(await connectPlayer({ server, port, teamName: TEAM_NAMES[side], unum, ...recording }));
      }
    }
    monitor = await RobocupMonitor.getMonitorInstance({ server, port: monitorPort });
    await Promise.race([referee(monitor, agents[0]!, halves), ...agents.map(play)]);
  } finally {
    await Promise.all([monitor?.close(), ...agents.map((agent) => agent.close())]).finally(close);
  }
}

function play(agent: TeamAgent): Promise<void> {
  const handler = player(agent);
  return agent.run((cycle) => {
    tally.countCycle(cycle.skipped.length);
    return handler(cycle);
  });
}

/** Kicks each half off, and follows it to its end. A server that stands still for two minutes has hung. */
async function referee(monitor: RobocupMonitor, clock: TeamAgent, halves: number[]): Promise<void> {
  const limits = { timeoutMs: 120_000 };
  const nextState = (last?: SimulationState): Promise<SimulationState> =>
    monitor.waitFor((state) => state !== last, limits);
  const isPaused = ({ gameState: { playMode } }: SimulationState): boolean =>
    playMode === "BeforeKickOff" || playMode === "GameOver";

  monitor.addObserver(tally.observer(clock.robot.standingHeight));
  for (const half of halves) {
    let state = await nextState();
    for (let cycles = 0; cycles < LINE_UP_CYCLES; cycles += 2) state = await nextState(state);
    const side: Side = half === 1 ? "left" : "right";
    monitor.trainer.kickOff(side);
    state = await monitor.waitFor((state) => !isPaused(state), limits);
    for (let reported = state.gameState.time!; !isPaused(state); state = await nextState(state)) {
      if (state.gameState.time! < reported + REPORT_EVERY_SECONDS) continue;
      reported += REPORT_EVERY_SECONDS;
      console.log(`${reported.toFixed(0)} s: ${tally.score}`);
    }
    console.log(`Half ${half} ended at ${state.gameState.time?.toFixed(0)} s: ${tally.score}`);
  }
}

try {
  if (options.record) mkdirSync(options.record, { recursive: true });
  const halves = [1, 2].slice(0, options.halves);
  // The MuJoCo server plays one half per run.
  for (const run of server === "mujoco" ? halves.map((half) => [half]) : [halves]) await playOnOneServer(run);
  console.log(tally.summary);
} catch (error) {
  console.error(error instanceof PitchsightError ? error.message : error);
  process.exitCode = 1;
}
