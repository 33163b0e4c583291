import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { PlayerName } from "../../core/soccer/starting-scene.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import { sideOfTeam, TEAM_SIZE } from "../../core/soccer/side.js";
import type { Application, Handshake } from "../handshake.js";

/**
 * This server reads only a first frame's first list. SimSpark, reached by mistake, would stay silent, and in sync mode
 * stand still for everybody. This makes it send a percept, which shows the mistake at once.
 */
const SIMSPARK_PROBE = "(scene rsg/agent/nao/nao.rsg)";

/**
 * The server's ports open before its first physics step, and a robot that joins before that step crashes it. A robot
 * that it does not have is harmless, and is refused by the loop that steps. So that one is asked for first.
 */
export const NO_ROBOT = "none";

/**
 * Sends `init`, which the server accepts with a percept or refuses by closing the connection. It takes 0 as a number
 * like any other, so the lowest free one is found by trying each.
 */
export class MujocoHandshake implements Handshake {
  identity: PlayerName | undefined;
  readonly startAdvice = "Start rcssservermj, and check the host and port.";
  #unum: number;
  #isRunning = false;

  constructor(private readonly application: Application) {
    this.#unum = application.unum || 1;
  }

  get firstFrame(): string {
    const { robotType, teamName } = this.application;
    return `(init ${this.#isRunning ? robotType : NO_ROBOT} ${teamName} ${this.#unum})${SIMSPARK_PROBE}`;
  }

  get hasLeftEntrance(): boolean {
    return this.identity !== undefined;
  }

  take({ gameState }: ParsedData): string {
    const side = sideOfTeam(gameState, this.application.teamName);
    if (side) this.identity = { side, unum: this.#unum };
    return "";
  }

  noteRunning(): void {
    this.#isRunning = true;
  }

  takeClosing(address: string): PitchsightError | undefined {
    const { teamName, unum, robotType } = this.application;
    if (!this.#isRunning) return void this.noteRunning();
    if (unum === 0 && this.#unum++ < TEAM_SIZE) return undefined;
    return new PitchsightError(
      "INIT_REFUSED",
      `${address} refused ${teamName} ${unum || "(any number)"} of robot type ${robotType}. It does that if the ` +
        "number is taken, the team is full (7 players under the league's rules), or two other team names were used " +
        "since it started.",
    );
  }

  describeRefusal(): string {
    return "Its percepts do not name this team, so they may be a replay of another team's.";
  }
}
