// The declarations use Buffer, and TypeScript 6 loads Node's types only when asked.
/// <reference types="node" preserve="true" />

/**
 * Connect an agent, parse what it perceives and estimate the world. Values are in metres, seconds and degrees.
 *
 * @module pitchsight
 */
export { Communication, type Percept, type PerceptListener } from "./agent/communication.js";
export type { Answer, Cycle, CycleHandler } from "./agent/cycle.js";
export type { BaseAgent } from "./agent/base-agent.js";
export type { PluginHooks } from "./agent/plugin.js";
export { Agent, type AgentOptions, type Plugin } from "./agent/connect/agent.js";

export type { DebugData, DebugValue, JsonValue } from "./agent/debug/debug-log.js";
export {
  type Color,
  type DrawingPoint,
  type DrawingSet,
  type Shape,
  type ShapeStyle,
} from "./agent/debug/drawing-set.js";
export { robotModel } from "./servers/options.js";
export type { MotorCommand } from "./agent/commands/command-encoder.js";
export type { Command } from "./agent/commands/command-frame.js";
export type { LookAroundOptions } from "./agent/gaze/options.js";

export { type ErrorCode, PitchsightError } from "./core/errors/pitchsight-error.js";
export { printable } from "./core/errors/printable.js";

export { normalizeAngle, turnBetween } from "./core/geometry/angles.js";
export type { Frame } from "./core/geometry/frame.js";
export type { Matrix3 } from "./core/geometry/matrix.js";
export { Pose, type PoseInput } from "./core/geometry/pose.js";
export type { Quaternion } from "./core/geometry/quaternion.js";
export { type PointInput, type Triple, Vector3D, type Vector3DJson } from "./core/geometry/vector.js";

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

export { Parser, type ParserOptions } from "./perception/parser.js";
export { Pipeline, type PipelineOptions } from "./world/pipeline.js";
export { Perceptors } from "./perception/perceptors.js";

export type {
  Radio,
  RadioField,
  RadioOption,
  RadioOptions,
  RadioTeammate,
  RadioValues,
  WithRadio,
} from "./agent/radio/types.js";

export type { RecordedAnswer } from "./recording/answer-line.js";
export { readCycles, type RecordedCycle } from "./recording/read-cycles.js";
export type { RecordingHeader } from "./recording/header.js";
export { identifyAgent, type RecordedAgent } from "./recording/identify-agent.js";
export { readTruth, type TruthPlayer, type TruthPose, type TruthLine } from "./recording/truth.js";
export type { ReadLogOptions } from "./recording/log-messages.js";
export { type LogInfo, readLogInfo, readRecording } from "./recording/read-recording.js";

export { Field, type FieldDimensions, type FieldLine, type FieldOption, type FixedObject } from "./servers/field.js";
export type { LandmarkKind } from "./core/soccer/field-layout.js";
export { FIXED_OBJECTS } from "./servers/simspark/field.js";
export { MUJOCO_LANDMARKS } from "./servers/mujoco/field.js";
export { naoModel } from "./servers/simspark/nao.js";
export { CYCLE_SECONDS } from "./core/soccer/physics.js";
export { type KnownPlayMode, type Phase, PLAY_MODES, type PlayMode } from "./core/soccer/play-mode.js";
export {
  type BodyPartName,
  type JointAngles,
  type JointName,
  type MotorKind,
  type RobotLink,
  type RobotModel,
  type RobotType,
  type Sole,
  type VisiblePart,
} from "./core/soccer/robot.js";
export type { ServerName } from "./core/soccer/server.js";
export { oppositeSide, type Side, toGlobalFrame, toTeamFrame } from "./core/soccer/side.js";

export { SArray } from "./core/wire/s-array.js";

export { type BodyPoses, centreOfMass, forwardKinematics } from "./world/kinematics.js";
export { BallEstimate, type Interception } from "./world/ball/ball-estimate.js";
export type { Crossing } from "./world/ball/crossing.js";
export { type AreaShape, KeepOutArea } from "./world/keep-out-area.js";
export type { MatchSettings } from "./world/match-settings.js";
export type { WorldInput } from "./world/world-input.js";
export type { RelativeBall } from "./world/ball/relative-ball.js";
export { type EstimateLine, toEstimateLine } from "./world/estimate-line.js";
export type { GameEstimate, GoalEvent } from "./world/game-tracker.js";
export type { BallObservation, Observation, ObservationBase, PlayerObservation } from "./world/observation.js";
export type { PlayerEstimate } from "./world/players/player-estimate.js";
export type { ObservationSource } from "./world/track-history.js";
export type { BodyEstimate, LostReason, Posture, SelfEstimate } from "./world/self-estimate.js";
export { WorldModel, type WorldModelOptions } from "./world/world-model.js";
