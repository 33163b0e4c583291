import { type PointInput, toVector, Vector3D } from "../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { toTeamFrame } from "../../core/soccer/side.js";
import { robotModel } from "../../servers/options.js";
import { within } from "../random.js";
import { LEG_COSTS, LEG_JOINTS, Legs, stanceOf } from "./legs.js";
import type { LearningTask } from "./task.js";

const ACTION_DEGREES = 50;
const KICK_SECONDS = 2;
/** Where the ball lies, in standing heights from the torso. */
const BALL = { ahead: 0.55, scatter: 0.05, aside: 0.2 };
const TARGET = { metres: 10, degrees: 20 };
/** The neck's pitch that shows the feet, by kind of motor. */
const LOOKING_DOWN = { speed: { hj1: 0, hj2: -44 }, servo: { hj1: 0, hj2: 45 } };

/**
 * From a stand, kick a ball that lies before the feet toward a point, and stand again within 2 s. The network moves the
 * 12 leg joints. It sees 48 numbers: the body, its last action, the ball as the agent sees it, the aim and the time.
 *
 * @category Learning
 */
export function kickLearningTask(robotType: RobotType): LearningTask<PointInput<"team">> {
  const robot = robotModel(robotType);
  const head = LOOKING_DOWN[robot.motor.kind];
  const joints = { ...stanceOf(robot), ...head };
  const size = robot.standingHeight;
  return {
    robotType,
    seconds: 2 * KICK_SECONDS,
    control(agent) {
      const { world } = agent;
      const legs = new Legs(agent, ACTION_DEGREES);
      let firstCycle = 0;
      const progress = (): number => ((world.cycle - firstCycle) * CYCLE_SECONDS) / KICK_SECONDS;
      return {
        actionSize: LEG_JOINTS.length,
        freeLimbs: [],
        isInterruptible: false,
        start() {
          firstCycle = world.cycle;
          legs.start();
          agent.setJointTargets(head);
        },
        observe(target, lastAction) {
          // Each is 0 while it is unknown. A ball that has left stays at the edge of reach.
          const ball = world.relativeBall?.position;
          const aim = world.self?.torso.toLocal(target);
          const near = ball?.times(1 / Math.max(size, ball.r / 2)).toArray() ?? [0, 0, 0];
          const direction = aim && aim.r > 0 ? [aim.x / aim.r, aim.y / aim.r] : [0, 0];
          return legs.observe(lastAction).concat(near, direction, progress());
        },
        act: (action) => legs.act(action),
        status: () => (world.body.posture !== "upright" ? "failed" : progress() >= 1 ? "done" : "running"),
      };
    },
    start: (random) => ({
      joints,
      ball: [size * (BALL.ahead + within(random, BALL.scatter)), size * within(random, BALL.aside)],
    }),
    goal: (random) => Vector3D.spherical(TARGET.metres, within(random, TARGET.degrees), 0),
    rewards: {
      // The ball starts near the origin, so this is its speed toward the target.
      shot: ({ goal, truth }) =>
        toTeamFrame(truth.ball.velocity, "left").dot(toVector(goal, "a kick", "INVALID_COMMAND")) / TARGET.metres,
      // It leads a foot to the ball, before any kick has paid.
      reach({ self: { bodyParts }, truth: { ball } }) {
        const gap = Math.min(bodyParts.lfoot.distanceTo(ball.position), bodyParts.rfoot.distanceTo(ball.position));
        return 0.2 * Math.exp(-gap / size);
      },
      standing: ({ status }) => (status === "done" ? 50 : 0),
      ...LEG_COSTS,
    },
  };
}
