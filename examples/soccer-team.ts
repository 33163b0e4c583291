// A team that plays, on either server. docs/example-team.md explains it, and soccer-team/ has its decisions.
//   npx tsx examples/soccer-team.ts --server mujoco --team Blue --size 3 --inspect 2
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  Agent,
  type AgentOptions,
  type CycleHandler,
  PitchsightError,
  type RobotType,
  type ServerName,
  type WithRadio,
} from "pitchsight";
import type { Team } from "pitchsight/arena";
import { Motion } from "pitchsight/motion";
import { decide, MOST_COST } from "./soccer-team/decide.js";
import { LINE_UP } from "./soccer-team/formation.js";
import { apart, at, type Decision, type Intent, pitchOf, type Point, ROLES } from "./soccer-team/situation.js";

/** Where a pass will end, in shares of the way from the centre spot to a goal line or touchline. */
const AIM = { min: -1, max: 1, step: 0.04 };
/** What each player tells the others: its `Claim`, with the aim as `x` and `y`. */
export const RADIO = { fields: { cost: { min: 0, max: MOST_COST, step: 0.25 }, role: ROLES, x: AIM, y: AIM } } as const;
export type TeamAgent = WithRadio<typeof RADIO> & Agent;

/** Cycles between decisions, for a player near the ball or in goal, and for the others. */
const INTERVAL = { near: 5, far: 15 };

/** Makes one player's handler. It decides several times a second, and carries the intent out in every cycle. */
export function player(agent: TeamAgent): CycleHandler {
  const { world, radio, unum, draw } = agent;
  const motion = new Motion(agent);
  const estimateKick = (target: Point) => motion.estimateKick(target);
  let decision: Decision | undefined;
  let decided = { cycle: 0, playMode: world.game.playMode };

  /** Decides, tells the team, and gives the commands that are sent only once. */
  function think(last: Decision | undefined): Decision {
    const { goalLine, touchline } = pitchOf(world);
    const claims = [{ unum, fields: radio.sentFields }, ...radio.teammates].map(
      ({ unum, fields: { cost, role, x, y } }) => {
        return { unum, cost, role, aim: x === undefined ? undefined : at(x * goalLine, y! * touchline) };
      },
    );
    const next = decide({ world, claims, estimateKick, last });
    decided = { cycle: world.cycle, playMode: world.game.playMode };
    radio.set("role", next.role);
    radio.set("cost", next.cost);
    const { intent } = next;
    radio.set("x", intent.kind === "pass" ? intent.target.x / goalLine : undefined);
    radio.set("y", intent.kind === "pass" ? intent.target.y / touchline : undefined);
    if (intent.kind === "line up") {
      const hasBeamed = last?.intent.kind === "line up" && apart(last.intent.target, intent.target) === 0;
      if (!hasBeamed) agent.beam(intent.target.x, intent.target.y, 0);
    }
    if ("callsPassMode" in intent && intent.callsPassMode) agent.pass();
    return next;
  }

  function carryOut(intent: Intent): unknown {
    switch (intent.kind) {
      case "shoot":
      case "pass":
        return motion.kick(intent.target, { distance: intent.distance, leeway: intent.kind === "shoot" ? 4 : 10 });
      case "dribble":
        return motion.dribble(intent.target);
      case "move":
        return motion.walkTo(intent.target, intent.heading, { tolerance: intent.tolerance, avoid: intent.avoid });
      case "save":
        return motion.save();
      case "search":
        return motion.walk({ turn: 60 });
      default:
        return motion.stand();
    }
  }

  return () => {
    const isNear = decision?.cost !== undefined || decision?.role === "keeper";
    const isDue = Math.abs(world.cycle - decided.cycle) >= INTERVAL[isNear ? "near" : "far"];
    if (!decision || isDue || world.game.playMode !== decided.playMode) decision = think(decision);
    const { role, intent, cost } = decision;
    const isUp = intent.kind === "save" || motion.getUp() === "done"; // A save gets up by itself.
    if (isUp) carryOut(intent);
    agent.lookAround({ ball: role === "striker" || role === "keeper" ? 4 : 1 });

    // The inspector shows these on its timeline and its pitch.
    agent.debug("role", role ?? "none");
    agent.debug("intent", isUp ? intent.kind : "get up");
    agent.debug("cost", cost);
    const from = intent.kind === "move" ? world.self?.torso : world.ball;
    const color = intent.kind === "move" ? "#5cb8ff" : "#ff5c5c";
    if (from && "target" in intent && intent.kind !== "line up") draw.line(from.position, intent.target, { color });
  };
}

/** By shirt number. SimSpark allows at most seven of one type, and nine of two. */
const NAO_TYPES: readonly RobotType[] = [4, 2, 2, 0, 2, 2, 0, 2, 1, 2, 1];

/** What `pitchsight match` plays. */
const team = {
  options: (unum, server) => ({
    robotType: server === "mujoco" ? "T1" : NAO_TYPES[unum - 1],
    radio: RADIO,
  }),
  player,
} satisfies Team<TeamAgent>;
export default team;

/** Connects one player, with the team's radio. */
export function connectPlayer(options: AgentOptions & { unum: number }): Promise<TeamAgent> {
  return Agent.connect({ ...team.options(options.unum, options.server ?? "simspark"), ...options, radio: RADIO });
}

async function main(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      server: { type: "string", default: "simspark" },
      team: { type: "string", default: "Blue" },
      size: { type: "string" },
      host: { type: "string" },
      port: { type: "string" },
      record: { type: "string" }, // A folder, which gets one recording per player.
      inspect: { type: "string" }, // The number of the player to show.
    },
  });
  const server = flags.server as ServerName;
  const size = Number(flags.size ?? (server === "mujoco" ? 7 : 11));
  if (!LINE_UP[size - 1]) throw new Error(`--size must be a whole number from 1 to ${LINE_UP.length}.`);
  const port = flags.port ?? process.env.AGENT_PORT;
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort()).once("SIGTERM", () => stop.abort());
  if (flags.record) mkdirSync(flags.record, { recursive: true });

  async function play(unum: number): Promise<void> {
    const agent = await connectPlayer({
      server,
      teamName: flags.team,
      unum,
      host: flags.host,
      port: port === undefined ? undefined : Number(port),
      record: flags.record && join(flags.record, `${unum}.msgs.gz`),
      inspect: Number(flags.inspect) === unum,
      signal: stop.signal,
    });
    console.log(`Number ${unum} plays on the ${agent.side}. ${agent.inspectorUrl ?? ""}`.trim());
    await agent.run(player(agent));
  }

  /** Ctrl-C, or a server that goes, is the usual end. Any other error takes the whole team off, in order. */
  function end(error: unknown): void {
    if (stop.signal.aborted || (error instanceof PitchsightError && error.code === "CONNECTION_CLOSED")) return;
    console.error(error instanceof PitchsightError ? error.message : error);
    process.exitCode = 1;
    stop.abort();
  }

  await Promise.all(Array.from({ length: size }, (_, index) => play(index + 1).catch(end)));
}

// Only when this file is the program, and not when a test imports it.
if (import.meta.filename === realpathSync(process.argv[1]!)) await main();
