import { DIALECTS } from "../../servers/index.js";
import { Pose } from "../../core/geometry/pose.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { PlayerData } from "../../perception/seen-data.js";
import type { Parser } from "../../perception/parser.js";
import { CYCLE_SECONDS, cyclesBetween } from "../../core/soccer/physics.js";
import type { History } from "./history.js";
import { unpackEstimates } from "./packing.js";
import type { SeenPlayer, SeenPoint, Sight } from "./protocol.js";

/** A `See` stays on show for this many cycles. */
const SIGHT_REACH = 25;

/** The latest `See` up to a frame, laid on the pitch by the pose of its own cycle. */
export function latestSight(history: History, index: number, parser: Parser): Sight | undefined {
  const [seenAt] = history.seeingFrames(index, SIGHT_REACH);
  if (seenAt === undefined) return undefined;
  const { agent } = history;
  const { time, content } = history.at(seenAt)!;
  const cycles = Math.max(index - seenAt, cyclesBetween(time ?? NaN, history.at(index)!.time ?? NaN) || 0);
  if (cycles > SIGHT_REACH) return undefined;
  const data = parser.parse(content.message);
  const { teamLabels } = DIALECTS[agent.field.server].visionOf?.(data, agent.field) ?? {};
  const { self } = unpackEstimates(content.estimates);
  const camera = self && Pose.from<"team", "camera">(self.camera);
  const point = (at: Vector3D<"camera">): SeenPoint => {
    const onPitch = camera?.toParent(at);
    return { at: at.toArray(), place: onPitch && [onPitch.x, onPitch.y] };
  };
  const robot = (player: PlayerData): SeenPlayer => {
    const { team, unum, bodyParts } = player;
    const isTeammate = team === ((agent.side && teamLabels?.[agent.side]) ?? agent.teamName);
    return {
      team,
      unum,
      role:
        player === data.ownBody || (isTeammate && unum === agent.unum) ? "self" : isTeammate ? "teammate" : "opponent",
      parts: Object.fromEntries(Object.entries(bodyParts).map(([name, at]) => [name, at.toArray()])),
    };
  };
  return {
    age: cycles * CYCLE_SECONDS,
    lines: data.lines.map((line) => [
      { ...point(line.position1), endFlag: line.endFlag1, isRealEnd: line.isRealEnd1 },
      { ...point(line.position2), endFlag: line.endFlag2, isRealEnd: line.isRealEnd2 },
    ]),
    landmarks: [
      ...[...data.fixedObjects].map(([name, at]) => ({ name, isNamed: true, ...point(at) })),
      ...data.anonymousLandmarks.map(({ kind, position }) => ({ name: kind, isNamed: false, ...point(position) })),
    ],
    balls: (data.ballCandidates.length === 0 && data.ball ? [data.ball] : data.ballCandidates).map(point),
    players: [...data.players, ...(data.ownBody ? [data.ownBody] : [])].map(robot),
  };
}
