/**
 * Test agents and vision code with no simulator.
 *
 * @module pitchsight/testing
 */
export {
  replay,
  type ReplayDifference,
  type ReplayedCycle,
  type ReplayOptions,
  type ReplayResult,
} from "./replay/replay.js";
export { type ReplayServer, type ReplayServerOptions, startReplayServer } from "./replay-server/replay-server.js";

export {
  type PracticeServer,
  type PracticeServerOptions,
  startPracticeServer,
} from "../servers/simspark/practice/practice-server.js";
export type { RunningServer } from "../servers/process/server-process.js";
export { type MujocoServer, type MujocoServerOptions, startMujocoServer } from "../servers/mujoco/launch.js";
export { type SimsparkServer, type SimsparkServerOptions, startSimsparkServer } from "../servers/simspark/launch.js";

export { buildScene, buildSequence, type SceneFrame } from "./scene/build-scene.js";
export { buildWorld } from "./scene/build-world.js";
export type { OverTime, SceneBall, SceneOptions, ScenePlace, ScenePlayer, SequenceOptions } from "./scene/options.js";
export type { ArenaTruth, TrueBall, TruePlayer, TrueWorld } from "../simulation/truth.js";

export type { NoiseOption } from "../simulation/vision/schemas.js";
export { simulateVision, type VisionOptions, type VisionPlayer } from "../simulation/vision/simulate-vision.js";
export type { TrueLine, TrueView, VisibleSegment } from "../simulation/vision/view.js";
