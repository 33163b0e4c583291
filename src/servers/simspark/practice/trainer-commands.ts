import { Vector3D } from "../../../core/geometry/vector.js";
import { PLAY_MODES } from "../../../core/soccer/play-mode.js";
import type { SArray } from "../../../core/wire/s-array.js";
import { WIRE_SIDES } from "../../../monitor/trainer/trainer-commands.js";
import { numberAt, vectorOf } from "./arguments.js";
import type { Robot } from "./robot.js";
import { restingBall, type Simulation } from "./simulation.js";

/** Where `repos` puts robots, in metres: beyond the touch line, in a row by number, and up. */
const SIDELINE = { margin: 0.5, spacing: 0.6, numberAtHalfway: 7, height: 1 };

const NO_SPIN = { rolling: 0, spinX: 0, spinY: 0, spinZ: 0 };

type Handler = (command: SArray, simulation: Simulation) => void;

const HANDLERS = new Map<string, Handler>(
  Object.entries({
    agent(command, simulation) {
      const body = named(command, simulation)?.body;
      const position = vectorOf(command.find("pos"));
      if (position) body?.moveTo(position);
      const move = command.find("move");
      // The trainer's angle 0 faces +y.
      if (move && move.length >= 4) body?.moveTo(vectorOf(move)!, numberAt(move, 4) + 90);
    },
    ball(command, { ball }) {
      const position = vectorOf(command.find("pos"));
      if (position) [ball.x, ball.y, ball.z] = position.toArray();
      const velocity = vectorOf(command.find("vel"));
      if (velocity) Object.assign(ball, { u: velocity.x, v: velocity.y, w: velocity.z }, NO_SPIN);
    },
    playMode(command, { game }) {
      game.playMode = PLAY_MODES.find((mode) => mode === command.text(1)) ?? game.playMode;
    },
    kickOff(command, simulation) {
      simulation.game.playMode = command.text(1) === WIRE_SIDES.right ? "KickOff_Right" : "KickOff_Left";
      simulation.ball = restingBall(0, 0);
    },
    dropBall(_, simulation) {
      simulation.game.playMode = "PlayOn";
      simulation.ball = restingBall(simulation.ball.x, simulation.ball.y);
    },
    time(command, { game }) {
      if (command.number(1) >= 0) game.time = numberAt(command, 1);
    },
    score(command, { game }) {
      const [left, right] = [command.find("left"), command.find("right")];
      if (!left || !right || !(left.number(1) >= 0 && right.number(1) >= 0)) return;
      Object.assign(game.score, { left: Math.trunc(numberAt(left, 1)), right: Math.trunc(numberAt(right, 1)) });
    },
    select(command, simulation) {
      const players = simulation.robots.filter(({ identity }) => identity);
      const next = players[(players.indexOf(simulation.selected!) + 1) % players.length];
      simulation.selected = command.length === 0 ? next : named(command, simulation);
    },
    repos(command, simulation) {
      const robot = namedOrSelected(command, simulation);
      if (!robot?.identity) return;
      const { side, unum } = robot.identity;
      const x = (SIDELINE.numberAtHalfway - unum) * SIDELINE.spacing;
      const y = -simulation.field.dimensions.width / 2 - SIDELINE.margin;
      robot.body.moveTo(Vector3D.cartesian(side === "left" ? -x : x, y, SIDELINE.height));
    },
    kill(command, simulation) {
      const robot = namedOrSelected(command, simulation);
      if (robot) simulation.removeRobot(robot);
    },
    reqfullstate(_, simulation) {
      simulation.revision++;
    },
  } satisfies Record<string, Handler>),
);

/** Carries out one trainer command. An unknown or incomplete one is skipped. */
export function obeyTrainer(command: SArray, simulation: Simulation): void {
  HANDLERS.get(command.tag)?.(command, simulation);
}

function named(command: SArray, { robots }: Simulation): Robot | undefined {
  const [unum, side] = [command.find("unum")?.number(1), command.find("team")?.text(1)];
  return robots.find(({ identity }) => identity && identity.unum === unum && WIRE_SIDES[identity.side] === side);
}

function namedOrSelected(command: SArray, simulation: Simulation): Robot | undefined {
  return command.length === 0 ? simulation.selected : named(command, simulation);
}
