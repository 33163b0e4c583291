import { z } from "zod";
import { validate } from "../../core/errors/validate.js";
import { type PointInput, type Triple, Vector3D } from "../../core/geometry/vector.js";
import { PLAY_MODES, type PlayMode } from "../../core/soccer/play-mode.js";
import type { RobotType } from "../../core/soccer/robot.js";
import { type Side, sideOfTeam, sideSchema } from "../../core/soccer/side.js";
import type { SimulationState } from "../simulation-state.js";
import type { Move } from "./command-outbox.js";
import { type TrainerCommands, who, WIRE_SIDES } from "./trainer-commands.js";
import type { PlayerName, StartingScene } from "../../core/soccer/starting-scene.js";

/**
 * Names a robot to the trainer. An `Agent` and a {@link Player} both fit; one without side or number is refused.
 *
 * @category Trainer
 */
export interface PlayerId {
  readonly side: Side | undefined;
  readonly unum: number | undefined;
  /** With it, the side is the one that this team plays on now, also after a swap at half time. */
  readonly teamName?: string | undefined;
  /** Tells its standing height while the monitor does not show it yet. */
  readonly robotType?: RobotType | undefined;
}

const bounded = z.number().min(-1e6).max(1e6);
const amount = bounded.min(0);
const goals = z.int().min(0).max(1e6);

/**
 * Controls the match. Positions are metres and velocities m/s, in the **global** frame.
 *
 * Each call checks its values (`INVALID_COMMAND`), sends and returns at once; it throws `MONITOR_CLOSED` if the
 * connection has ended. The server reads commands every 0.04 s and never replies, so use
 * {@link RobocupMonitor.waitFor} to see the effect. Before kick-off SimSpark undoes placements of the ball, and of
 * players in the opponent's half.
 *
 * The MuJoCo server has only `movePlayer`, `moveBall`, `kickOff` and `dropBall`. There the others throw
 * `INVALID_COMMAND`, with what to use instead.
 *
 * @example
 * ```ts
 * const { trainer } = await RobocupMonitor.getMonitorInstance();
 * trainer.setPlayMode("PlayOn");
 * trainer.movePlayer({ side: "left", unum: 7 }, [-2, 0, 0.4], 0);
 * trainer.moveBall([-1.7, 0, 0.042]);
 * ```
 * @category Trainer
 */
export class Trainer {
  readonly #send: (command: string, move?: Move) => void;
  readonly #commands: TrainerCommands;
  readonly #state: () => SimulationState;

  /** @internal */
  constructor(send: (command: string, move?: Move) => void, commands: TrainerCommands, state: () => SimulationState) {
    this.#send = send;
    this.#commands = commands;
    this.#state = state;
  }

  /**
   * Puts a robot's torso at `position`, at rest; `[x, y]` is at its standing height. With a `heading` (degrees
   * counter-clockwise from +x, so 0 faces the right team's goal) it is also set upright. Without, it keeps its
   * orientation, and on SimSpark waits up to 0.08 s if the robot has just been moved, because the server would add the
   * two moves up. The MuJoCo server also sets its joints to 0.
   */
  movePlayer(player: PlayerId, position: PointInput<"global">, heading?: number): void {
    const commands = this.#commands;
    const name = this.#nameOf(player);
    const shown = this.#state().getScene().getPlayer(name.side, name.unum);
    const place = this.#position(position, commands.standingHeight(shown?.robotType ?? player.robotType));
    const command =
      heading === undefined
        ? commands.shiftPlayer(name, place, shown?.torso?.orientation)
        : commands.placePlayer(name, place, checked(bounded, heading, "heading"));
    this.#send(command, { robot: who(name), isShift: heading === undefined && commands.movesAreShifts });
  }

  /** Sets a robot's battery value, which the Nao does not use. */
  setBattery(player: PlayerId, level: number): void {
    this.#send(this.#commands.setBattery(this.#nameOf(player), checked(amount, level, "battery level")));
  }

  /**
   * Puts the ball's centre at `position`, where `[x, y]` is on the ground: at rest, with a new `velocity`, or with
   * `"keep"` still moving as it was.
   */
  moveBall(position: PointInput<"global">, velocity: PointInput<"global"> | "keep" = [0, 0, 0]): void {
    const place = this.#position(position, this.#state().environment.ballRadius ?? this.#commands.ballRadius);
    this.#send(this.#commands.moveBall(place, velocity === "keep" ? undefined : this.#velocity(velocity)));
  }

  /** Gives the ball a velocity where it is, and clears its spin. */
  setBallVelocity(velocity: PointInput<"global">): void {
    this.#send(this.#commands.setBallVelocity(this.#velocity(velocity)));
  }

  /** Sets one of the play modes that this server lists. */
  setPlayMode(mode: PlayMode): void {
    const modes = z.enum(this.#state().environment.playModes ?? PLAY_MODES);
    this.#send(this.#commands.setPlayMode(checked(modes, mode, "play mode")));
  }

  /** @internal The play mode that a scene needs. Without one of its own it needs none, unless the referee would undo it. */
  modeFor(scene: StartingScene<PlayerName>): PlayMode | undefined {
    const { gameState, environment } = this.#state();
    const staysOpen = gameState.playMode === "PlayOn" && scene.ball !== undefined;
    const mode =
      scene.playMode ?? (staysOpen || this.#commands.undoes(gameState.playMode, scene) ? "PlayOn" : undefined);
    return mode && checked(z.enum(environment.playModes ?? PLAY_MODES), mode, "play mode");
  }

  /** @internal Brings that mode about. */
  startEpisode(mode: PlayMode): void {
    this.#send(this.#commands.startEpisode(mode));
  }

  /** @internal Makes the referee forget the last episode, which may move the ball and these robots. Gives the test for that. */
  clearReferee(players: readonly PlayerName[]): () => boolean {
    const { command, isDone } = this.#commands.clearReferee(players);
    this.#send(command);
    return () => isDone(this.#state().getScene().ballLocation);
  }

  /** Starts play with a kick-off for `side`. Without one, the server chooses. */
  kickOff(side?: Side): void {
    this.#send(`(kickOff ${side === undefined ? "None" : WIRE_SIDES[checked(sideSchema, side, "side")]})`);
  }

  /** Calls a drop ball, and play goes on. */
  dropBall(): void {
    this.#send("(dropBall)");
  }

  /** Sets the game time, in seconds. */
  setTime(time: number): void {
    this.#send(this.#commands.setTime(checked(amount, time, "game time")));
  }

  /** Sets both teams' goals. */
  setScore(left: number, right: number): void {
    this.#send(this.#commands.setScore(checked(goals, left, "left score"), checked(goals, right, "right score")));
  }

  /** Marks a robot, the one after the marked one, or none. */
  selectPlayer(player: PlayerId | "next" | "none"): void {
    this.#send(this.#commands.selectPlayer(player === "next" || player === "none" ? player : this.#nameOf(player)));
  }

  /** Puts a robot beside the pitch. */
  repositionPlayer(player: PlayerId | "selected"): void {
    if (player === "selected") return this.#send(this.#commands.repositionPlayer(player));
    const name = this.#nameOf(player);
    this.#send(this.#commands.repositionPlayer(name), { robot: who(name), isShift: true });
  }

  /** Removes a robot. Its agent stays connected and gets its last percept again in every cycle. */
  killPlayer(player: PlayerId | "selected"): void {
    this.#send(this.#commands.killPlayer(player === "selected" ? player : this.#nameOf(player)));
  }

  /** Asks for a full frame, whose poses are exact. Every monitor gets it. */
  requestFullState(): void {
    this.#send(this.#commands.requestFullState());
  }

  /** Makes the server exit. */
  killServer(): void {
    this.#send(this.#commands.killServer());
  }

  #nameOf(player: PlayerId): PlayerName {
    const { side, unum } = checked(z.object({ side: sideSchema, unum: this.#commands.limits.unum }), player, "player");
    return { side: sideOfTeam(this.#state().gameState, player.teamName) ?? side, unum };
  }

  #position(point: PointInput<"global">, usualHeight: number): Triple {
    return checked(this.#commands.limits.position, coordinates(point, usualHeight), "position");
  }

  #velocity(point: PointInput<"global">): Triple {
    return checked(this.#commands.limits.velocity, coordinates(point, 0), "velocity");
  }
}

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  return validate(schema, value, `${name} for the trainer`, "INVALID_COMMAND");
}

/** Not yet checked. `z` completes `[x, y]`. */
function coordinates(point: unknown, z: number): unknown {
  if (point instanceof Vector3D) return point.toArray();
  return Array.isArray(point) && point.length === 2 ? [point[0], point[1], z] : point;
}
