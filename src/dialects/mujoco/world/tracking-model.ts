import type { BallPhysics } from "../../../soccer/ball-motion.js";
import type { Field } from "../../../soccer/field.js";
import { CYCLE_SECONDS, GRAVITY } from "../../../soccer/physics.js";
import type { CameraModel } from "../../../world/sighting.js";
import type { RobotTraits, TrackingModel } from "../../../world/tracking-model.js";

/** One set serves the T1 and the smaller K1, which cannot be told apart by sight. Cameras see no arms. */
const BOOSTER_TRAITS: RobotTraits = {
  headHeight: 1,
  fallenHeadHeight: 0.5,
  reach: 1.3,
  ownReach: 1.5,
  speedSigma: 0.6,
  speedChangeSigma: 0.06,
  fastestHead: 5,
  arms: { width: 0.4, headAbove: 0.4, offsetSigma: 0.3, sway: 0.01 },
  feet: { width: 0.21, headAbove: 1, offsetSigma: 0.25, sway: 0.02 },
};

const EXACT_CAMERA: CameraModel = {
  halfAngle: 60,
  nearDistance: 0,
  distanceSigma: 0,
  phiSigma: 0,
  thetaSigma: 0,
  resolution: 0.02,
};

const BALL: BallPhysics = {
  radius: 0.11,
  restingHeight: 0.109,
  restitution: 0.65,
  leastRollingDecay: 0.9,
  step(ball) {
    const speed = Math.hypot(ball.u, ball.v);
    const kept = Math.max(0, 1 - CYCLE_SECONDS * (0.56 / Math.max(speed, 0.3) + 0.04 * speed));
    ball.x += (ball.u *= kept) * CYCLE_SECONDS;
    ball.y += (ball.v *= kept) * CYCLE_SECONDS;
    ball.z += (ball.w -= GRAVITY * CYCLE_SECONDS) * CYCLE_SECONDS;
    if (ball.z < this.restingHeight) {
      ball.z = this.restingHeight;
      ball.w = ball.w < -0.5 ? -this.restitution * ball.w : 0;
    }
    return kept;
  },
};

/** The MuJoCo server as the trackers see it. */
export function mujocoTracking(field: Field): TrackingModel {
  const beaming = (): number => field.dimensions.length / 4;
  return {
    camera: EXACT_CAMERA,
    missesToLose: 1,
    ball: BALL,
    robots: BOOSTER_TRAITS,
    rules: {
      shirtNumbers: { least: 0, most: 99 },
      halfSeconds: 300,
      maySwapSides: false,
      rulingOn: ({ phase }) => (phase === "beforeKickOff" || phase === "goal" ? { displacement: beaming } : {}),
    },
  };
}
