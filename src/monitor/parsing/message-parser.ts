import { PitchsightError } from "../../errors/pitchsight-error.js";
import { quote } from "../../errors/printable.js";
import { SArray } from "../../wire/s-array.js";
import { TokenIndex } from "../../wire/token-index.js";
import { EnvironmentMessageParser } from "./environment-message-parser.js";
import { GameStateMessageParser } from "./game-state-message-parser.js";
import type { MonitorIssue } from "../state/issue.js";
import type { Message } from "./message.js";
import { SceneGraphHeaderPartParser } from "./scene-graph-header-part-parser.js";
import { SceneGraphPartParser } from "./scene-graph-part-parser.js";

/**
 * Turns monitor frames into {@link Message} values. Keep one and reuse it: it reuses its buffers.
 *
 * @example
 * ```ts
 * const message = new MessageParser().parse("((time 12.5))(RDS 0 1)((nd(nd)))");
 * message.gameState.time; // 12.5
 * ```
 * @category Monitor parsing
 */
export class MessageParser {
  readonly #index = new TokenIndex();
  readonly #environment = new EnvironmentMessageParser();
  readonly #gameState = new GameStateMessageParser();
  readonly #sceneGraphHeader = new SceneGraphHeaderPartParser();
  readonly #sceneGraph = new SceneGraphPartParser();

  /**
   * Parses one frame, without its length prefix. The result stays valid after later calls.
   * Throws `INVALID_DATA` if the frame is cut off or is no monitor frame.
   */
  parse(frame: string | Uint8Array): Message {
    const whole = SArray.from(frame, this.#index);
    if (this.#index.unclosedLists + this.#index.strayClosers > 0) throw unusable(whole, "its brackets do not match");
    const [header, tag, nodes, surplus] = whole.lists();
    const sceneGraphHeader = tag && this.#sceneGraphHeader.parse(tag);
    if (!header || !sceneGraphHeader || !nodes || surplus) {
      throw unusable(whole, "it is not a header, (RSG 0 1) or (RDS 0 1), and nodes");
    }
    const issues: MonitorIssue[] = [];
    const environment = this.#environment.parse(header, issues);
    const gameState = this.#gameState.parse(header, issues);
    const sceneGraph = this.#sceneGraph.parse(nodes);
    return environment
      ? { type: "environment", environment, gameState, sceneGraphHeader, sceneGraph, issues }
      : { type: "gameState", gameState, sceneGraphHeader, sceneGraph, issues };
  }
}

function unusable(frame: SArray, reason: string): PitchsightError {
  return new PitchsightError("INVALID_DATA", `Cannot read the monitor frame ${quote(frame.toString())}: ${reason}.`);
}
