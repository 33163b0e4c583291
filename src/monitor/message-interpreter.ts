import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ServerName } from "../core/soccer/server.js";
import type { Environment } from "./state/environment.js";
import { Feed } from "./state/feed.js";
import { FoulList } from "./state/foul-list.js";
import { type GameState, nextGameState, UNKNOWN_GAME_STATE } from "./state/game-state.js";
import type { MonitorIssue } from "./state/issue.js";
import { MessageParser } from "./parsing/message-parser.js";
import type { Message } from "./parsing/message.js";
import { SceneUpdater } from "./state/scene-updater.js";
import { SimulationState } from "./simulation-state.js";

const FRAMES_LOST: MonitorIssue = Object.freeze({
  kind: "lost",
  message:
    "Frames may have been lost, because this process did not read them in time. The next full frame repairs that.",
});

/**
 * Applies the frames of one stream in order, and makes a {@link SimulationState} of each. It does no I/O.
 *
 * @example
 * ```ts
 * const interpreter = new MessageInterpreter();
 * const state = interpreter.interpret("((time 0)(half 1))(RSG 0 1)()");
 * state.getScene().getPlayers(); // []
 * ```
 * @category Monitor parsing
 */
export class MessageInterpreter {
  /** What the next state reports beside its own issues. */
  readonly #pendingIssues: MonitorIssue[] = [];
  /** @internal */
  readonly feed = new Feed<SimulationState>(this.#pendingIssues);
  readonly #parser = new MessageParser();
  #sceneUpdater = new SceneUpdater();
  #fouls = new FoulList();
  #server: ServerName | undefined;
  #serverTime: number | undefined;
  #environment: Environment = Object.freeze({});
  #gameState = UNKNOWN_GAME_STATE;
  #state = this.#snapshot(false, []);

  /** @internal The server whose format the last readable frame had. */
  get server(): ServerName | undefined {
    return this.#server;
  }

  /** The latest state. Before the first frame it is empty and stale. */
  getSimulationState(): SimulationState {
    return this.#state;
  }

  /** Parses and applies one frame, without its length prefix. One that cannot be read gives a stale state. */
  interpret(frame: string | Uint8Array): SimulationState {
    let message: Message;
    try {
      message = this.#parser.parse(frame);
    } catch (error) {
      if (!(error instanceof PitchsightError)) throw error;
      this.#sceneUpdater.markStale();
      return this.#publish(false, [{ kind: "invalid", message: error.message }]);
    }
    return this.apply(message);
  }

  /** Applies a parsed frame and tells the observers. The header counts even if the nodes do not fit. */
  apply(message: Message): SimulationState {
    if (this.#startsRun(message)) {
      this.#sceneUpdater = new SceneUpdater();
      this.#fouls = new FoulList();
      this.#gameState = UNKNOWN_GAME_STATE;
      this.#environment = Object.freeze({});
    }
    // Merged, because the periodic full frames of the server's own log leave out FieldLength.
    if (message.type === "environment")
      this.#environment = Object.freeze({ ...this.#environment, ...message.environment });
    const { server, gameState, sceneGraphHeader } = message;
    const fouls = this.#fouls.add(gameState.fouls);
    this.#gameState = nextGameState(this.#gameState, gameState, fouls, this.#environment.playModes);
    this.#server = server;
    this.#serverTime = message.serverTime;
    const issues = [...message.issues];
    this.#sceneUpdater.update(sceneGraphHeader, message.sceneGraph, issues, server, this.#gameState);
    return this.#publish(sceneGraphHeader.isFull, issues);
  }

  /** @internal Marks the state stale until the next full frame, because frames were dropped. */
  noteLoss(): void {
    if (this.#sceneUpdater.isStale) return;
    this.#sceneUpdater.markStale();
    this.#state = this.#snapshot(false, []);
    this.#pendingIssues.push(...this.#state.issues, FRAMES_LOST);
  }

  /** @internal Marks the state stale for good, and rejects every wait with `reason`. */
  end(reason: Error): void {
    this.#sceneUpdater.markStale();
    this.#state = this.#snapshot(false, []);
    this.feed.end(reason);
  }

  /**
   * A log can hold several runs, since the MuJoCo server appends to its own. Within one, the server's clock goes forward
   * and every full frame names all teams that have joined.
   */
  #startsRun({ type, server, serverTime, gameState, sceneGraphHeader }: Message): boolean {
    if (type !== "environment" || !sceneGraphHeader.isFull) return false;
    const last = this.#gameState;
    const teamsOf = ({ teamLeft, teamRight }: Partial<GameState>): string[] => [teamLeft ?? [], teamRight ?? []].flat();
    const hasLostTeam = teamsOf(last).some((name) => !teamsOf(gameState).includes(name));
    return server !== this.#server || serverTime! < this.#serverTime! || hasLostTeam;
  }

  #publish(isFull: boolean, issues: MonitorIssue[]): SimulationState {
    const state = (this.#state = this.#snapshot(isFull, issues));
    this.feed.publish(state);
    return state;
  }

  #snapshot(isFull: boolean, issues: MonitorIssue[]): SimulationState {
    const { scene, isStale } = this.#sceneUpdater;
    issues.push(...this.#pendingIssues.splice(0));
    const values = {
      environment: this.#environment,
      gameState: this.#gameState,
      serverTime: this.#serverTime,
      isFull,
      isStale,
      issues,
    };
    return new SimulationState(values, scene, this.feed);
  }
}
