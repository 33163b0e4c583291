import type { SArray } from "../../../core/wire/s-array.js";
import { EnvironmentMessageParser } from "../../../monitor/parsing/environment-message-parser.js";
import { GameStateMessageParser } from "../../../monitor/parsing/game-state-message-parser.js";
import { type Message, messageOf } from "../../../monitor/parsing/message.js";
import { SceneGraphHeaderPartParser } from "../../../monitor/parsing/scene-graph-header-part-parser.js";
import { SceneGraphPartParser } from "../../../monitor/parsing/scene-graph-part-parser.js";
import type { MonitorIssue } from "../../../monitor/state/issue.js";
import type { FrameReader } from "../../../monitor/monitor-dialect.js";

/** Reads SimSpark's three lists: a header, `(RSG 0 1)` or `(RDS 0 1)`, and the nodes. */
export class SimSparkFrameReader implements FrameReader {
  readonly #environment = new EnvironmentMessageParser();
  readonly #gameState = new GameStateMessageParser();
  readonly #sceneGraphHeader = new SceneGraphHeaderPartParser();
  readonly #sceneGraph = new SceneGraphPartParser();

  read(frame: SArray): Message | undefined {
    const [header, tag, nodes, surplus] = frame.lists();
    const sceneGraphHeader = tag && this.#sceneGraphHeader.parse(tag);
    if (!header || !sceneGraphHeader || !nodes || surplus) return undefined;
    const issues: MonitorIssue[] = [];
    return messageOf(this.#environment.parse(header, issues), {
      server: "simspark",
      gameState: this.#gameState.parse(header, issues),
      sceneGraphHeader,
      sceneGraph: this.#sceneGraph.parse(nodes),
      issues,
    });
  }
}
