import { clamp, turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { GoalNets } from "../goal-nets.js";
import { length } from "../math.js";
import type { MotionAgent } from "../skill.js";

/** Degrees. */
export const DEFAULT_LEEWAY = 30;
/** Metres. With the ball on the target any direction is as good, and a computed one would swing about. */
const ON_TARGET = 0.05;
/** An opponent is taken to walk at so many m/s, and to play the ball from so many standing heights. */
const OPPONENT = { speed: 0.9, reach: 0.6 };
/** Seconds: the lead over an opponent below which the robot hurries, and the oldest sighting that counts. */
const LEAD = 0.7;
const OLDEST_PLAYER = 2;
/** In standing heights: nearer to the ball than this, its bearing changes with every step. */
const NEAR = 1.2;
/** In standing heights: the places behind the ball that the robot passes, and the room that it needs there. */
const STANCE = { behind: [0.5, 0.85], room: 0.55 };
/** The degrees by which the aim may be turned to find that room. */
const TURNS = Array.from({ length: 24 }, (_, k) => 15 * k - 165);

/** Picks the direction in which to play the ball: at the target, or as near to it as an opponent leaves time for. */
export class Aim {
  /** Whether an opponent is about to arrive. It lasts until {@link reset}, or until the ball is far away. */
  isHurried = false;
  #wanted: number | undefined;
  /** The direction in which the robot comes at the ball. */
  #arrival: number | undefined;
  /** The last of the {@link TURNS}. */
  #turn = 0;

  constructor(private readonly agent: MotionAgent) {}

  reset(): void {
    this.isHurried = false;
    this.#wanted = this.#arrival = undefined;
  }

  /** Degrees in the team frame, for a robot that has a pose and gets to the ball in `seconds`. */
  update(ball: Vector3D<"team">, target: Vector3D<"team">, leeway: number, seconds: number): number {
    const { robot, world } = this.agent;
    const { torso } = world.self!;
    const [way, toBall] = [target.minus(ball), ball.minus(torso.position)];
    const wanted = (this.#wanted = length(way.x, way.y) < ON_TARGET ? (this.#wanted ?? torso.heading) : way.phi);
    const isNear = length(toBall.x, toBall.y) < NEAR * robot.standingHeight;
    const isContested = this.#opponentSeconds(ball) < seconds + LEAD;
    if (!isNear || !this.isHurried) this.#arrival = isNear ? torso.heading : toBall.phi;
    this.isHurried = isContested || (isNear && this.isHurried);
    const haste = this.isHurried ? clamp(turnBetween(wanted, this.#arrival!), -leeway, leeway) : 0;
    return this.#clearOfNets(ball, wanted + haste);
  }

  /** The direction nearest to `aim` that leaves the robot room behind the ball. It keeps to the last one if it can. */
  #clearOfNets(ball: Vector3D<"team">, aim: number): number {
    const { standingHeight } = this.agent.robot;
    const nets = GoalNets.around(this.agent);
    if (!nets.isWithin(ball, (STANCE.behind.at(-1)! + STANCE.room) * standingHeight)) return aim;
    const hasRoom = (turn: number): boolean =>
      STANCE.behind.every((heights) => {
        const place = ball.minus(Vector3D.spherical(heights * standingHeight, aim + turn, 0));
        return !nets.isWithin(place, STANCE.room * standingHeight);
      });
    const cost = (turn: number): number => Math.abs(turn) + Math.abs(turn - this.#turn) / 2;
    this.#turn = TURNS.filter(hasRoom).sort((a, b) => cost(a) - cost(b))[0] ?? 0;
    return aim + this.#turn;
  }

  #opponentSeconds(ball: Vector3D<"team">): number {
    const { robot, world } = this.agent;
    let nearest = Infinity;
    for (const { teammate, fallen, age, position } of world.players) {
      if (teammate || fallen || age > OLDEST_PLAYER) continue;
      nearest = Math.min(nearest, length(position.x - ball.x, position.y - ball.y));
    }
    return (nearest - OPPONENT.reach * robot.standingHeight) / OPPONENT.speed;
  }
}
