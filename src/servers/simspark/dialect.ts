import { BALL } from "./ball.js";
import { CAMERA } from "./camera.js";
import { NAO_MODELS } from "./nao.js";
import { FilteredPose } from "./localization/filtered-pose.js";
import type { Dialect } from "../dialect.js";
import { SimsparkEncoder } from "./encoder.js";
import { SimsparkHandshake } from "./handshake.js";
import { SIMSPARK_PERCEPTORS } from "./perceptors.js";
import { SIMSPARK_SPEECH } from "./speech.js";
import { simSparkTracking } from "./tracking-model.js";

/** rcssserver3d on SimSpark. */
export const SIMSPARK: Dialect = {
  name: "simspark",
  title: "SimSpark",
  agentPort: 3100,
  monitorPort: 3200,
  monitorTag: "RSG",
  patienceMs: Infinity,
  leavePatienceMs: 0,
  robots: NAO_MODELS,
  perceptors: SIMSPARK_PERCEPTORS,
  speech: SIMSPARK_SPEECH,
  standard: { camera: CAMERA, ball: BALL },
  isOwnData: ({ lines, forces }) => lines.length > 0 || (forces.lf ?? forces.rf) !== undefined,
  createHandshake: (application) => new SimsparkHandshake(application),
  createEncoder: (robot) => new SimsparkEncoder(robot),
  createPoseSource: (robot, field) => new FilteredPose(robot, field),
  createTracking: simSparkTracking,
};
