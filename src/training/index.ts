/**
 * Tune the parameters of a skill on the real servers.
 *
 * @module pitchsight/training
 */
export { type SessionOptions, startTraining, type TrainingSession } from "./session.js";
export type { TuningTask } from "./task.js";
export { getUpTask } from "./tasks/get-up.js";
export { keyframeSteps } from "./tasks/keyframe-steps.js";
export { kickTask } from "./tasks/kick.js";
export { walkTask } from "./tasks/walk.js";
export { tune, type TuneOptions, type TuneProgress, type TuneResult } from "./tune.js";
