import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import type { WalkVelocity } from "../../motion/walker.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";
import { within } from "../random.js";
import { isTrulyUp, repeat, trueBall } from "./truth.js";

/** From how many metres before the goal and at how many m/s the ball comes, by the keeper's kind of motor. */
const SHOTS = { speed: { metres: 4, speed: 8 }, servo: { metres: 9, speed: 10 } };
/** The keeper stands so many standing heights before the goal line. */
const OFF_LINE = 0.75;
/** Shots start within so many degrees of the goal's axis. */
const WIDEST_ANGLE = 15;
const SECONDS = { ready: 0.8, walking: 0.7, shot: 4, gettingUp: 12 };
const AIMING_ROUNDS = 6;

/** What came of one shot. */
export interface SaveOutcome {
  readonly isSaved: boolean;
  /** The nearest that the ball came to the keeper's head, hands, feet or torso, in metres. */
  readonly gap: number;
  /** Goes on until the keeper stands again, and tells whether it does. */
  getsUp(): Promise<boolean>;
}

/** A player who may use its hands: the MuJoCo server allows that to number 1 alone. The caller closes a new one. */
export async function keeperOf({ agent, arena }: { agent: Agent; arena: Arena }): Promise<Agent> {
  if (arena.server !== "mujoco" || agent.unum === 1) return agent;
  await agent.reset({ at: [0, 5] });
  return arena.join({ teamName: agent.teamName, unum: 1, robotType: agent.robot.type });
}

/** One shot along the ground. `place` runs from -1 to 1 between the posts. With `walking` it finds the keeper under way. */
export async function trySave(
  { agent, arena }: { agent: Agent; arena: Arena },
  options: MotionOptions,
  random: () => number,
  place: number,
  walking?: WalkVelocity,
): Promise<SaveOutcome> {
  const { robot, world } = agent;
  const { metres, speed } = SHOTS[robot.motor.kind];
  const { length, goalWidth } = world.field.dimensions;
  const goal = Vector3D.cartesian<"team">(-length / 2, 0, 0);
  const from = goal.plus(Vector3D.spherical(metres, within(random, WIDEST_ANGLE), 0));
  const at = [goal.x + OFF_LINE * robot.standingHeight, 0] as const;
  await agent.reset({ at, heading: 0, ball: [from.x, from.y], playMode: "PlayOn" });
  const motion = new Motion(agent, options);
  const keep = (): boolean => {
    agent.lookAt(world.ball?.position ?? from);
    return motion.save() === "done";
  };
  await repeat(agent, SECONDS.ready + 3 * CYCLE_SECONDS * random(), () => void keep());
  if (walking) await repeat(agent, SECONDS.walking + within(random, 0.1), () => void motion.walk(walking));

  const { z: radius } = arena.truth.ball.position;
  const way = goal.plus(Vector3D.cartesian(0, place * (goalWidth / 2 - 2 * radius), 0)).minus(from);
  const { x, y } = velocityAlong(way, speed, world.ball);
  await arena.reset({ ball: { at: [from.x, from.y], velocity: [x, y, 0] } });
  let gap = Infinity;
  let isIn = false;
  await repeat(agent, SECONDS.shot, () => {
    keep();
    const { ball, players } = arena.truth;
    const { torso, bodyParts } = players.find(({ unum }) => unum === agent.unum)!;
    gap = Math.min(gap, ...[torso.position, ...Object.values(bodyParts)].map((part) => part.distanceTo(ball.position)));
    const isBehind = ball.position.x < goal.x - radius / 2;
    isIn = isBehind && Math.abs(trueBall(arena).y) < goalWidth / 2;
    return isBehind || (gap < 1 && ball.velocity.x > -0.02 && ball.position.x > at[0] + robot.standingHeight);
  });
  const getsUp = async (): Promise<boolean> =>
    (await repeat(agent, SECONDS.gettingUp, keep)) < Infinity && isTrulyUp(agent);
  return { isSaved: !isIn, gap, getsUp };
}

/** The MuJoCo server's grass bends a shot by half a metre. One that went wide for that would count as saved. */
function velocityAlong(way: Vector3D<"team">, speed: number, ball: BallEstimate | undefined): Vector3D<"team"> {
  let [velocity, seconds] = [way.times(speed / way.r), way.r / speed];
  for (let round = 0; ball && round < AIMING_ROUNDS; round++) {
    const rolled = ball.rollFrom(velocity.x, velocity.y, seconds);
    velocity = Vector3D.spherical(speed, velocity.phi + turnBetween(rolled.phi, way.phi), 0);
    seconds *= way.r / rolled.r;
  }
  return velocity;
}
