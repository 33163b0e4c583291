import type { Agent } from "../../agent/connect/agent.js";
import type { Arena } from "../../arena/arena.js";
import { validate } from "../../core/errors/validate.js";
import { robotModel } from "../../servers/options.js";
import { Pose } from "../../core/geometry/pose.js";
import { Kick } from "../../motion/kick/kick.js";
import { type KickParameters, kickParameters, type KickPhase, kickSchema } from "../../motion/kick/parameters.js";
import { LegKinematics } from "../../motion/leg-kinematics.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import type { MotionStatus } from "../../motion/skill.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotModel, RobotType } from "../../core/soccer/robot.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import type { TuningTask } from "../task.js";
import { rollOut } from "../trials/kicking.js";
import { strikeSearch } from "./strike-search.js";
import { scoreStrike } from "./strike.js";

/** The first steps of the search: of a length in standing heights, of an angle in degrees, of a time as its share. */
const STEPS = { length: 0.02, degrees: 3, time: 0.15 };
/** The foot is in the air, so it may be tried this many times further off. */
const FOOT_FREEDOM = 2.5;
/** The share of a strike's episodes that ask for a weaker kick, which must be straight and steady too. */
const PASS_SHARE = 0.2;
const SHORTEST_PHASE = 0.02;
/** A step or two from the kick's place, so that the robot stands as a real approach leaves it. In standing heights. */
const START = { back: 0.2, scatter: 0.08, degrees: 8 };
const TARGET_DISTANCE = 10;
/** In standing heights, added to the foot's way. The longest kicks skim the ground, and would otherwise win. */
const FOOT_NOISE = 0.02;
const MOST_CYCLES = 400;
const MOST_COUNTED_DEGREES = 30;
/** A way of 4 m earns 8. These are the costs of a degree off the aim, a second, a degree of sway and a fall. */
const COSTS = { miss: 0.1, second: 0.5, sway: 0.1, fall: 3 };

/**
 * Tunes the kick. An episode is the last steps of the approach and the swing. It scores a long, straight, quick kick
 * after which the robot stands. It tunes the `strike` of parameters that have one, and otherwise the kick from standing.
 *
 * @category Training
 */
export function kickTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<KickParameters> {
  const robot = robotModel(robotType);
  const start = motion.kick ?? (robotType === "K1" ? scaledFromT1(robot) : kickParameters(robotType));
  validate(kickSchema, start, "parameters for kicking");
  return withRecipe(
    { name: "kick", robotType, motion },
    {
      robotType,
      monitor: false,
      ...(start.strike ? strikeSearch(robot, start, start.strike) : { parameters: start, ...searchOf(robot, start) }),
      episode: async (agent, kick, random, arena) =>
        kick.strike
          ? scoreStrike({ agent, arena }, { ...motion, kick }, random, PASS_SHARE)
          : episode(agent, arena, new Motion(agent, motion), kick, random),
    },
  );
}

/** A start for another robot on the MuJoCo server: the T1's kick, with the hips' way scaled to its legs. */
function scaledFromT1(robot: RobotModel): KickParameters {
  const [from, to] = [new LegKinematics(robotModel("T1"), "left"), new LegKinematics(robot, "left")];
  const { deflection, ball, tolerance, shift, swing, land } = kickParameters("T1");
  const scaled = <Phase extends KickPhase>(phase: Phase): Phase => {
    const along = (axis: "x" | "y" | "z"): number =>
      ((phase.torso[axis] + from.hip[axis]) * to.length) / from.length - to.hip[axis];
    return { ...phase, torso: { ...phase.torso, x: along("x"), y: along("y"), z: along("z") } };
  };
  return { deflection, ball, tolerance, shift: scaled(shift), swing: swing.map(scaled), land: scaled(land) };
}

function searchOf(robot: RobotModel, { shift, swing, land }: KickParameters): Pick<TuningTask, "steps" | "bounds"> {
  const metres = STEPS.length * robot.standingHeight;
  const steps: Record<string, number> = { deflection: STEPS.degrees, "ball.ahead": metres, "ball.aside": metres };
  const bounds: Record<string, [number, number]> = {};
  const phases = { shift, ...Object.fromEntries(swing.map((phase, k) => [`swing.${k}`, phase])), land };
  for (const [path, { seconds, ...poses }] of Object.entries(phases)) {
    // SimSpark moves the foot 7 cm in one step, so a few milliseconds decide how it meets the ball. Its times stay.
    if (robot.motor.kind === "servo") {
      steps[`${path}.seconds`] = STEPS.time * Math.max(seconds, SHORTEST_PHASE);
      bounds[`${path}.seconds`] = [Math.min(seconds, SHORTEST_PHASE), Infinity];
    }
    for (const [part, pose] of Object.entries(poses)) {
      for (const key of Object.keys(pose)) {
        const step = key === "roll" || key === "pitch" ? STEPS.degrees : metres;
        steps[`${path}.${part}.${key}`] = part === "foot" ? FOOT_FREEDOM * step : step;
      }
    }
  }
  return { steps, bounds };
}

async function episode(
  agent: Agent,
  arena: Arena,
  motion: Motion,
  parameters: KickParameters,
  random: () => number,
): Promise<number> {
  const { world, robot } = agent;
  const scatter = (): number => within(random, START.scatter * robot.standingHeight);
  const side = random() < 0.5 ? -1 : 1;
  const line = Pose.fromHeading<"team">([0, 0, 0], within(random, 180));
  const back = parameters.ball.ahead + START.back * robot.standingHeight;
  const { x, y } = line.toParent([scatter() - back, side * parameters.ball.aside + scatter()]);
  const heading = line.heading + side * parameters.deflection + within(random, START.degrees);
  await agent.reset({ at: [x, y], heading, ball: [0, 0], playMode: "PlayOn" });

  const noise = (): number => within(random, FOOT_NOISE * robot.standingHeight);
  const swing = parameters.swing.map(({ foot, ...phase }) => ({
    ...phase,
    foot: { ...foot, x: foot.x + noise(), z: foot.z + noise() },
  }));
  const kick = new Kick(agent, motion, { ...parameters, swing });
  const target = line.toParent([TARGET_DISTANCE, 0]);
  let swingCycles = 0;
  let sway = 0;
  let status: MotionStatus = "running";
  for (let cycle = 0; cycle < MOST_CYCLES && status !== "done" && world.body.posture === "upright"; cycle++) {
    status = motion.run(kick, target);
    agent.lookAt(world.ball?.position ?? [0, 0]);
    await agent.step();
    if (swingCycles === 0 && !kick.isSwinging) continue;
    swingCycles++;
    sway = Math.max(sway, soleTilt(agent));
  }

  const way = line.toLocal(await rollOut({ agent, arena }, motion));
  const miss = Math.min(Math.abs(way.phi), MOST_COUNTED_DEGREES);
  const costs =
    COSTS.miss * miss + COSTS.second * swingCycles * CYCLE_SECONDS + COSTS.sway * Math.min(sway, MOST_COUNTED_DEGREES);
  // The root favours a kick that always works over one that is sometimes very long.
  return 4 * Math.sqrt(Math.hypot(way.x, way.y)) - costs - (status === "done" ? 0 : COSTS.fall);
}

/** Of the more level foot, in degrees. It shows a robot that nearly tips over. */
function soleTilt({ world: { body } }: Agent): number {
  const levelness = [body.parts.lfoot, body.parts.rfoot].map((foot) =>
    body.up ? foot.directionToLocal(body.up).theta : 0,
  );
  return 90 - Math.max(...levelness);
}
