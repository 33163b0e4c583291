import type { DebugData } from "../../../agent/debug/debug-log.js";
import type { PlainVector } from "../../../arena/match/incidents.js";
import { beliefsOf, type Mind, withDebug } from "../../../arena/match/mind.js";
import type { TeamIndex } from "../../../arena/match/settings.js";
import { oppositeSide, type Side, toGlobalFrame } from "../../../core/soccer/side.js";
import type { ParsedData } from "../../../perception/parsed-data.js";
import type { RecordedAgent } from "../../../recording/identify-agent.js";
import type { ReadLogOptions } from "../../../recording/log-messages.js";
import { runRecording } from "../../../recording/read-cycles.js";
import { truthKey } from "../../../recording/truth.js";
import type { Field } from "../../../servers/field.js";
import { Pipeline } from "../../../world/pipeline.js";
import type { WorldModel } from "../../../world/world-model.js";
import type { Account } from "./agreement.js";
import { type GameFrame, type GameRobot, roughRobot } from "./game-frame.js";

/** What an agent showed stays for so many messages that it did not answer. */
const MOST_SKIPPED = 25;
/** In metres: how far a seen robot's head may be from above its limbs, as a standard deviation. */
const SWAY = 0.05;

/** A recording, and whose it is. */
export interface RecordedPlayer {
  readonly file: string;
  readonly agent: RecordedAgent & { unum: number };
  readonly team: TeamIndex;
}

/** One message of a player, and what today's world model makes of it. All but the mind is in the global frame. */
export interface PlayerCycle extends Account {
  readonly player: RecordedPlayer;
  readonly time: number;
  readonly side: Side;
  readonly field: Field;
  readonly data: ParsedData;
  readonly game: WorldModel["game"];
  readonly mind: Mind;
  readonly self: GameRobot | undefined;
  readonly ball: (NonNullable<GameFrame["ball"]> & { readonly sigma: number }) | undefined;
  /** The robots in this message's image. */
  readonly seen: readonly GameRobot[];
}

export async function* readPlayer(player: RecordedPlayer, options: ReadLogOptions): AsyncGenerator<PlayerCycle> {
  const { file, agent, team } = player;
  const pipeline = new Pipeline(agent);
  const { world } = pipeline;
  let debug: DebugData | undefined;
  let skipped = 0;
  for await (const { data, answer } of runRecording(file, pipeline, options)) {
    skipped = answer ? 0 : skipped + 1;
    debug = answer?.debug ?? (skipped > MOST_SKIPPED ? undefined : debug);
    const { time, gameState } = data;
    if (time === undefined) continue;
    const { field, game, side = agent.side } = world;
    const clock = gameState?.time === undefined ? undefined : `${gameState.time} s in ${gameState.playMode}`;
    const mind = withDebug(beliefsOf(team, agent.unum, world), debug);
    yield { player, file, time, side, field, data, game, clock, mind, ...inGlobalFrame(world, side, agent, data) };
  }
}

function inGlobalFrame(
  world: WorldModel,
  side: Side,
  { unum, robotType }: RecordedPlayer["agent"],
  { hasVision, joints }: ParsedData,
): Pick<PlayerCycle, "self" | "ball" | "seen" | "places"> {
  const places = new Map<string, { position: PlainVector; sigma: number }>();
  const sigmaOf = ({ covariance }: Pick<NonNullable<WorldModel["ball"]>, "covariance">): number =>
    Math.sqrt(covariance[0][0] + covariance[1][1]);
  const isSeen = ({ source, age }: { source: string; age: number }): boolean => source === "vision" && age === 0;
  const self = world.self && {
    ...{ side, unum, robotType, joints },
    head: toGlobalFrame(world.self.head, side),
    torso: toGlobalFrame(world.self.torso, side),
  };
  const ball = world.ball && {
    position: toGlobalFrame(world.ball.position, side),
    velocity: toGlobalFrame(world.ball.velocity, side),
    sigma: sigmaOf(world.ball),
  };
  if (self) places.set(truthKey(side, unum), { position: self.head.position, sigma: sigmaOf(world.self) });
  if (ball && isSeen(world.ball)) places.set("ball", ball);
  const seen = (hasVision ? world.players.filter(isSeen) : []).map((other) => {
    const [itsSide, position] = [other.teammate ? side : oppositeSide(side), toGlobalFrame(other.position, side)];
    if (!other.fallen) places.set(truthKey(itsSide, other.unum), { position, sigma: other.positionSigma + SWAY });
    return roughRobot(itsSide, other.unum, position, undefined);
  });
  return { self, ball, seen, places };
}
