/**
 * Learn a skill, or tune its parameters, on an arena.
 *
 * @module pitchsight/training
 */
export type { Disturbances } from "./learning/disturbances.js";
export { Environment, type EnvironmentOptions, type StepResult } from "./learning/environment.js";
export { kickLearningTask } from "./learning/kick.js";
export type { LearningTask, Transition } from "./learning/task.js";
export { walkLearningTask } from "./learning/walk.js";
export { type SessionOptions, startTraining, type TrainingSession } from "./session.js";
export type { TuningTask } from "./task.js";
export { getUpTask } from "./tasks/get-up.js";
export { keyframeSteps } from "./tasks/keyframe-steps.js";
export { kickTask } from "./tasks/kick.js";
export { saveTask } from "./tasks/save.js";
export { walkTask } from "./tasks/walk.js";
export { tune, type TuneOptions, type TuneProgress, type TuneResult } from "./tune.js";
