import { z } from "zod";
import { BOOSTER_MODELS } from "../robots.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { normalizeAngle } from "../../../core/geometry/angles.js";
import { numbers, type TrainerCommands, who } from "../../../monitor/trainer/trainer-commands.js";

// Large values, and bodies deep in the ground, make MuJoCo unstable. It then restarts its clock and every robot.
const along = z.number().min(-100).max(100);
const height = z.number().min(0).max(20);
const speed = z.number().min(-50).max(50);

/** Metres: beside every pitch, at an x where no ball lies by chance. */
const OUTSIDE = { x: -0.789, y: 60 };

function lacks(call: string, advice: string): never {
  throw new PitchsightError("INVALID_COMMAND", `The MuJoCo server has no command for ${call}. ${advice}`);
}

/** The trainer commands of rcsssmj 0.2.1. */
export const TRAINER_COMMANDS: TrainerCommands = {
  limits: {
    position: z.tuple([along, along, height]),
    velocity: z.tuple([speed, speed, speed]),
    unum: z.int().min(0).max(99),
  },
  movesAreShifts: false,
  ballRadius: 0.11,
  standingHeight: (type) => BOOSTER_MODELS[type === "K1" ? type : "T1"].standingHeight,
  placePlayer: (robot, position, heading) =>
    `(agent ${who(robot)} ${numbers("move", [...position, normalizeAngle(heading)])})`,
  // The server's own `pos` would turn the robot to face +x.
  shiftPlayer: (robot, position, orientation) =>
    orientation
      ? `(agent ${who(robot)} ${numbers("move3d", [...position, ...orientation])})`
      : lacks("keeping the orientation of a robot that the monitor does not show", "Give movePlayer() a heading."),
  moveBall: (position, velocity) =>
    velocity
      ? `(ball ${numbers("pos", position)} ${numbers("vel", velocity)})`
      : lacks('moveBall() with "keep"', "Give it a velocity."),
  setBallVelocity: () => lacks("setBallVelocity()", "Use moveBall(position, velocity)."),
  setPlayMode: () => lacks("setPlayMode()", "Use dropBall() for PlayOn, or kickOff(side)."),
  startEpisode: (mode) =>
    ({ PlayOn: "(dropBall)", KickOff_Left: "(kickOff Left)", KickOff_Right: "(kickOff Right)" })[mode] ??
    lacks(`the play mode ${mode}`, 'Use "PlayOn", "KickOff_Left" or "KickOff_Right", or leave it as it is.'),
  undoes: () => false,
  // No command does it, but the referee forgets when an untouched ball leaves the pitch, which it then puts on the line.
  // Outside, it also stops counting how long a robot has lain.
  clearReferee: (robots) => ({
    command: [
      `(dropBall)(ball ${numbers("pos", [OUTSIDE.x, OUTSIDE.y, 1])})`,
      ...robots.map((robot, k) => `(agent ${who(robot)} ${numbers("move", [2 * k + 2, OUTSIDE.y, 1, 0])})`),
    ].join(""),
    isDone: (ball) => ball !== undefined && Math.abs(ball.x - OUTSIDE.x) < 0.01 && ball.y > 1 && ball.y < OUTSIDE.y - 1,
  }),
  setTime: () => lacks("setTime()", "Start the server with --time SECONDS."),
  setScore: () => lacks("setScore()", "Use moveBall() to shoot a goal, or restart the server for 0:0."),
  setBattery: () => lacks("setBattery()", "Its robots have no battery, so leave the call out."),
  selectPlayer: () => lacks("selectPlayer()", "Name the robot in movePlayer()."),
  repositionPlayer: () => lacks("repositionPlayer()", "Use movePlayer() with a position beside the pitch."),
  killPlayer: () => lacks("killPlayer()", "Close the robot's agent, or use movePlayer() to put it beside the pitch."),
  requestFullState: () => lacks("requestFullState()", "It sends a full frame every 5 s: use waitFor((s) => s.isFull)."),
  killServer: () => lacks("killServer()", "End its process, or call close() on what startMujocoServer() gave."),
};
