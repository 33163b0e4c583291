import type { Agent } from "../../agent/connect/agent.js";
import { validate } from "../../core/errors/validate.js";
import { robotModel } from "../../servers/options.js";
import { UP } from "../../core/geometry/vector.js";
import { type GetUpParameters, getUpParameters, getUpSchema } from "../../motion/get-up/parameters.js";
import { isStanding } from "../../motion/get-up/standing.js";
import { KeyframePlayer } from "../../motion/keyframes/keyframe-player.js";
import type { Keyframe } from "../../motion/keyframes/keyframe.js";
import type { MotionOptions } from "../../motion/motion.js";
import { CYCLE_SECONDS } from "../../core/soccer/physics.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { within } from "../random.js";
import { withRecipe } from "../recipe.js";
import { mean } from "../statistics.js";
import type { TuningTask } from "../task.js";
import { keyframeSteps } from "./keyframe-steps.js";
import { knockOver } from "./knock-over.js";

const ANGLE_STEP = 8;
/** Degrees of error added to every angle, so that a move that only just works scores less than a safe one. */
const ANGLE_NOISE = 2;
const REST: Keyframe = { seconds: 0.1, angles: {} };
const HOLD: Keyframe = { seconds: 0.3, angles: {} };
/** What a second of the move costs, and a turn rate of 1 deg/s at its end. Standing earns 2. */
const COSTS = { second: 0.2, turnRate: 0.004 };

/**
 * Tunes the move that rises from the front or the back. Its last keyframe, the standing pose, stays as it is.
 *
 * @category Training
 */
export function getUpTask(
  robotType: RobotType,
  side: "front" | "back",
  motion: MotionOptions = {},
): TuningTask<GetUpParameters> {
  const robot = robotModel(robotType);
  const start = motion.getUp ?? (robotType === "K1" ? borrowedFromT1() : getUpParameters(robotType));
  validate(getUpSchema, start, "parameters for getting up");
  return withRecipe(
    { name: `get-up-${side}`, robotType, motion },
    {
      robotType,
      monitor: false,
      parameters: start,
      ...keyframeSteps(robot, side, start[side].slice(0, -1), ANGLE_STEP),
      async episode(agent, { stretch, gains, [side]: move }, random) {
        await knockOver(agent, side, random);
        await play(agent, new KeyframePlayer(agent, [...stretch, REST], { gains }));
        const noisy = move.map((keyframe) => (keyframe === move.at(-1) ? keyframe : withNoise(keyframe, random)));
        const nearness = await play(agent, new KeyframePlayer(agent, [...noisy, HOLD], { gains }));
        // Until a candidate stands, the search is led by how near it came, and for how long.
        if (!isStanding(agent)) return Math.max(...nearness) + mean(nearness.slice(nearness.length / 2));
        const seconds = nearness.length * CYCLE_SECONDS;
        return 2 - COSTS.second * seconds - COSTS.turnRate * agent.world.body.angularVelocity.r + nearness.at(-1)!;
      },
    },
  );
}

/** A start for the K1, which has the T1's joints but for the waist, and softer motors. */
function borrowedFromT1(): GetUpParameters {
  const { stretch, front, back, roll } = getUpParameters("T1");
  const withoutWaist = ({ seconds, angles }: Keyframe): Keyframe => ({
    seconds,
    angles: Object.fromEntries(Object.entries(angles).filter(([joint]) => joint !== "tj1")),
  });
  return { stretch: stretch.map(withoutWaist), roll: roll.map(withoutWaist), front, back };
}

function withNoise({ seconds, angles }: Keyframe, random: () => number): Keyframe {
  const noisy = Object.entries(angles).map(([joint, angle]) => [joint, angle + within(random, ANGLE_NOISE)] as const);
  return { seconds, angles: Object.fromEntries(noisy) };
}

/** Plays to the end, and returns {@link nearnessToBalance} for every cycle. */
async function play(agent: Agent, player: KeyframePlayer): Promise<number[]> {
  const nearness: number[] = [];
  while (player.step() === "running") {
    await agent.step();
    nearness.push(nearnessToBalance(agent));
  }
  return nearness;
}

/** 0 with level feet right below the centre of mass, and less the further the robot is from that. */
function nearnessToBalance({ robot, world }: Agent): number {
  const { up, parts, centreOfMass } = world.body;
  if (!up) return -2;
  const feet = [parts.lfoot, parts.rfoot];
  const [left, right] = feet.map((foot) => foot.toParent(robot.sole.centre));
  const lever = centreOfMass.minus(left!.plus(right!).times(0.5));
  const levelness = mean(feet.map((foot) => foot.directionToParent(UP).dot(up)));
  const lean = Math.atan2(lever.cross(up).r, lever.dot(up));
  return (levelness - 1 - lean) / 2;
}
