import { initCommand } from "../effectors/commands.js";
import { PitchsightError } from "../errors/pitchsight-error.js";
import { printable } from "../errors/printable.js";
import type { Side } from "../soccer/side.js";
import type { Percept } from "./communication.js";
import { ReplayRefusal } from "./replay-refusal.js";
import type { AgentSettings } from "./settings.js";
import { stallHint } from "./stall-guard.js";

/** The server accepts within a few cycles, so five simulated seconds of silence is a refusal. */
const MOST_PERCEPTS_BEFORE_NOTICE = 250;
/** By then a refused robot has been moved away too. */
const PERCEPTS_AT_ENTRANCE = 10;

/** The place that the server gave the agent. */
export interface Identity {
  readonly side: Side;
  readonly unum: number;
}

/** Follows the percepts from `scene` to the one-time notice that accepts `init`. It does no I/O. */
export class Handshake {
  /** Set by the percept that accepts the agent. */
  identity: Identity | undefined;
  #percepts = 0;
  /** What piled up while this process was busy is older than `init`, and says nothing about its fate. */
  #backlog = 0;

  constructor(private readonly settings: AgentSettings) {}

  /** Whether the server has moved the robot off the spot where it builds them all. */
  get hasLeftEntrance(): boolean {
    return this.identity !== undefined || this.#percepts > this.#backlog + PERCEPTS_AT_ENTRANCE;
  }

  /**
   * Takes the next percept and returns the command that answers it. Throws once a refusal is certain.
   * `waiting` counts the later percepts that have already come.
   */
  take({ message, data: { gameState, issues } }: Percept, waiting = 0): string {
    const { teamName, unum } = this.settings;
    if (issues.some(({ item }) => item === "RSG")) {
      const advice = `${this.#server} is a monitor port. Agents connect to the agent port, which is 3100 by default.`;
      throw new PitchsightError("CONNECTION_FAILED", advice);
    }
    const refusal = ReplayRefusal.from(message);
    if (refusal) throw refusal;
    if (this.#percepts === 0) this.#backlog = waiting;
    if (gameState?.side && gameState.unum !== undefined) this.identity = { side: gameState.side, unum: gameState.unum };
    else if (this.#percepts === this.#backlog + MOST_PERCEPTS_BEFORE_NOTICE) throw this.#refusal();
    // No command but `scene` exists until the robot is built, which the first percept shows.
    return this.#percepts++ === 0 ? initCommand(teamName, unum) : "";
  }

  /** The likely cause, when the time is up. `isConnecting` is `undefined` while the agent waits for its turn. */
  timeoutError(isConnecting: boolean | undefined): PitchsightError {
    const { timeoutMs } = this.settings;
    const server = this.#server;
    if (isConnecting) {
      const message = `${server} did not answer within ${timeoutMs} ms. Check the host, the port and any firewall.`;
      return new PitchsightError("CONNECTION_FAILED", message);
    }
    if (this.#percepts > 1) return this.#refusal();
    const connection =
      isConnecting === undefined ? "has not let in the agent ahead of this one and" : "took the connection but";
    return new PitchsightError(
      "HANDSHAKE_TIMEOUT",
      `${server} ${connection} is sending no percepts after ${timeoutMs} ms. It may not be an agent port, ` +
        `or a sync-mode server is waiting for another agent.${stallHint()}`,
    );
  }

  get #server(): string {
    return printable(`${this.settings.host}:${this.settings.port}`);
  }

  #refusal(): PitchsightError {
    const { teamName, unum, robotType } = this.settings;
    return new PitchsightError(
      "INIT_REFUSED",
      `The server did not accept ${teamName} ${unum || "(any number)"} of robot type ${robotType} within ` +
        `${this.#percepts} percepts. It refuses silently if the number is taken, the team is full, two other team ` +
        "names were used since it started, or the team has too many of one robot type (7 of one, 9 of any two). " +
        "After a refusal for robot type, the number stays taken until the server restarts." +
        stallHint(),
    );
  }
}
