import type { Agent } from "../../agent/connect/agent.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { KeyframePlayer } from "../../motion/keyframes/keyframe-player.js";
import type { Keyframe } from "../../motion/keyframes/keyframe.js";
import { within } from "../random.js";

/** Which way a robot falls. */
export type FallDirection = "front" | "back" | "left" | "right";

type Angles = Keyframe["angles"];

/** Poses that cannot be balanced, by kind of motor. On its side a robot is then curled up or straight. */
const TOPPLING: Record<"speed" | "servo", Record<"arms" | "front" | "back" | "left" | "curl" | "straight", Angles>> = {
  speed: {
    arms: { aj1: -60, aj2: 25 },
    front: { lj5: 40 },
    back: { lj5: -35 },
    left: { llj3: 45, llj4: -90, llj5: 45, llj6: 20, rlj6: 20 },
    curl: { aj1: -20, aj2: 0, lj3: 60, lj4: -70, lj5: 20, lj6: 0 },
    straight: { aj1: -90, aj2: 10, lj3: 0, lj4: -6, lj5: 0, lj6: 0 },
  },
  servo: {
    arms: { aj1: -20, aj2: -60 },
    front: { lj5: -35 },
    back: { lj5: 20, lj1: 15 },
    left: { llj1: -40, llj4: 80, llj5: -40 },
    curl: { aj1: -70, aj2: -90, lj1: -55, lj4: 70, lj5: 0 },
    straight: { aj1: -20, aj2: -85, lj1: -15, lj4: 20, lj5: 0 },
  },
};

/** Degrees by which each joint of a toppling pose varies. */
const SCATTER = { arms: 25, legs: 6 };
/** deg/s. */
const RESTING_TURN_RATE = 25;
const RESTING_CYCLES = 5;
const MOST_CYCLES = 150;
const POSTURES = { front: "fallenFront", back: "fallenBack", left: "fallenLeft", right: "fallenRight" };

/**
 * Makes the robot fall, in a way that varies with `random`, and resolves when it lies still. SimSpark's trainer cannot
 * lay a robot down. A fall that ends another way is repeated.
 */
export async function knockOver(agent: Agent, direction: FallDirection, random: () => number): Promise<void> {
  const poses = TOPPLING[agent.robot.motor.kind];
  const isSideways = direction === "left" || direction === "right";
  const scatter = (angles: Angles, degrees: number): Angles =>
    Object.fromEntries(Object.entries(angles).map(([joint, angle]) => [joint, angle + within(random, degrees)]));

  for (let attempt = 0; attempt < 20; attempt++) {
    await agent.reset({
      at: [-3 + within(random, 1), within(random, 1)],
      heading: within(random, 180),
      ball: [5, 5],
      playMode: "PlayOn",
    });
    const legs = scatter(poses[isSideways ? "left" : direction], SCATTER.legs);
    const keyframes = isSideways
      ? [
          { seconds: 0.3, angles: { ...poses.arms, aj1: poses.curl.aj1!, aj2: poses.curl.aj2!, ...legs } },
          { seconds: 0.3, angles: {} },
          { seconds: 0.3, angles: scatter(random() < 0.5 ? poses.curl : poses.straight, SCATTER.legs) },
        ]
      : [{ seconds: 0.2, angles: { ...scatter(poses.arms, SCATTER.arms), ...legs } }];
    const player = new KeyframePlayer(agent, keyframes, { mirrored: direction === "right" });

    for (let cycle = 0, rested = 0; cycle < MOST_CYCLES && rested < RESTING_CYCLES; cycle++) {
      const isDown = player.step() === "done" && agent.world.body.posture !== "upright";
      rested = isDown && agent.world.body.angularVelocity.r < RESTING_TURN_RATE ? rested + 1 : 0;
      await agent.step();
    }
    if (agent.world.body.posture === POSTURES[direction]) return;
  }
  throw new PitchsightError("WAIT_TIMEOUT", `Robot type ${agent.robot.type} does not stay lying on its ${direction}.`);
}
