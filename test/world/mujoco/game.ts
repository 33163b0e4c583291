import { type Agent, type Side, toTeamFrame } from "pitchsight";
import { Arena } from "pitchsight/arena";
import team from "../../../examples/soccer-team.js";
import { SeededRandom } from "../../../src/simulation/vision/seeded-random.js";

/** What a game showed of the team that does without the sent pose. Counts are of agent-cycles. */
export interface GameResult {
  /** Its goals less the other team's. */
  lead: number;
  /** The mean of the ball's x in its team frame, in metres. */
  territory: number;
  cycles: number;
  unknown: number;
  mirrored: number;
  within5cm: number;
  falls: number;
  teleports: number;
  /** Those that `world.teleports` counted. */
  counted: number;
  /** From a teleport to the next stated pose, in seconds. */
  slowestReturn: number;
}

/**
 * The example team without the sent pose plays itself with it, under noisy vision. Odd seeds change the sides. Robots are
 * pushed over, and each team gets a free kick so near an opponent that the referee removes it.
 */
export async function playGame(seed: number, size: number, seconds: number): Promise<GameResult> {
  const arena = await Arena.start({ server: "mujoco", noise: true, seed });
  const random = new SeededRandom(seed);
  const result = {
    lead: 0,
    territory: 0,
    cycles: 0,
    unknown: 0,
    mirrored: 0,
    within5cm: 0,
    falls: 0,
    teleports: 0,
    counted: 0,
    slowestReturn: 0,
  };
  const side = seed % 2 === 0 ? "left" : "right";
  const agents: Agent[] = [];
  for (const teamName of ["left", "right"]) {
    for (let unum = 1; unum <= size; unum++) {
      const options = { ...team.options(unum, "mujoco"), teamName, unum, sentPose: teamName !== side };
      agents.push(await arena.join(options, team.player));
    }
  }
  const truthOf = ({ side, unum }: Agent) =>
    toTeamFrame(arena.truth.players.find((each) => each.side === side && each.unum === unum)!.torso, side);
  await arena.step(50);
  const watched = agents
    .filter((agent) => agent.side === side)
    .map((agent) => ({ agent, last: truthOf(agent), lostFor: 0 }));
  const counted = () => watched.reduce((sum, { agent }) => sum + agent.world.teleports, 0);
  const countedBefore = counted();

  const freeKick = (owner: Side) => {
    const { x, y } = arena.truth.players.findLast(({ side }) => side !== owner)!.torso.position;
    return arena.reset({ playMode: `free_kick_${owner}`, ball: [x + random.within(3), 0.7 * y + 1] });
  };
  const cycles = 50 * seconds;
  for (let cycle = 0; cycle < cycles; cycle++) {
    if (cycle % 200 === 100) arena.push(random.pick(agents), [random.pick([-45, 45]), random.within(30)]);
    if (cycle === 0) await arena.reset({ playMode: "KickOff_Left" });
    else if (cycle === Math.round(0.4 * cycles)) await freeKick("left");
    else if (cycle === Math.round(0.7 * cycles)) await freeKick("right");
    else await arena.step();
    result.territory += toTeamFrame(arena.truth.ball.position, side).x / cycles;
    for (const each of watched) {
      const truth = truthOf(each.agent);
      const place = each.agent.world.self?.torso.position;
      const error = place ? Math.hypot(place.x - truth.position.x, place.y - truth.position.y) : Infinity;
      result.cycles++;
      if (!place) result.unknown++;
      if (error <= 0.05) result.within5cm++;
      // A mirrored pose is turned by 180°.
      if ((each.agent.world.self?.torso.angleTo(truth) ?? 0) > 90) result.mirrored++;
      if (truth.position.z < 0.3 && each.last.position.z >= 0.3) result.falls++;
      const isMoved = truth.position.distanceTo(each.last.position) > 0.3;
      if (isMoved) result.teleports++;
      each.lostFor = place ? 0 : isMoved || each.lostFor > 0 ? each.lostFor + 0.02 : 0;
      result.slowestReturn = Math.max(result.slowestReturn, each.lostFor);
      each.last = truth;
    }
  }
  const { left, right } = arena.truth.score;
  result.lead = side === "left" ? left - right : right - left;
  result.counted = counted() - countedBefore;
  await arena.close();
  return result;
}
