// The offences for which a player is put beside the pitch, while play goes on.
import { PENALTY_PLACE } from "../world/rules.js";
import { ENDED_BY_TOUCH } from "../world/play-rules.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { Phase } from "../../../core/soccer/play-mode.js";
import type { Side } from "../../../core/soccer/side.js";
import { ownHalf } from "../../../world/rules.js";
import { distanceTo, isInArea, type Pitch } from "./areas.js";
import { dropRobot, type FoulEvent, type Robot, type World } from "./world.js";

export const KEEPER = 1;
/** A torso may stay below each height for so many seconds, and the keeper's twice as long. */
const LYING = { height: 0.15, seconds: 15 };
const DOWN = { height: 0.25, seconds: 30 };
/** A robot that has been up this long is no longer down. */
const RECOVERY_SECONDS = 0.5;
/** Metres beyond a touch line from which a robot may lie for ever. */
const OFF_PITCH = 0.1;
/** The players that may be in their own goal area, and the cycles for which more are put up with. */
const DEFENCE = { players: 2, cycles: 5 };
/** A penalty place is taken while a robot is within this many metres. */
const ELBOW_ROOM = 1;

export function noteFoul({ fouls, game }: World, { identity }: Robot, type: FoulEvent["type"]): void {
  fouls.push({ type, side: identity.side, unum: identity.unum, time: game.time });
}

function penalize(world: World, pitch: Pitch, robot: Robot, type: FoulEvent["type"]): void {
  const away = world.ball.root[1]! > 0 ? -1 : 1;
  const y = away * (pitch.width / 2 + PENALTY_PLACE.outside);
  let x = 0;
  do x += ownHalf(robot.identity.side) * PENALTY_PLACE.along;
  while (world.robots.some((other) => other !== robot && distanceTo(other, x, y) < ELBOW_ROOM));
  dropRobot(robot, x, y, -90 * away);
  noteFoul(world, robot, type);
}

export function penalizeIncapable(world: World, pitch: Pitch): void {
  for (const robot of world.robots) {
    const { watch, root, identity } = robot;
    if (Math.abs(root[1]!) > pitch.width / 2 + OFF_PITCH) {
      watch.lying = watch.down = watch.up = 0;
      continue;
    }
    if (root[2]! < DOWN.height) {
      watch.up = 0;
      watch.down += CYCLE_SECONDS;
      if (root[2]! < LYING.height) watch.lying += CYCLE_SECONDS;
    } else {
      watch.lying = 0;
      watch.up += CYCLE_SECONDS;
      if (watch.up > RECOVERY_SECONDS) watch.down = 0;
    }
    const patience = identity.unum === KEEPER ? 2 : 1;
    if (watch.lying > patience * LYING.seconds || watch.down > patience * DOWN.seconds) {
      penalize(world, pitch, robot, "incapable");
    }
  }
}

/** The last to enter a crowded goal area leaves it. */
export function penalizeDefence(world: World, pitch: Pitch, side: Side): void {
  const defenders = world.robots.filter((robot) => {
    if (robot.identity.side !== side) return false;
    const { watch } = robot;
    const isInside = isInArea(robot, "goal", side, pitch);
    watch.inGoalAreaSince = isInside ? (watch.inGoalAreaSince ?? world.latest.cycle) : undefined;
    return isInside;
  });
  const { crowded } = world.notebook;
  crowded[side] = defenders.length > DEFENCE.players ? crowded[side] + 1 : 0;
  if (crowded[side] < DEFENCE.cycles) return;
  crowded[side] = 0;
  const last = defenders.reduce((a, b) => (b.watch.inGoalAreaSince! > a.watch.inGoalAreaSince! ? b : a));
  penalize(world, pitch, last, "illegal-defence");
}

/** Clears the places that `side`'s restart forbids. */
export function penalizeMisplaced(world: World, pitch: Pitch, phase: Phase, side: Side): void {
  const { robots, ball } = world;
  const isOurs = (robot: Robot): boolean => robot.identity.side === side;
  const isAcross = ({ root, identity }: Robot): boolean => root[0]! * ownHalf(identity.side) < 0;
  const fromCentre = (robot: Robot): number => distanceTo(robot, 0, 0);
  let offenders: Robot[] = [];
  if (phase === "kickOff") {
    const inCircle = robots.filter((robot) => fromCentre(robot) < pitch.ringRadius);
    // Of those in the opponent's part of the circle, the nearest to its centre may stay.
    const [taker] = inCircle.filter((robot) => isOurs(robot) && isAcross(robot)).sort((a, b) => fromCentre(a) - fromCentre(b)); // prettier-ignore
    offenders = robots.filter((robot) =>
      isAcross(robot) ? robot !== taker : !isOurs(robot) && inCircle.includes(robot),
    );
  } else if (phase === "goalKick") {
    offenders = robots.filter((robot) => !isOurs(robot) && isInArea(robot, "goal", side, pitch));
  } else if (ENDED_BY_TOUCH.includes(phase)) {
    offenders = robots.filter(
      (robot) => !isOurs(robot) && distanceTo(robot, ball.root[0]!, ball.root[1]!) < pitch.ringRadius,
    );
  }
  for (const robot of offenders) penalize(world, pitch, robot, "misplaced");
}
