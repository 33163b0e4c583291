import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { PlayerName } from "../../core/soccer/starting-scene.js";
import type { ParsedData } from "../../perception/parsed-data.js";
import type { Application, Handshake } from "../handshake.js";

/** By then a refused robot has been moved away too. */
const PERCEPTS_AT_ENTRANCE = 10;

/** Builds the robot with `scene`, asks for a place with `init`, and waits for the one percept that confirms it. */
export class SimsparkHandshake implements Handshake {
  identity: PlayerName | undefined;
  readonly startAdvice =
    'Start rcssserver3d or "pitchsight serve", and check the host and port. For rcssservermj, set server: "mujoco".';
  readonly firstFrame: string;
  #percepts = 0;
  /** What piled up while this process was busy is older than `init`, and says nothing about its fate. */
  #backlog = 0;

  constructor(private readonly application: Application) {
    this.firstFrame = `(scene rsg/agent/nao/nao_hetero.rsg ${application.robotType})`;
  }

  /** The server builds every robot on the same spot, and moves it away at `init`. */
  get hasLeftEntrance(): boolean {
    return this.identity !== undefined || this.#percepts > this.#backlog + PERCEPTS_AT_ENTRANCE;
  }

  take({ gameState }: ParsedData, waiting: number): string {
    const { teamName, unum } = this.application;
    if (this.#percepts === 0) this.#backlog = waiting;
    if (gameState?.side && gameState.unum !== undefined) this.identity = { side: gameState.side, unum: gameState.unum };
    // No command but `scene` exists until the robot is built, which the first percept shows.
    return this.#percepts++ === 0 ? `(init (unum ${unum})(teamname ${teamName}))` : "";
  }

  takeClosing(address: string): PitchsightError {
    return new PitchsightError(
      "CONNECTION_CLOSED",
      `${address} closed the connection before any percept. The MuJoCo server does that to SimSpark's handshake: ` +
        'for it, pass server: "mujoco".',
    );
  }

  describeRefusal(): string {
    return (
      "It refuses silently if the number is taken, the team is full, two other team names were used since it " +
      "started, or the team has too many of one robot type (7 of one, 9 of any two). After a refusal for robot " +
      "type, the number stays taken until the server restarts."
    );
  }
}
