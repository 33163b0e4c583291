/**
 * Tune the parameters of a skill on the real servers.
 *
 * @module pitchsight/training
 */
export type { TrainingSession } from "./agent-pool.js";
export type { TuningTask } from "./task.js";
export { tune, type TuneOptions, type TuneProgress, type TuneResult } from "./tune.js";
