import type { Dialect } from "../dialect.js";
import { MujocoEncoder } from "./encoder.js";
import { MujocoHandshake } from "./handshake.js";
import { MUJOCO_PERCEPTORS } from "./perceptors.js";
import { BOOSTER_MODELS } from "./robots.js";
import { MUJOCO_SPEECH } from "./speech.js";
import { pitchAtSpawn } from "./world/pitch-survey.js";
import { BoosterPose } from "./world/booster-pose.js";
import { mujocoTracking } from "./world/tracking-model.js";
import { EXACT_VISION, noisyVision, recognizeVision } from "./world/vision.js";

/** rcsssmj, the league's server on MuJoCo. */
export const MUJOCO: Dialect = {
  name: "mujoco",
  title: "the MuJoCo server",
  agentPort: 60000,
  monitorPort: 60001,
  monitorTag: "RSMP",
  patienceMs: 5000,
  // While it builds a joining robot, it reads nothing for seconds.
  leavePatienceMs: 5000,
  robots: [BOOSTER_MODELS.T1, BOOSTER_MODELS.K1],
  perceptors: MUJOCO_PERCEPTORS,
  speech: MUJOCO_SPEECH,
  isOwnData: ({ torsoPosition, torsoOrientation }) => (torsoPosition ?? torsoOrientation) !== undefined,
  visionOf(data, field) {
    const kind = recognizeVision(data);
    return kind && (kind === "noisy" ? noisyVision(field) : EXACT_VISION);
  },
  pitchAtSpawn,
  createHandshake: (application) => new MujocoHandshake(application),
  createEncoder: (robot) => new MujocoEncoder(robot),
  createPoseSource: (robot, field, usesSentPose) => new BoosterPose(robot, field, usesSentPose),
  createTracking: mujocoTracking,
};
