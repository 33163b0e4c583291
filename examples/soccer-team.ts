// A team that plays, on either server. docs/example-team.md explains it.
//   npx tsx examples/soccer-team.ts --server mujoco --team Blue --size 3 --inspect 2
// Places are metres in the team frame: our goal is at -x and theirs at +x, whichever side we play on.
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  Agent,
  type AgentOptions,
  type BallEstimate,
  type CycleHandler,
  PitchsightError,
  type RobotType,
  type SelfEstimate,
  type ServerName,
  type WithRadio,
} from "pitchsight";
import type { Team } from "pitchsight/arena";
import { Motion } from "pitchsight/motion";

type Point = readonly [x: number, y: number];
type Role = "striker" | "supporter" | "keeper" | "formation";

/** Each player tells the others its `cost`: about how many metres it is from playing the ball. */
export const RADIO = { fields: { cost: { min: 0, max: 127, step: 0.5 } } } as const;
export type TeamAgent = WithRadio<typeof RADIO> & Agent;

/** Each number's place at a kick-off, where ±1 is a goal line or a touchline. A small team uses the first few. */
// prettier-ignore
const FORMATION: readonly Point[] = [
  [-0.96, 0], [-0.2, 0], [-0.08, 0.35], [-0.6, 0.1], [-0.15, -0.4], [-0.65, -0.25], [-0.4, 0.4],
  [-0.4, -0.1], [-0.7, 0.45], [-0.45, -0.6], [-0.2, 0.7],
];
const [KEEPER, KICK_OFF_TAKER] = [1, 2];
/** Seconds after which a sighting of the ball, or a teammate's word, is no longer trusted. */
const TOO_OLD = 4;

/** Makes one player's handler. In every cycle it picks a role, and then does one thing. */
export function player(agent: TeamAgent): CycleHandler {
  const { world, radio, unum } = agent;
  const motion = new Motion(agent);
  const { length, width, goalWidth, penaltyAreaLength, penaltyAreaWidth } = agent.field.dimensions;
  const [goalLine, touchline] = [length / 2, width / 2];
  const height = agent.robot.standingHeight; // Distances in body heights suit both robots.
  const home: Point = [FORMATION[unum - 1]![0] * goalLine, FORMATION[unum - 1]![1] * touchline];
  let role: Role = "formation";
  let isLinedUp = false;
  let isThere = false;

  /** Does this cycle's one thing, and names it. */
  function act(): string {
    const { self, ball, game } = world;
    radio.set("cost", undefined); // A player that is down or lost leaves the ball to the others.
    if (game.canBeam) return lineUp();
    isLinedUp = false;
    if (motion.getUp() !== "done") return "get up";
    if (game.phase === "gameOver" || game.phase === "goal") return stand();
    if (!self || !ball || ball.age > TOO_OLD) {
      motion.walk({ turn: 60 });
      return "search";
    }

    role = chooseRole(self, ball);
    if (role === "striker" && game.mayTouchBall !== false) {
      const target = kickTarget(ball);
      agent.draw.line(ball.position, target, { color: "#ff5c5c" });
      motion.kick(target);
      return "kick";
    }
    return goTo(placeFor(role, ball), self, ball);
  }

  /** Before a kick-off, players may beam: jump to any place in their own half. */
  function lineUp(): string {
    const { phase, owner, side, half } = world.game;
    const isOurKickOff = phase === "goal" ? owner === "theirs" : (side === "left") === (half === 1);
    const [x, y] = isOurKickOff && unum === KICK_OFF_TAKER ? [-height, 0] : home;
    if (!isLinedUp) agent.beam(x, y, 0);
    isLinedUp = true;
    return motion.getUp() === "done" ? stand() : "get up";
  }

  function stand(): string {
    motion.stand();
    return "stand";
  }

  /** The player with the lowest cost goes for the ball, and the next one supports it. */
  function chooseRole(self: SelfEstimate, { stopPosition: ball }: BallEstimate): Role {
    const isInOurBox = ball.x < penaltyAreaLength - goalLine && Math.abs(ball.y) < penaltyAreaWidth / 2;
    let cost = self.torso.position.distanceTo(ball);
    if (role !== "striker") cost += 2 * height; // Or two players that are equally near would keep swapping.
    if (unum === KEEPER && !isInOurBox) cost += length; // It leaves its goal only if nobody else can play.
    // Whoever took a set piece must leave the next touch to another player.
    const isBarred = world.game.phase === "playOn" && world.game.mayTouchBall === false;
    if (!isBarred) radio.set("cost", cost);

    const rank = radio.teammates.filter(({ fields, fieldsAge = Infinity }) => {
      return fieldsAge < TOO_OLD && (fields.cost ?? Infinity) < cost;
    }).length;
    agent.debug("cost", cost);
    if (rank === 0 && !isBarred) return "striker";
    if (unum === KEEPER) return "keeper";
    return rank === 1 && !isBarred ? "supporter" : "formation";
  }

  function kickTarget({ position: ball }: BallEstimate): Point {
    // A goal straight from the kick-off does not count, so play it into the path of number 3.
    if (world.game.phase === "kickOff") return [0.3 * goalLine, 0.3 * touchline];
    // From a corner, or any angle as narrow, cross to the front of the goal.
    const isNarrow = Math.abs(ball.y) - goalWidth / 2 > 2 * (goalLine - ball.x);
    return isNarrow ? [goalLine - penaltyAreaLength, 0] : [goalLine + height / 2, 0];
  }

  function placeFor(role: Role, ball: BallEstimate): Point {
    const { x, y } = ball.stopPosition;
    switch (role) {
      case "striker": // It may not play yet, so it waits between the ball and our goal.
        return [x - 2 * height, y];
      case "supporter": // Ahead of the ball, where the next kick will land, but out of its way.
        return [Math.min(x + 0.25 * goalLine, 0.8 * goalLine), 0.7 * y + (y > -height ? -3 : 3) * height];
      case "keeper": {
        const shot = ball.crossing([home[0], -goalWidth], [home[0], goalWidth]);
        return [home[0], clamp(shot?.position.y ?? (y * goalWidth) / touchline, 0.4 * goalWidth)];
      }
      case "formation": // The whole formation shifts with the ball, but leaves the goal area to the keeper.
        return [clamp(home[0] + 0.5 * x + 0.15 * goalLine, 0.8 * goalLine), home[1] + 0.25 * y];
    }
  }

  /** Walks to the nearest place that the referee allows, around the ball, and faces the ball there. */
  function goTo([x, y]: Point, self: SelfEstimate, ball: BallEstimate): string {
    const { keepOut } = world.game;
    const wanted: Point = [clamp(x, goalLine), clamp(y, touchline)];
    const place = keepOut?.wayOut(wanted, height) ?? wanted;
    const circles = keepOut?.shapes.filter((shape) => shape.kind === "circle") ?? [];
    const avoid = [{ x: ball.position.x, y: ball.position.y, radius: 0 }, ...circles].map((circle) => {
      return { x: circle.x, y: circle.y, radius: circle.radius + height };
    });
    const heading = ball.position.minus(self.torso.position).phi;
    // Once it is there, it does not set off again for every small move of the ball.
    const tolerance = (role === "keeper" ? 0.15 : 0.5) * height * (isThere ? 2 : 1);
    isThere = motion.walkTo(place, heading, { tolerance, headingTolerance: isThere ? 40 : 20, avoid }) === "done";
    agent.draw.circle(place, tolerance, { color: "#5cb8ff" }).line(self.torso.position, place, { color: "#5cb8ff" });
    return isThere ? "wait" : "walk";
  }

  return () => {
    const action = act();
    agent.lookAround({ ball: role === "striker" || role === "keeper" ? 4 : 1 });
    agent.debug("role", role); // The inspector shows these as bands on its timeline.
    agent.debug("action", action);
  };
}

/** Keeps a value within ±limit. */
function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

/** What `pitchsight match` plays. SimSpark wants a mix of robot types, so the five take turns. */
const team = {
  options: (unum, server) => ({
    robotType: server === "mujoco" ? "T1" : (((unum - 1) % 5) as RobotType),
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
  if (!FORMATION[size - 1]) throw new Error(`--size must be a whole number from 1 to ${FORMATION.length}.`);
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
