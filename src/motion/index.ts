/**
 * Make a robot stand, walk, get up and kick. Values are in metres, seconds and degrees.
 *
 * @module pitchsight/motion
 */
export { Gait } from "./gait/gait.js";
export { type GaitParameters, gaitParameters } from "./gait/parameters.js";
export { type FootTarget, LegKinematics } from "./leg-kinematics.js";
export { Motion, type MotionOptions } from "./motion.js";
export type { MotionAgent, MotionStatus, Skill } from "./skill.js";
export type { Obstacle, Walker, WalkToOptions, WalkVelocity } from "./walker.js";
