import { oppositeSide, type Side, sideOfTeam } from "../../core/soccer/side.js";
import { splitPlayMode } from "../../core/soccer/play-mode.js";
import type { GameState } from "./game-state.js";
import type { RobotLayout } from "./scene-layout.js";

type Teams = Pick<GameState, "teamLeft" | "teamRight" | "half">;

/**
 * Gives each robot of a full frame its team, and the side that this team plays on now.
 *
 * A shirt shows the side on which a robot joined. So a robot without a label keeps the team that it had in the full
 * frame before. Robots keep their order, and new ones are added last.
 */
export function withTeams(robots: readonly RobotLayout[], before: readonly RobotLayout[], teams: Teams): RobotLayout[] {
  let next = 0;
  const placed = robots.map((robot) => {
    const index = before.findIndex(({ shirt, unum }, k) => k >= next && shirt === robot.shirt && unum === robot.unum);
    if (index >= 0 && robot.shirt) next = index + 1;
    return onSide(robot, sideOfTeam(teams, robot.teamName ?? before[index]?.teamName) ?? robot.shirt, teams);
  });
  // A stream that starts in the second half has missed any swap. It shows when a newcomer's number seems to be taken.
  const newcomer = teams.half === 2 ? placed.findIndex((robot, k) => isTaken(robot, placed.slice(0, k))) : -1;
  return withFirstSwapped(placed, newcomer, teams);
}

/** The referee keeps a robot that is farther than this from the centre in its own half at a kick-off. Metres. */
const CLEAR_OF_CIRCLE = 2.25;
/** A goalkeeper that is this many metres into a half is taken to defend it. */
const AT_GOAL = 7;

/** Whether the referee keeps the teams in their halves. */
export function isLinedUp({ playMode = "" }: GameState): boolean {
  const { phase } = splitPlayMode(playMode);
  return phase === "beforeKickOff" || phase === "kickOff";
}

/**
 * For a stream that starts in the second half: how many robots, counted from the oldest, must have changed sides to be
 * where they are. `undefined` if their places do not tell.
 */
export function countSwapped(
  robots: readonly RobotLayout[],
  places: readonly ({ x: number; y: number } | undefined)[],
  game: GameState,
): number | undefined {
  const isAtGoal = (k: number): boolean => robots[k]!.unum === 1 && Math.abs(places[k]?.x ?? 0) > AT_GOAL;
  const ends = new Set(robots.flatMap((_, k) => (isAtGoal(k) ? Math.sign(places[k]!.x) : [])));
  const hasBothKeepers = ends.size === 2;
  // 1 for each robot that must be of the other side, and -1 for each that cannot.
  const votes = robots.map(({ side }, k) => {
    const { x = 0, y = 0 } = places[k] ?? {};
    if (!side) return 0;
    if ((game.teamLeft === undefined) !== (game.teamRight === undefined))
      return (game.teamLeft === undefined) === (side === "left") ? 1 : -1;
    const isInOwnHalf = isLinedUp(game) ? Math.hypot(x, y) > CLEAR_OF_CIRCLE : hasBothKeepers && isAtGoal(k);
    return isInOwnHalf ? Math.sign(side === "left" ? x : -x) : 0;
  });
  if (votes.every((vote) => vote === 0)) return undefined;
  let [count, best, sum] = [0, 0, 0];
  votes.forEach((vote, k) => {
    // A robot that tells nothing goes with those before it.
    if ((sum += vote) >= Math.max(best, 1)) [count, best] = [k + 1, sum];
  });
  return count;
}

/** Puts the oldest `count` robots on the other side. */
export function withFirstSwapped(robots: readonly RobotLayout[], count: number, teams: Teams): RobotLayout[] {
  return robots.map((robot, k) => (k < count && robot.side ? onSide(robot, oppositeSide(robot.side), teams) : robot));
}

function onSide(robot: RobotLayout, side: Side | undefined, { teamLeft, teamRight }: Teams): RobotLayout {
  return { ...robot, side, teamName: side && { left: teamLeft, right: teamRight }[side] };
}

function isTaken({ side, unum }: RobotLayout, earlier: readonly RobotLayout[]): boolean {
  return side !== undefined && earlier.some((other) => other.side === side && other.unum === unum);
}
