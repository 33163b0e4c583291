// The declarations use Buffer, and TypeScript 6 loads Node's types only when asked.
/// <reference types="node" preserve="true" />

/**
 * Connect an agent, parse what it perceives and estimate the world. Values are in metres, seconds and degrees.
 *
 * @module pitchsight
 */
export { Communication, type Percept, type PerceptListener } from "./agent/communication.js";
export type { Answer, Cycle, CycleHandler } from "./agent/cycle.js";
export type { Plugin, PluginHooks } from "./agent/plugin.js";
export { Agent } from "./connect/agent.js";
export type { AgentOptions } from "./connect/options.js";

export type { DebugData, DebugValue, JsonValue } from "./debug/debug-log.js";
export { type Color, type DrawingPoint, DrawingSet, type Shape, type ShapeStyle } from "./debug/drawing-set.js";
export { robotModel } from "./dialects/options.js";
export type { MotorCommand } from "./effectors/command-encoder.js";
export type { Command } from "./effectors/command-frame.js";
export type { LookAroundOptions } from "./gaze/options.js";

export { type ErrorCode, PitchsightError } from "./errors/pitchsight-error.js";
export { printable } from "./errors/printable.js";

export { normalizeAngle, turnBetween } from "./geometry/angles.js";
export type { Frame } from "./geometry/frame.js";
export type { Matrix3 } from "./geometry/matrix.js";
export { Pose, type PoseInput } from "./geometry/pose.js";
export type { Quaternion } from "./geometry/quaternion.js";
export { type PointInput, toVector, type Triple, Vector3D, type Vector3DJson } from "./geometry/vector.js";

export type { CustomPerceptors } from "./perception/custom-perceptors.js";
export type { ParseIssue } from "./perception/issues.js";
export { parsedDataFromJSON, parsedDataSchema } from "./perception/parsed-data-schema.js";
export {
  type AgentStateData,
  type ForceData,
  type GameStateData,
  type HeardMessage,
  ParsedData,
} from "./perception/parsed-data.js";
export { type ParsedLineJson, ParsedLineWithFlags } from "./perception/parsed-line.js";
export { type AnonymousLandmark, type PlayerData, SeenPerceptorData } from "./perception/seen-data.js";
export { SeenPerceptor } from "./perception/seen-perceptor.js";

export { Parser, type ParserOptions } from "./pipeline/parser.js";
export { Pipeline, type PipelineOptions } from "./pipeline/pipeline.js";
export { Perceptors } from "./pipeline/perceptors.js";

export type {
  Radio,
  RadioField,
  RadioOption,
  RadioOptions,
  RadioTeammate,
  RadioValues,
  WithRadio,
} from "./radio/types.js";

export type { RecordedAnswer } from "./recording/answer-line.js";
export { readCycles, type RecordedCycle } from "./recording/read-cycles.js";
export type { RecordingHeader } from "./recording/header.js";
export { identifyAgent, type RecordedAgent } from "./recording/identify-agent.js";
export { readTruth, type TruthPlayer, type TruthPose, type TruthLine } from "./recording/truth.js";
export type { ReadLogOptions } from "./recording/log-messages.js";
export { type LogInfo, readLogInfo, readRecording } from "./recording/read-recording.js";

export { imageEdgeElevation } from "./soccer/camera.js";
export { CAMERA } from "./dialects/simspark/camera.js";
export {
  Field,
  type FieldDimensions,
  type FieldLine,
  type FieldOption,
  FIXED_OBJECTS,
  type FixedObject,
} from "./soccer/field.js";
export { type LandmarkKind, MUJOCO_LANDMARKS } from "./soccer/fields/mujoco.js";
export { naoModel } from "./dialects/simspark/nao.js";
export { CYCLE_SECONDS } from "./soccer/physics.js";
export { BALL } from "./dialects/simspark/ball.js";
export { type KnownPlayMode, type Phase, PLAY_MODES, type PlayMode } from "./soccer/play-mode.js";
export {
  type BodyPartName,
  type JointAngles,
  type JointName,
  type MotorKind,
  type RobotLink,
  type RobotModel,
  type RobotType,
  type Sole,
  VISIBLE_PARTS,
  type VisiblePart,
} from "./soccer/robot.js";
export type { ServerName } from "./soccer/server.js";
export { oppositeSide, type Side, toGlobalFrame, toTeamFrame } from "./soccer/side.js";

export { encodeFrame, FrameDecoder } from "./wire/framing.js";
export { SArray } from "./wire/s-array.js";

export { type BodyPoses, centreOfMass, forwardKinematics } from "./world/kinematics.js";
export { BallEstimate, type Interception } from "./world/ball/ball-estimate.js";
export type { Crossing } from "./world/ball/crossing.js";
export { type AreaShape, KeepOutArea } from "./world/keep-out-area.js";
export type { MatchSettings } from "./world/match-settings.js";
export type { WorldInput } from "./world/world-input.js";
export type { RelativeBall } from "./world/ball/relative-ball.js";
export { type EstimateLine, toEstimateLine } from "./pipeline/estimate-line.js";
export type { GameEstimate, GoalEvent } from "./world/game-tracker.js";
export type { BallObservation, Observation, ObservationBase, PlayerObservation } from "./world/observation.js";
export type { PlayerEstimate } from "./world/players/player-estimate.js";
export type { ObservationSource } from "./world/track-history.js";
export type { BodyEstimate, LostReason, Posture, SelfEstimate } from "./world/self-estimate.js";
export { WorldModel, type WorldModelOptions } from "./pipeline/world-model.js";
