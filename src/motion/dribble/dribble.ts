import { clamp, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { Detour } from "../detour.js";
import { Aim } from "../kick/aim.js";
import { ballIn, type Mark, RunUp } from "../kick/run-up.js";
import { distanceBetween } from "../math.js";
import type { MotionAgent, MotionStatus, Skill } from "../skill.js";
import type { Walker } from "../walker.js";

/** In standing heights: a ball that stops this near the target has arrived. */
const ARRIVED = 0.75;
/** The walk's speed at a touch, in m/s: the most, the least, and per root of the metres to the target. */
const TOUCH = { most: 0.7, least: 0.15, perRoot: 0.27 };
/** How far off the line the robot may meet the ball, in sole widths and degrees, and how much more in a hurry. */
const TOLERANCE = { widths: 0.45, degrees: 15, hurried: 2 };
/** Degrees by which the ball may go wide, to be taken before an opponent or led past one. */
const LEEWAY = 50;
/** The room that the ball is given around an opponent, in standing heights, and the oldest sighting in seconds. */
const OPPONENT = { room: 0.8, oldest: 2 };
/** In sole widths: the robot changes feet when it is this far on the other side of the ball's line. */
const OTHER_FOOT = 0.3;

/** Walks through the ball, again and again, so that the toes of one foot drive it toward a point. */
export class Dribble implements Skill<Vector3D<"team">> {
  readonly #runUp: RunUp;
  readonly #aim: Aim;
  readonly #detour = new Detour();
  /** 1 while the left foot plays the ball, and -1 for the right. */
  #side = 1;
  /** The last estimate of the time to the next touch. */
  #seconds = 0;

  constructor(
    private readonly agent: MotionAgent,
    private readonly walker: Walker,
  ) {
    this.#runUp = new RunUp(agent, walker);
    this.#aim = new Aim(agent);
  }

  start(): void {
    this.#seconds = 0;
    this.#aim.reset();
  }

  step(target: Vector3D<"team">): MotionStatus {
    const { robot, world } = this.agent;
    if (!world.self || !world.ball) {
      this.walker.stand();
      return "failed";
    }
    const arrived = ARRIVED * robot.standingHeight;
    if (
      distanceBetween(world.ball.position, target) < arrived &&
      distanceBetween(world.ball.stopPosition, target) < arrived
    ) {
      return this.walker.stand();
    }
    const mark = this.#markFor(ballIn(world.ball, this.#seconds), target);
    this.#seconds = this.#runUp.seconds(mark);
    return this.#runUp.step(mark);
  }

  #markFor(ball: Vector3D<"team">, target: Vector3D<"team">): Mark {
    const { robot, world } = this.agent;
    const { sole } = robot;
    const turn = clamp(this.#pastOpponents(ball, target), -LEEWAY, LEEWAY);
    const beacon = turn === 0 ? target : ball.plus(Vector3D.spherical(1, target.minus(ball).phi + turn, 0));
    const heading = this.#aim.update(ball, beacon, LEEWAY - Math.abs(turn), this.#seconds);
    const { isHurried } = this.#aim;
    const offset = this.#runUp.footing.position.minus(ball);
    const toLeft = offset.dot(Vector3D.spherical(1, heading + 90, 0));
    if (Math.abs(toLeft) > OTHER_FOOT * sole.width) this.#side = -Math.sign(toLeft);
    const scale = isHurried ? TOLERANCE.hurried : 1;
    const gentle = TOUCH.perRoot * Math.sqrt(distanceBetween(ball, target));
    return {
      ball,
      heading,
      ahead: world.ball!.radius + 0.75 * sole.length,
      left: (this.#side * (this.walker.footwork?.stanceWidth || 2 * sole.width)) / 2,
      speed: isHurried ? TOUCH.most : clamp(gentle, TOUCH.least, TOUCH.most),
      tolerance: { metres: scale * TOLERANCE.widths * sole.width, degrees: scale * TOLERANCE.degrees },
    };
  }

  /** The degrees to the left of the target in which the ball gets past the opponents. */
  #pastOpponents(ball: Vector3D<"team">, target: Vector3D<"team">): number {
    const { robot, world } = this.agent;
    const radius = OPPONENT.room * robot.standingHeight;
    const way = target.minus(ball);
    const ahead = world.players.filter(
      ({ teammate, age, position }) =>
        !teammate && age <= OPPONENT.oldest && Math.abs(turnBetween(way.phi, position.minus(ball).phi)) < 90,
    );
    return this.#detour.angle(
      ball,
      target,
      ahead.map(({ position: { x, y } }) => ({ x, y, radius })),
    );
  }
}
