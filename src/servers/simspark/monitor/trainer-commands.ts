import { z } from "zod";
import { normalizeAngle } from "../../../core/geometry/angles.js";
import { naoModel } from "../nao.js";
import { BALL } from "../ball.js";
import { unumSchema } from "../../../core/soccer/side.js";
import { numbers, type TrainerCommands, who } from "../../../monitor/trainer/trainer-commands.js";

/** Asks the server to send all monitors a full frame. */
export const REQUEST_FULL_STATE = "(reqfullstate)";

/** The referee judges a robot by its outline, which reaches this many metres from its torso. */
const CLEAR_OF_HALFWAY = 0.2;

/** The server drops a ball from here on the touch line. */
const OUTSIDE = [0, 100, BALL.radius];

const bounded = z.number().min(-1e6).max(1e6);
const triple = z.tuple([bounded, bounded, bounded]);

/** SimSpark's trainer commands. */
export const TRAINER_COMMANDS: TrainerCommands = {
  limits: { position: triple, velocity: triple, unum: unumSchema },
  movesAreShifts: true,
  ballRadius: BALL.radius,
  standingHeight: (type) => naoModel(typeof type === "number" ? type : 0).standingHeight,
  // The server's angle 0 faces +y.
  placePlayer: (robot, position, heading) =>
    `(agent ${who(robot)} ${numbers("move", [...position, normalizeAngle(heading - 90)])})`,
  shiftPlayer: (robot, position) => `(agent ${who(robot)} ${numbers("pos", position)})`,
  setBattery: (robot, level) => `(agent ${who(robot)} ${numbers("battery", [level])})`,
  moveBall: (position, velocity) =>
    `(ball ${numbers("pos", position)}${velocity ? ` ${numbers("vel", velocity)}` : ""})`,
  setBallVelocity: (velocity) => `(ball ${numbers("vel", velocity)})`,
  setPlayMode: (mode) => `(playMode ${mode})`,
  startEpisode: (mode) => `(playMode ${mode})`,
  undoes: (mode, { players, ball }) =>
    mode === "BeforeKickOff" &&
    (players.some(({ player, at: [x] }) => (player.side === "left" ? x : -x) > -CLEAR_OF_HALFWAY) ||
      [...(ball?.at.slice(0, 2) ?? []), ...(ball?.velocity ?? [])].some((value) => value !== 0)),
  // A drop ball does it at once. It clears the players from around the ball, so it is dropped at the edge.
  clearReferee: () => ({ command: `(ball ${numbers("pos", OUTSIDE)})(dropBall)`, isDone: () => true }),
  setTime: (time) => numbers("time", [time]),
  setScore: (left, right) => `(score (left ${left}) (right ${right}))`,
  selectPlayer: (robot) => (robot === "next" ? "(select)" : `(select ${robot === "none" ? "(unum -1)" : who(robot)})`),
  repositionPlayer: (robot) => (robot === "selected" ? "(repos)" : `(repos ${who(robot)})`),
  killPlayer: (robot) => (robot === "selected" ? "(kill)" : `(kill ${who(robot)})`),
  requestFullState: () => REQUEST_FULL_STATE,
  killServer: () => "(killsim)",
};

/** The game time that a command sets, if it does. */
export function timeSetBy(command: string): number | undefined {
  const time = /^\(time (.+)\)$/.exec(command)?.[1];
  return time === undefined ? undefined : Number(time);
}
