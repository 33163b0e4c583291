/**
 * Make a robot stand, walk, get up and kick. Values are in metres, seconds and degrees.
 *
 * @module pitchsight/motion
 */
export type { Control } from "./control.js";
export { Gait } from "./gait/gait.js";
export { type GaitParameters, gaitParameters } from "./gait/parameters.js";
export { GetUp } from "./get-up/get-up.js";
export { type GetUpParameters, getUpParameters } from "./get-up/parameters.js";
export { type KeyframeOptions, KeyframePlayer } from "./keyframes/keyframe-player.js";
export type { Keyframe } from "./keyframes/keyframe.js";
export { Kick, type KickEstimate, type KickGoal, type KickOptions } from "./kick/kick.js";
export {
  type KickParameters,
  kickParameters,
  type KickPhase,
  type StrikeParameters,
  type SwingPhase,
} from "./kick/parameters.js";
export { type FootTarget, LegKinematics } from "./leg-kinematics.js";
export { Motion, type MotionOptions } from "./motion.js";
export type { TensorNames } from "./policy/network.js";
export { Policy, type PolicyAgent } from "./policy/policy.js";
export { type SaveParameters, saveParameters } from "./save/parameters.js";
export type { Limb, MotionAgent, MotionStatus, Skill } from "./skill.js";
export type { Obstacle, Walk, Walker, WalkLimits, WalkToOptions, WalkVelocity } from "./walker.js";
