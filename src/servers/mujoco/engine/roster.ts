import type { Application as Checked } from "../../handshake.js";
import { PENALTY_PLACE } from "../world/rules.js";
import { teamNameSchema } from "../../../agent/commands/commands.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";
import { SArray } from "../../../core/wire/s-array.js";
import { ownHalf } from "../../../world/rules.js";
import type { Pitch } from "./areas.js";
import { newRobot, type Robot, type World } from "./world.js";

const TEAM_SIZE = 7;
/** A number is taken without its sign, and modulo this. */
const NUMBERS = 100;

/** What a player asks for. On the wire, the robot type is any word. */
export type Application = Omit<Checked, "robotType"> & { readonly robotType: string | number };

/** Reads a connection's first frame, `(init MODEL TEAM NUMBER)`. `undefined` if it is anything else. */
export function readInit(frame: string | Uint8Array): Application | undefined {
  const init = SArray.from(frame).firstList();
  if (init?.tag !== "init" || !init.hasValues(3)) return undefined;
  // On the wire, 0 is a number like any other.
  return { robotType: init.text(1), teamName: init.text(2), unum: init.number(3) === 0 ? NUMBERS : init.number(3) };
}

/** Puts a robot beside the pitch, or throws `INIT_REFUSED` with the reason. A team keeps its side for good. */
export function admit(world: World, pitch: Pitch, { robotType, teamName: team, unum: wanted }: Application): Robot {
  function refuse(reason: string): never {
    throw new PitchsightError("INIT_REFUSED", printable(`Refused ${team.slice(0, 64)} ${wanted}: ${reason}`));
  }
  if (robotType !== "T1") refuse('the embedded engine has only the T1. For a K1, use engine "installed".');
  if (!teamNameSchema.safeParse(team).success || !Number.isInteger(wanted)) refuse("that is no team name and number.");
  const { game, robots } = world;
  const { left = team, right = team } = game.teamNames;
  if (team !== left && team !== right) refuse(`the sides belong to ${left} and ${right}.`);
  const side = team === left ? "left" : "right";
  const mates = robots.filter(({ identity }) => identity.side === side);
  const isTaken = (number: number): boolean => mates.some(({ identity }) => identity.unum === number);
  let unum = Math.abs(wanted) % NUMBERS;
  if (wanted === 0) for (unum = 1; isTaken(unum);) unum++;
  if (isTaken(unum)) refuse("the number is taken.");
  if (mates.length >= TEAM_SIZE) refuse(`the team has its ${TEAM_SIZE} players.`);

  const identity = Object.freeze({ team, side, unum, robotType } as const);
  const robot = newRobot(identity, ownHalf(side) * (2 * unum + 1), pitch.width / 2 + PENALTY_PLACE.outside, -90);
  world.game = { ...game, teamNames: { ...game.teamNames, [side]: team } };
  world.robots = [...robots, robot].sort((a, b) => ownHalf(a.identity.side) - ownHalf(b.identity.side));
  return robot;
}
