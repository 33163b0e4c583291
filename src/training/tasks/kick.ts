import type { Agent } from "../../connect/agent.js";
import { robotModel } from "../../dialects/options.js";
import { turnBetween } from "../../geometry/angles.js";
import { Vector3D } from "../../geometry/vector.js";
import { isStanding } from "../../motion/get-up/standing.js";
import { check } from "../../motion/keyframes/check.js";
import { KeyframePlayer } from "../../motion/keyframes/keyframe-player.js";
import { type KickParameters, kickParameters, type KickPhase, kickSchema } from "../../motion/kick/parameters.js";
import { planSwing } from "../../motion/kick/swing.js";
import { LegKinematics } from "../../motion/leg-kinematics.js";
import { Motion, type MotionOptions } from "../../motion/motion.js";
import type { RobotModel, RobotType } from "../../soccer/robot.js";
import { within } from "../random.js";
import type { TuningTask } from "../task.js";

/** The first steps of the search: of a length in standing heights, of an angle in degrees, of a time as its share. */
const STEPS = { length: 0.02, degrees: 3, time: 0.15 };
/** The foot is in the air, so it may be tried this many times further off. */
const FOOT_FREEDOM = 2.5;
const SHORTEST_PHASE = 0.02;
const MOST_SETTLING_CYCLES = 60;
/** How long the robot must keep standing after the swing. By then the ball's stopping place is known. */
const RECOVERY_CYCLES = 45;
/** In metres of the ball's way: per degree off the aim, per second of the swing, per degree of sway and for a fall. */
const COSTS = { degree: 0.1, second: 1, sway: 0.1, fall: 4 };

/**
 * Tunes the swing of the kick. Each episode puts the ball and the aim anywhere within the approach's tolerance, and
 * scores a long, straight, quick kick after which the robot stands.
 *
 * @category Training
 */
export function kickTask(robotType: RobotType, motion: MotionOptions = {}): TuningTask<KickParameters> {
  const robot = robotModel(robotType);
  const start = motion.kick ?? (robotType === "K1" ? scaledFromT1(robot) : kickParameters(robotType));
  check(kickSchema, start, "parameters for kicking");
  return {
    robotType,
    parameters: start,
    ...searchOf(robot, start),
    episode: (agent, kick, random) => episode(agent, new Motion(agent, motion), kick, random),
  };
}

/** A start for another robot on the MuJoCo server: the T1's kick, with the hips' way scaled to its legs. */
function scaledFromT1(robot: RobotModel): KickParameters {
  const [from, to] = [new LegKinematics(robotModel("T1"), "left"), new LegKinematics(robot, "left")];
  const { ball, tolerance, shift, swing, land } = kickParameters("T1");
  const scaled = <Phase extends KickPhase>(phase: Phase): Phase => {
    const along = (axis: "x" | "y" | "z"): number =>
      ((phase.torso[axis] + from.hip[axis]) * to.length) / from.length - to.hip[axis];
    return { ...phase, torso: { ...phase.torso, x: along("x"), y: along("y"), z: along("z") } };
  };
  return { ball, tolerance, shift: scaled(shift), swing: swing.map(scaled), land: scaled(land) };
}

function searchOf(robot: RobotModel, { shift, swing, land }: KickParameters): Pick<TuningTask, "steps" | "bounds"> {
  const metres = STEPS.length * robot.standingHeight;
  const steps: Record<string, number> = { "ball.ahead": metres, "ball.aside": metres };
  const bounds: Record<string, [number, number]> = {};
  const phases = { shift, ...Object.fromEntries(swing.map((phase, k) => [`swing.${k}`, phase])), land };
  for (const [path, { seconds, ...poses }] of Object.entries(phases)) {
    steps[`${path}.seconds`] = STEPS.time * Math.max(seconds, SHORTEST_PHASE);
    bounds[`${path}.seconds`] = [Math.min(seconds, SHORTEST_PHASE), Infinity];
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
  motion: Motion,
  parameters: KickParameters,
  random: () => number,
): Promise<number> {
  const { robot, world } = agent;
  const { ball: place, tolerance, gains } = parameters;
  const foot = random() < 0.5 ? "left" : "right";
  const aim = within(random, tolerance.degrees);
  const ball = Vector3D.cartesian<"team">(
    new LegKinematics(robot, foot).hip.x + place.ahead + within(random, tolerance.metres),
    (foot === "left" ? 1 : -1) * place.aside + within(random, tolerance.metres),
    0,
  );
  await agent.reset({ at: [0, 0], heading: 0, ball: [ball.x, ball.y], playMode: "PlayOn" });
  const watchBall = (): Promise<unknown> => {
    agent.lookAt(world.ball?.position ?? ball);
    return agent.step();
  };
  for (let k = 0; k < MOST_SETTLING_CYCLES && (motion.stand() !== "done" || !world.self); k++) await watchBall();
  if (!world.self) return -COSTS.fall;

  const keyframes = planSwing(robot, world.self.parts, { ball, aim, foot }, parameters);
  const swing = new KeyframePlayer(agent, keyframes, { gains });
  while (motion.run(swing) === "running") await watchBall();
  let sway = 0;
  for (let k = 0; k < RECOVERY_CYCLES; k++) {
    await watchBall();
    motion.stand();
    sway += (90 - (world.body.up?.theta ?? 0)) / RECOVERY_CYCLES;
  }

  const way = (world.ball?.stopPosition ?? ball).minus(ball);
  const miss = Math.min(Math.abs(turnBetween(aim, way.phi)), 30);
  const seconds = keyframes.reduce((sum, keyframe) => sum + keyframe.seconds, 0);
  const costs = COSTS.degree * miss + COSTS.second * seconds + COSTS.sway * Math.min(sway, 40);
  // The root favours a kick that always works over one that is sometimes very long.
  return 4 * Math.sqrt(Math.hypot(way.x, way.y)) - costs - (isStanding(agent) ? 0 : COSTS.fall);
}
