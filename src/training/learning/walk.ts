import { RADIANS_PER_DEGREE } from "../../core/geometry/angles.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { WalkVelocity } from "../../motion/walker.js";
import { robotModel } from "../../servers/options.js";
import { within } from "../random.js";
import { LEG_COSTS, LEG_JOINTS, Legs, stanceOf } from "./legs.js";
import type { LearningTask } from "./task.js";

const LIMITS = { forward: 1, backward: 0.5, sideways: 0.3, turn: 60 };
const ACTION_DEGREES = 30;
/** Two steps take this many seconds for a robot 1 m high. Like a pendulum's, the time goes with the root of the size. */
const STRIDE_SECONDS = 0.8;
/** The errors in m/s and deg/s at which the reward for following a command has fallen to 1/e. */
const TOLERANCE = { speed: 0.4, turn: 40 };
const SHARE_OF_HALTS = 0.1;

/**
 * Walk at a velocity that changes every 4 s. The network moves the 12 leg joints. It sees 47 numbers: the body, its last
 * action, the command and a clock that gives the steps their beat.
 *
 * @category Learning
 */
export function walkLearningTask(robotType: RobotType): LearningTask<Required<WalkVelocity>> {
  const robot = robotModel(robotType);
  const joints = stanceOf(robot);
  const phaseAt = (seconds: number): number =>
    (2 * Math.PI * seconds) / (STRIDE_SECONDS * Math.sqrt(robot.standingHeight));
  return {
    robotType,
    seconds: 20,
    goalSeconds: 4,
    control(agent) {
      const legs = new Legs(agent, ACTION_DEGREES);
      let firstCycle = 0;
      return {
        actionSize: LEG_JOINTS.length,
        limits: LIMITS,
        start() {
          firstCycle = agent.world.cycle;
          legs.start();
        },
        observe({ forward, left, turn }, lastAction) {
          const phase = phaseAt((agent.world.cycle - firstCycle) * CYCLE_SECONDS);
          return legs
            .observe(lastAction)
            .concat(forward, left, turn * RADIANS_PER_DEGREE, Math.sin(phase), Math.cos(phase));
        },
        act: (action) => legs.act(action),
      };
    },
    start: (random) => ({ heading: within(random, 180), joints }),
    goal(random) {
      if (random() < SHARE_OF_HALTS) return { forward: 0, left: 0, turn: 0 };
      const forward = (LIMITS.forward + LIMITS.backward) * random() - LIMITS.backward;
      return { forward, left: within(random, LIMITS.sideways), turn: within(random, LIMITS.turn) };
    },
    rewards: {
      speed: ({ goal, velocity }) =>
        Math.exp(-((Math.hypot(velocity.forward - goal.forward, velocity.left - goal.left) / TOLERANCE.speed) ** 2)),
      turn: ({ goal, velocity }) => 0.5 * Math.exp(-(((velocity.turn - goal.turn) / TOLERANCE.turn) ** 2)),
      // Without it, standing still is a local optimum.
      beat({ agent, seconds }) {
        const { left, right } = agent.world.body.footContact;
        return 0.5 * Math.sin(phaseAt(seconds)) * (Number(left) - Number(right));
      },
      ...LEG_COSTS,
    },
  };
}
