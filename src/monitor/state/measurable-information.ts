import { DEGREES_PER_RADIAN, turnBetween } from "../../core/geometry/angles.js";
import { type Quaternion, radiansBetween } from "../../core/geometry/quaternion.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import { sideOfTeam } from "../../core/soccer/side.js";
import type { Player } from "../player.js";
import type { SimulationState } from "../simulation-state.js";
import type { PlayerId } from "../trainer/trainer.js";

/**
 * What changed between two {@link MeasurableInformation} values, later minus earlier, in the global frame.
 * A value is `undefined` if either of the two lacks it.
 *
 * @category Monitor
 */
export interface MeasuredChange {
  /** Seconds of game time, which stands still before kick-off. */
  readonly elapsedTime: number | undefined;
  /** How the ball moved, in metres. */
  readonly ballDisplacement: Vector3D<"global"> | undefined;
  /** How the torso moved, in metres. */
  readonly displacement: Vector3D<"global"> | undefined;
  /** The shortest turn between the two headings, in degrees, positive to the left. */
  readonly turn: number | undefined;
  /** The angle of the whole 3D rotation, tilt included, in degrees from 0 to 180. */
  readonly rotationAngle: number | undefined;
}

/**
 * An immutable copy of the time, the ball and one player's torso, for measuring a walk or a kick.
 *
 * @example
 * ```ts
 * const monitor = await RobocupMonitor.getMonitorInstance();
 * const striker = { side: "left", unum: 7 } as const;
 * const start = new MeasurableInformation(monitor.getSimulationState(), striker);
 * const later = await monitor.waitFor(({ gameState }) => gameState.time! >= start.time! + 5);
 * const { displacement, turn } = new MeasurableInformation(later, striker).since(start);
 * ```
 * @category Monitor
 */
export class MeasurableInformation {
  /** Game time, in seconds. */
  readonly time: number | undefined;
  /** The ball's centre in the global frame, in metres. */
  readonly ball: Vector3D<"global"> | undefined;
  /** The torso's centre in the global frame, in metres. */
  readonly position: Vector3D<"global"> | undefined;
  /** The torso's orientation in the global frame. */
  readonly rotation: Quaternion | undefined;
  /** The way that the torso faces, in degrees counter-clockwise from the global +x. */
  readonly heading: number | undefined;

  /**
   * `player` is an `Agent`, a {@link Player}, a side and number, or a position in `getPlayers()`.
   * Its values are `undefined` if it is not in the scene, and those of the ball too if the state is stale.
   */
  constructor(state: SimulationState, player?: PlayerId | number) {
    const scene = state.isStale ? undefined : state.getScene();
    const torso = scene && player !== undefined ? find(state, player)?.torso : undefined;
    this.time = state.gameState.time;
    this.ball = scene?.ballLocation;
    this.position = torso?.position;
    this.rotation = torso?.orientation;
    this.heading = torso?.heading;
    Object.freeze(this);
  }

  /** This one minus `earlier`. A turn from 170° to -170° is 20°. */
  since(earlier: MeasurableInformation): MeasuredChange {
    return Object.freeze({
      elapsedTime: change(earlier.time, this.time, (from, to) => to - from),
      ballDisplacement: change(earlier.ball, this.ball, (from, to) => to.minus(from)),
      displacement: change(earlier.position, this.position, (from, to) => to.minus(from)),
      turn: change(earlier.heading, this.heading, turnBetween),
      rotationAngle: change(earlier.rotation, this.rotation, (a, b) => radiansBetween(a, b) * DEGREES_PER_RADIAN),
    });
  }
}

function find(state: SimulationState, player: PlayerId | number): Player | undefined {
  const scene = state.getScene();
  if (typeof player === "number") return scene.getPlayers()[player];
  const side = sideOfTeam(state.gameState, player.teamName) ?? player.side;
  if (side && player.unum !== undefined) return scene.getPlayer(side, player.unum);
  return scene.getPlayers().find((other) => other === player);
}

function change<Value, Result>(
  from: Value | undefined,
  to: Value | undefined,
  between: (from: Value, to: Value) => Result,
): Result | undefined {
  return from === undefined || to === undefined ? undefined : between(from, to);
}
