import { oppositeSide, type Side, sideOfTeam } from "../../soccer/side.js";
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
  return placed.map((robot, k) =>
    k < newcomer && robot.side ? onSide(robot, oppositeSide(robot.side), teams) : robot,
  );
}

function onSide(robot: RobotLayout, side: Side | undefined, { teamLeft, teamRight }: Teams): RobotLayout {
  return { ...robot, side, teamName: side && { left: teamLeft, right: teamRight }[side] };
}

function isTaken({ side, unum }: RobotLayout, earlier: readonly RobotLayout[]): boolean {
  return side !== undefined && earlier.some((other) => other.side === side && other.unum === unum);
}
