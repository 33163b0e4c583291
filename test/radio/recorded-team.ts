// Plays the recordings of a whole team together, with the radio in place of their own speech, and scores every belief.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { AgentOptions } from "../../src/agent/connect/agent.js";
import type { Vector3D } from "../../src/core/geometry/vector.js";
import type { WorldModel } from "../../src/world/world-model.js";
import type { RobotType } from "../../src/core/soccer/robot.js";
import { SeededRandom } from "../../src/simulation/vision/seeded-random.js";
import { linesOf, messagesOf } from "../support/files.js";
import { Air, offlinePlayer, type Player } from "./air.js";

interface Truth {
  time: number;
  ball: number[];
  players: Record<string, { head: number[] }>;
}

const UNSCORED_CYCLES = 50;
const OWN_SPEECH = /\(hear [^()]*\)|\(MIC hear (\([^()]*\))*\)/g;
const timeOf = (message: string) => Math.round(100 * Number(/\(now ([\d.]+)/.exec(message.slice(0, 30))![1]));

/** Shares in %, each of the cases in which it was counted. */
class Tally {
  readonly #counts: Record<string, { hits: number; all: number }> = {};

  add(name: string, isHit: boolean) {
    const count = (this.#counts[name] ??= { hits: 0, all: 0 });
    count.hits += +isHit;
    count.all++;
  }

  get shares() {
    return Object.fromEntries(Object.entries(this.#counts).map(([name, { hits, all }]) => [name, (100 * hits) / all]));
  }
}

/** The left team's beliefs. A false one is far off, and also more than four of its own sigmas. */
function score(tally: Tally, { unum: own, ball, players }: WorldModel, truth: Truth) {
  const errorOf = (at: Vector3D | undefined, [x, y]: number[]) => (at ? Math.hypot(at.x - x!, at.y - y!) : Infinity);
  const ballError = errorOf(ball?.position, truth.ball);
  tally.add("ballWithin10cm", ballError <= 0.1);
  if (ball)
    tally.add("ballFalse", ballError > Math.max(0.3, 4 * Math.sqrt(ball.covariance[0][0] + ball.covariance[1][1])));
  for (const name in truth.players) {
    const [teammate, unum] = [name.startsWith("left"), Number(name.slice(name.indexOf("-") + 1))];
    if (teammate && unum === own) continue;
    const other = players.find((each) => each.teammate === teammate && each.unum === unum);
    const error = errorOf(other?.position, truth.players[name]!.head);
    tally.add(teammate ? "teammatesWithin25cm" : "opponentsWithin25cm", error <= 0.25);
    if (other) tally.add("playerFalse", error > Math.max(0.5, 4 * Math.SQRT2 * other.positionSigma));
  }
}

/**
 * @param folder - With `left-UNUM-ROBOT.msgs.gz` of team Alpha, and `truth.jsonl.gz`. On the MuJoCo server an opponent
 *   says random bytes in every cycle.
 * @returns The scores, and the messages that the last player got.
 */
export async function playTeam(folder: string, radio: AgentOptions["radio"], mostCycles = Infinity) {
  const team: { player: Player; percepts: Map<number, string> }[] = [];
  for (const file of readdirSync(folder)) {
    const [, unum, naoType, model] = /^left-(\d+)-(?:type(\d)|(\w+))\.msgs\.gz$/.exec(file) ?? [];
    if (!unum) continue;
    const [server, robotType] = [model ? "mujoco" : "simspark", (model ?? Number(naoType)) as RobotType] as const;
    const player = await offlinePlayer({ teamName: "Alpha", unum: Number(unum), server, robotType, radio });
    team.push({ player, percepts: new Map(messagesOf(join(folder, file)).map((text) => [timeOf(text), text])) });
  }
  const [air, tally, random, lastMessages] = [new Air(), new Tally(), new SeededRandom(1), [] as string[]];
  for (const line of linesOf(join(folder, "truth.jsonl.gz"))) {
    const truth = JSON.parse(line) as Truth;
    const time = Math.round(100 * truth.time);
    if (!team.every(({ percepts }) => percepts.has(time))) continue;
    air.advance();
    if (team[0]!.player.agent.server === "mujoco") {
      air.say({
        teamName: "Beta",
        text: Buffer.from(Array.from({ length: 10 }, () => random.within(256))).toString("base64"),
      });
    }
    const messages = team.map(({ player, percepts }) =>
      air.play(player, percepts.get(time)!.replace(OWN_SPEECH, ""), () => {
        if (lastMessages.length >= UNSCORED_CYCLES) score(tally, player.agent.world, truth);
      }),
    );
    if (lastMessages.push(messages.at(-1)!) >= mostCycles) break;
  }
  return { scores: tally.shares, lastPlayer: team.at(-1)!.player, lastMessages };
}
