import { DEGREES_PER_RADIAN } from "../../../core/geometry/angles.js";
import { Pose } from "../../../core/geometry/pose.js";
import { allowsBeam, BEAM, intoOwnHalf } from "../beam.js";
import { type RobotType } from "../../../core/soccer/robot.js";
import { naoTypeSchema } from "../nao.js";
import { toGlobalFrame } from "../../../core/soccer/side.js";
import type { SArray } from "../../../core/wire/s-array.js";
import { numberAt } from "./arguments.js";
import type { Robot } from "./robot.js";
import type { Simulation } from "./simulation.js";

const SPEECH = /^[!-~]{1,20}$/;
const LONGEST_TEAM_NAME = 64;

/** The robot type that a `(scene ...)` asks for. `undefined` for any other command or robot. */
export function robotTypeOf(command: SArray): RobotType | undefined {
  if (command.tag !== "scene") return undefined;
  if (command.text(1) === "rsg/agent/nao/nao.rsg") return 0;
  const isHetero = command.text(1) === "rsg/agent/nao/nao_hetero.rsg";
  return isHetero ? naoTypeSchema.safeParse(command.number(2)).data : undefined;
}

/** Carries out one of an agent's commands. An unknown or incomplete one is skipped. */
export function obeyAgent(command: SArray, robot: Robot, simulation: Simulation): void {
  const { tag } = command;
  if (tag === "init") {
    const team = command.find("teamname")?.text(1);
    const unum = command.find("unum");
    if (team && team.length <= LONGEST_TEAM_NAME) simulation.init(robot, team, unum ? numberAt(unum, 1) : 0);
  } else if (tag === "beam") {
    if (command.length >= 3 && allowsBeam(simulation.game.playMode)) beam(command, robot, simulation);
  } else if (tag === "say") {
    if (SPEECH.test(command.text(1))) robot.speech ??= command.text(1);
  } else if (command.length > 0) {
    const link = robot.body.model.links.find(({ effector }) => effector === tag);
    if (link) robot.body.setSpeed(link, numberAt(command, 1) * DEGREES_PER_RADIAN);
  }
}

function beam(command: SArray, { identity, random, body }: Robot, { field }: Simulation): void {
  if (!identity) return;
  const noisy = (position: number, noise: number): number => numberAt(command, position) + (random?.within(noise) ?? 0);
  const [x, y] = intoOwnHalf(noisy(1, BEAM.positionNoise), noisy(2, BEAM.positionNoise), field);
  const wanted = Pose.fromHeading<"team">([x, y, BEAM.height], noisy(3, BEAM.headingNoise));
  const { position, heading } = toGlobalFrame(wanted, identity.side);
  body.moveTo(position, heading);
}
