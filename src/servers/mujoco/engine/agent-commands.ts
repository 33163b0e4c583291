import { RADIANS_PER_DEGREE } from "../../../core/geometry/angles.js";
import { splitPlayMode } from "../../../core/soccer/play-mode.js";
import type { SArray } from "../../../core/wire/s-array.js";
import { ownHalf } from "../../../world/rules.js";
import { FARTHEST } from "../../../simulation/vision/schemas.js";
import { T1 } from "./t1.js";
import { type Answer, dropRobot, MOTOR_VALUES, type Robot, type World } from "./world.js";

const MOTORS = new Map<string, number>(T1.links.map(({ effector }, index) => [effector, index]));
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;

/** False for junk, which reads as NaN. */
export const isUsable = (value: number): boolean => Math.abs(value) <= FARTHEST;

/** Reads a player's frame. A command that is unknown or has a bad number is skipped; on the server it spoils the match. */
export function readAnswer(frame: SArray): Answer {
  const { index } = frame;
  const motors: number[] = [];
  const answer: Answer = { motors };
  for (let command = frame.firstList(); command; command = frame.listAfter(command)) {
    const { tag } = command;
    const motor = MOTORS.get(tag);
    if (motor !== undefined && command.hasValues(MOTOR_VALUES)) {
      const first = motors.push(motor) - 1;
      for (let k = 1; k <= MOTOR_VALUES; k++) {
        // The angle and the speed come first.
        const value = index.number(index.later(command.token, k)) * (k <= 2 ? RADIANS_PER_DEGREE : 1);
        motors.push(value);
        if (isUsable(value)) continue;
        motors.length = first;
        break;
      }
    } else if (tag === "beam" && command.hasValues(3)) {
      const beam = [command.number(1), command.number(2), command.number(3) % 360] as const;
      if (beam.every(isUsable)) answer.beam = beam;
    } else if (tag === "SPK" && command.text(1) === "say") {
      const [volume, text] = [Math.min(1, command.number(2) / 100), command.text(3)];
      if (Number.isNaN(volume) || text.length % 4 !== 0 || !BASE64.test(text)) continue;
      const bytes = Buffer.from(text, "base64");
      answer.speech = { volume, base64: bytes.toString("base64"), size: bytes.length };
    }
  }
  return answer;
}

/** Carries out the answers that are due, and gives what the robot says. */
export function obeyAnswers(robot: Robot, { game, latest }: World): Answer["speech"] {
  let said: Answer["speech"];
  while (robot.answers[0] && robot.answers[0].due <= latest.cycle) {
    const { motors, beam, speech } = robot.answers.shift()!.answer;
    for (let at = 0; at < motors.length;) {
      const first = motors[at++]! * MOTOR_VALUES;
      for (let k = 0; k < MOTOR_VALUES; k++) robot.motors[first + k] = motors[at++]!;
    }
    if (beam && ["beforeKickOff", "goal"].includes(splitPlayMode(game.playMode).phase)) {
      const { side } = robot.identity;
      dropRobot(robot, ownHalf(side) * Math.abs(beam[0]), beam[1], beam[2] + (side === "left" ? 0 : 180));
    }
    said = speech ?? said;
  }
  return said && said.volume > 0 ? said : undefined;
}
