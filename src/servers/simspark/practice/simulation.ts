import { type BallState, gatherSpin } from "../../../core/soccer/ball-motion.js";
import { SimSparkBall } from "../ball-physics.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { Field } from "../../field.js";
import { naoModel } from "../nao.js";
import { BALL } from "../ball.js";
import type { RobotType } from "../../../core/soccer/robot.js";
import { type Side, TEAM_SIZE } from "../../../core/soccer/side.js";
import { ballAt, trueBall } from "../../../simulation/physics/ball.js";
import { simsparkPercept } from "../simulation/percept-text.js";
import { type ArenaTruth, truePlayer } from "../../../simulation/truth.js";
import { type NoiseOption, randomOf } from "../../../simulation/vision/schemas.js";
import { Game, tick } from "./game.js";
import type { Listener, Speech } from "./hearing.js";
import { Robot } from "./robot.js";
import { Roster } from "./roster.js";

/** A ball that lies still on the ground. */
export const restingBall = (x: number, y: number): BallState =>
  ballAt(Vector3D.cartesian(x, y, BALL.restingHeight), BALL.radius);

/** Accepted robots line up inside their goal line: metres from the corner, between two, and up. */
const LINE_UP = { margin: 0.8, spacing: 1.2, height: 0.4 };

/** The practice server's world. It does no I/O and reads no clock. */
export class Simulation {
  readonly game = new Game();
  readonly roster = new Roster();
  /** In the order in which they were built. */
  readonly robots: Robot[] = [];
  ball = restingBall(0, 0);
  /** The robot that the trainer has marked. */
  selected: Robot | undefined;
  /** The world after the last step. */
  truth: ArenaTruth = {
    time: 0,
    playMode: this.game.playMode,
    score: { ...this.game.score },
    ball: trueBall(this.ball),
    players: [],
  };
  /** Changes whenever monitors need a full frame. */
  revision = 0;

  readonly #linedUp: Record<Side, number> = { left: 0, right: 0 };
  readonly #ballPhysics: SimSparkBall;
  #built = 0;
  #clock = 0;

  constructor(
    readonly field: Field,
    private readonly noise: NoiseOption,
    private readonly visionPeriod: number,
  ) {
    this.#ballPhysics = new SimSparkBall(field);
  }

  /** Builds a robot that is not yet in a team. */
  addRobot(type: RobotType): Robot {
    const robot = new Robot(naoModel(type), this.field, randomOf(this.noise, this.#built++));
    this.robots.push(robot);
    this.revision++;
    return robot;
  }

  /** Takes a robot into a team, if the rules allow it. A refusal is silent. */
  init(robot: Robot, team: string, unum: number): void {
    if (robot.identity) return;
    robot.identity = this.roster.admit(team, unum, robot.body.model.type);
    if (!robot.identity) return;
    const { side } = robot.identity;
    const { length, width } = this.field.dimensions;
    const x = length / 2 - LINE_UP.margin;
    const y = width / 2 - LINE_UP.margin - LINE_UP.spacing * (this.#linedUp[side]++ % TEAM_SIZE);
    robot.body.moveTo(Vector3D.cartesian(side === "left" ? -x : x, y, LINE_UP.height), side === "left" ? 0 : 180);
    robot.owesNotice = true;
    this.revision++;
  }

  /** Takes a robot out of the world, if it is still there. */
  removeRobot(robot: Robot): void {
    const index = this.robots.indexOf(robot);
    if (index < 0) return;
    this.robots.splice(index, 1);
    if (robot.identity) this.roster.release(robot.identity);
    if (this.selected === robot) this.selected = undefined;
    this.revision++;
  }

  /** Moves on by one cycle and builds every robot's next percept. */
  step(): void {
    const { game, robots } = this;
    const spokenAt = game.time;
    game.step();
    this.#ballPhysics.step(this.ball);
    gatherSpin(this.ball);
    const readings = robots.map(({ body }) => body.step());
    const time = (this.#clock = tick(this.#clock));
    const players = robots.flatMap(({ identity, body }) => (identity ? [truePlayer(identity, body.poses)] : []));
    const ball = trueBall(this.ball);
    const [{ playMode }, score] = [game, { ...game.score }];
    this.truth = { time: Math.round(time * 100) / 100, playMode, score, ball, players };

    const listeners = robots.map(
      ({ identity, body }): Listener | undefined => identity && { ...identity, position: body.poses.torso.position },
    );
    const speeches = robots.flatMap(({ speech }, k): Speech[] =>
      speech && listeners[k] ? [{ speaker: listeners[k], message: speech }] : [],
    );
    robots.forEach((robot, k) => {
      const { body, camera } = robot;
      const hasVision = robot.perceptCount++ % this.visionPeriod === 0;
      robot.percept = simsparkPercept({
        time,
        game,
        notice: robot.owesNotice ? robot.identity : undefined,
        heard: listeners[k] ? robot.hearing.listen(listeners[k], speeches, spokenAt) : [],
        model: body.model,
        joints: body.joints,
        readings: readings[k]!,
        see: hasVision ? camera.report(camera.look({ head: body.poses.head, ball: ball.position, players })) : "",
      });
      robot.owesNotice = false;
      robot.speech = undefined;
    });
  }
}
