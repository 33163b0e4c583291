import { z } from "zod";
import { formatNumber } from "../../effectors/commands.js";
import { validate } from "../../errors/validate.js";
import { normalizeAngle } from "../../geometry/angles.js";
import { type Triple, Vector3D } from "../../geometry/vector.js";
import { PLAY_MODES, type PlayMode } from "../../soccer/play-mode.js";
import { type Side, sideSchema, unumSchema } from "../../soccer/side.js";
import type { Move } from "./command-outbox.js";

/**
 * Names a robot to the trainer. An `Agent` and a {@link Player} both fit; one without side or number is refused.
 *
 * @category Trainer
 */
export interface PlayerId {
  readonly side: Side | undefined;
  readonly unum: number | undefined;
}

/** Asks the server to send all monitors a full frame. */
export const REQUEST_FULL_STATE = "(reqfullstate)";

const WIRE_SIDES = { left: "Left", right: "Right" };
const bounded = z.number().min(-1e6).max(1e6);
const amount = bounded.min(0);
const goals = z.int().min(0).max(1e6);
const tripleSchema = z.tuple([bounded, bounded, bounded]);
const playerSchema = z.object({ side: sideSchema, unum: unumSchema });

/**
 * Controls the match. Positions are metres and velocities m/s, in the **global** frame.
 *
 * Each call checks its values (`INVALID_COMMAND`), sends and returns at once; it throws `MONITOR_CLOSED` if the
 * connection has ended. The server reads commands every 0.04 s and never replies, so use
 * {@link RobocupMonitor.waitFor} to see the effect. Before kick-off it undoes placements of the ball, and of players in
 * the opponent's half.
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
  readonly #playModes: () => readonly PlayMode[] | undefined;

  /** @internal */
  constructor(send: (command: string, move?: Move) => void, playModes: () => readonly PlayMode[] | undefined) {
    this.#send = send;
    this.#playModes = playModes;
  }

  /**
   * Puts a robot's torso at `position`, at rest. With a `heading` (degrees counter-clockwise from +x, so 0 faces the
   * right team's goal) it is also set upright; without, it keeps its orientation, and waits up to 0.08 s if
   * the robot has just been moved, because the server would add the two moves up.
   */
  movePlayer(player: PlayerId, position: Triple | Vector3D<"global">, heading?: number): void {
    const place = coordinates(position, "position");
    const robot = who(player);
    if (heading === undefined) return this.#send(`(agent ${robot} (pos ${place}))`, { robot, isShift: true });
    // The server's angle 0 faces +y.
    const angle = formatNumber(normalizeAngle(checked(bounded, heading, "heading") - 90));
    this.#send(`(agent ${robot} (move ${place} ${angle}))`, { robot, isShift: false });
  }

  /** Sets a robot's battery value, which the Nao does not use. */
  setBattery(player: PlayerId, level: number): void {
    this.#send(`(agent ${who(player)} (battery ${formatNumber(checked(amount, level, "battery level"))}))`);
  }

  /** Puts the ball's centre at `position`: at rest, with a new `velocity`, or with `"keep"` still moving as it was. */
  moveBall(position: Triple | Vector3D<"global">, velocity: Triple | Vector3D<"global"> | "keep" = [0, 0, 0]): void {
    const motion = velocity === "keep" ? "" : ` (vel ${coordinates(velocity, "velocity")})`;
    this.#send(`(ball (pos ${coordinates(position, "position")})${motion})`);
  }

  /** Gives the ball a velocity where it is, and clears its spin. */
  setBallVelocity(velocity: Triple | Vector3D<"global">): void {
    this.#send(`(ball (vel ${coordinates(velocity, "velocity")}))`);
  }

  /** Sets one of the play modes that this server lists. */
  setPlayMode(mode: PlayMode): void {
    this.#send(`(playMode ${checked(z.enum(this.#playModes() ?? PLAY_MODES), mode, "play mode")})`);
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
    this.#send(`(time ${formatNumber(checked(amount, time, "game time"))})`);
  }

  /** Sets both teams' goals. */
  setScore(left: number, right: number): void {
    this.#send(`(score (left ${checked(goals, left, "left score")}) (right ${checked(goals, right, "right score")}))`);
  }

  /** Marks a robot, the one after the marked one, or none. */
  selectPlayer(player: PlayerId | "next" | "none"): void {
    this.#send(player === "next" ? "(select)" : `(select ${player === "none" ? "(unum -1)" : who(player)})`);
  }

  /** Puts a robot beside the pitch. */
  repositionPlayer(player: PlayerId | "selected"): void {
    if (player === "selected") return this.#send("(repos)");
    const robot = who(player);
    this.#send(`(repos ${robot})`, { robot, isShift: true });
  }

  /** Removes a robot. Its agent stays connected and gets its last percept again in every cycle. */
  killPlayer(player: PlayerId | "selected"): void {
    this.#send(player === "selected" ? "(kill)" : `(kill ${who(player)})`);
  }

  /** Asks for a full frame, whose poses are exact. Every monitor gets it. */
  requestFullState(): void {
    this.#send(REQUEST_FULL_STATE);
  }

  /** Makes the server exit. */
  killServer(): void {
    this.#send("(killsim)");
  }
}

function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  return validate(schema, value, `${name} for the trainer`, "INVALID_COMMAND");
}

function who(player: PlayerId): string {
  const { side, unum } = checked(playerSchema, player, "player");
  return `(unum ${unum}) (team ${WIRE_SIDES[side]})`;
}

function coordinates(value: Triple | Vector3D, name: string): string {
  return checked(tripleSchema, value instanceof Vector3D ? value.toArray() : value, name)
    .map(formatNumber)
    .join(" ");
}
