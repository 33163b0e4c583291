// The declarations use Buffer, and TypeScript 6 loads Node's types only when asked.
/// <reference types="node" preserve="true" />

/**
 * The true state of a match, and control over it, through the server's monitor port. Values are in metres, seconds and
 * degrees, in the global frame.
 *
 * @module pitchsight/monitor
 */
export { AgentManager } from "./link/agent-manager.js";
export { EnvironmentMessageParser } from "./parsing/environment-message-parser.js";
export type { Environment } from "./state/environment.js";
export { GameStateMessageParser } from "./parsing/game-state-message-parser.js";
export { type Foul, FOUL_TYPES, type GameState, type GameStateUpdate } from "./state/game-state.js";
export type { MonitorIssue } from "./state/issue.js";
export { MeasurableInformation, type MeasuredChange } from "./state/measurable-information.js";
export { MessageInterpreter } from "./message-interpreter.js";
export { MessageParser } from "./parsing/message-parser.js";
export type { EnvironmentMessage, GameStateMessage, Message } from "./parsing/message.js";
export { Player } from "./player.js";
export { readMonitorLog } from "./read-monitor-log.js";
export { type MonitorOptions, RobocupMonitor } from "./robocup-monitor.js";
export { type SceneGraphHeaderPart, SceneGraphHeaderPartParser } from "./parsing/scene-graph-header-part-parser.js";
export {
  type NodeMatrix,
  type NodeMesh,
  type SceneGraphPart,
  SceneGraphPartParser,
} from "./parsing/scene-graph-part-parser.js";
export { SceneUpdater } from "./state/scene-updater.js";
export { Scene } from "./state/scene.js";
export { SimulationState, type SimulationStateObserver } from "./simulation-state.js";
export { type PlayerId, Trainer } from "./trainer/trainer.js";
export type { WaitOptions } from "../core/wait-limits.js";
export type { ResetOptions, TruePose } from "../agent/coach.js";
