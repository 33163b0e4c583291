import type { Vector3D } from "../core/geometry/vector.js";
import type { Field } from "../servers/field.js";
import type { PlayerName, StartingScene } from "../core/soccer/starting-scene.js";
import type { Application } from "../servers/handshake.js";
import type { ArenaFoul, ArenaTruth, PlayerIdentity } from "./truth.js";

/** How an arena wants its server. */
export interface EngineSettings {
  readonly seed: number;
  /** `undefined` leaves it as the real server has it. */
  readonly noise?: boolean | undefined;
  readonly field: Field;
  /** `Infinity` if the half never ends. */
  readonly halfSeconds: number;
}

/** One socket's part in a game, from the handshake on. */
export interface Connection {
  /**
   * `outside` has no robot. Sync mode waits for one that is `awaited`, and for a while for a `newcomer`, which may leave
   * its answer out.
   */
  readonly state: "outside" | "ready" | "newcomer" | "awaited";
  /** An error closes the socket, and `INIT_REFUSED` tells why. */
  obey(frame: Uint8Array): void;
  /** What to send in this cycle. */
  takePercept(): string | undefined;
  close(): void;
}

/** A server's game in this process. It does no I/O and reads no clock. */
export interface Simulator {
  /** The cycle of the latest percepts. */
  readonly truth: ArenaTruth;
  /** Oldest first. */
  readonly fouls: readonly ArenaFoul[];
  /** Throws `INIT_REFUSED` with the reason. */
  join(application: Application): PlayerIdentity;
  leave(player: PlayerName): void;
  /** The player's percept of the latest cycle. Empty until it has one. */
  percept(player: PlayerName): string;
  /** Takes a frame of commands. As on the servers, the second percept from now shows their effect. */
  answer(player: PlayerName, frame: string | Uint8Array): void;
  /** For one more socket on the agents' port. */
  connect(): Connection;
  /** Takes a frame of trainer commands, and says if they ask the server to end. */
  train(frame: string | Uint8Array): "kill" | void;
  /** The frames for one more monitor. Ask after every step: some cycles have none. */
  createFeed(): { nextFrame(): string | undefined };
  step(): void;
  /** Takes the place of one step, whose percepts show this scene, with an image. */
  reset(scene: StartingScene<PlayerName>): void;
  /** In N·s, on the torso's centre of mass, within the next step. Absent where robots have no dynamics. */
  push?(player: PlayerName, impulse: Vector3D<"global">): void;
  /** Plain data, which only `restore` reads. */
  save?(): unknown;
  restore?(saved: unknown): void;
  dispose?(): void;
}
