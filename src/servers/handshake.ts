import type { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { PlayerName } from "../core/soccer/starting-scene.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { RobotType } from "../core/soccer/robot.js";

/** The place in a team that an agent asks for. */
export interface Application {
  readonly teamName: string;
  /** 0 takes the lowest free number. */
  readonly unum: number;
  readonly robotType: RobotType;
}

/** Follows a server's replies until it accepts the agent. It does no I/O. */
export interface Handshake {
  /** What to do if nothing listens at the address. */
  readonly startAdvice: string;
  /** What opens a connection. */
  readonly firstFrame: string;
  /** Set by the percept that accepts the agent. */
  readonly identity: PlayerName | undefined;
  /** Whether the next agent may come in. */
  readonly hasLeftEntrance: boolean;
  /** The commands that answer the next percept. `waiting` counts the later ones that have come already. */
  take(data: ParsedData, waiting: number): string;
  /** Another agent has just got in, so the server is past its start. */
  noteRunning?(): void;
  /**
   * The server closed the connection before any percept. Returns the likely cause, or nothing if a new connection, with
   * a new {@link firstFrame}, may succeed.
   */
  takeClosing(address: string): PitchsightError | undefined;
  /** Why the server has probably not accepted the agent, although it sends percepts. */
  describeRefusal(): string;
}
