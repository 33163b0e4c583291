import type { ServerName } from "../../core/soccer/server.js";
import type { Environment } from "../state/environment.js";
import type { GameStateUpdate } from "../state/game-state.js";
import type { MonitorIssue } from "../state/issue.js";
import type { SceneGraphHeaderPart } from "./scene-graph-header-part-parser.js";
import type { SceneGraphPart } from "./scene-graph-part-parser.js";

/**
 * A frame whose header tells only of the match, as a diff's does.
 *
 * @category Monitor parsing
 */
export interface GameStateMessage {
  readonly type: "gameState";
  /** The server whose format the frame has. */
  readonly server: ServerName;
  /** Seconds on the clock of the percepts' `now`. Only the MuJoCo server sends it. */
  readonly serverTime?: number;
  /** What the header says about the match. */
  readonly gameState: GameStateUpdate;
  /** Whether the nodes are the whole scene or a diff. */
  readonly sceneGraphHeader: SceneGraphHeaderPart;
  /** The nodes. */
  readonly sceneGraph: SceneGraphPart;
  /** The header items that could not be used. */
  readonly issues: readonly MonitorIssue[];
}

/**
 * A frame whose header also carries the server's settings, as a full frame's does.
 *
 * @category Monitor parsing
 */
export interface EnvironmentMessage extends Omit<GameStateMessage, "type"> {
  readonly type: "environment";
  /** The settings in this header. */
  readonly environment: Environment;
}

/**
 * One parsed monitor frame. Its header decides the `type`.
 *
 * @category Monitor parsing
 */
export type Message = EnvironmentMessage | GameStateMessage;

/** The message of a frame with these parts. */
export function messageOf(environment: Environment | undefined, parts: Omit<GameStateMessage, "type">): Message {
  return environment ? { type: "environment", environment, ...parts } : { type: "gameState", ...parts };
}
