import type { Vector3D } from "../../core/geometry/vector.js";
import type { Side } from "../../core/soccer/side.js";
import { positionOf } from "./node-pose.js";
import { Player } from "../player.js";
import type { SceneGraphPart } from "../parsing/scene-graph-part-parser.js";
import type { SceneLayout } from "./scene-layout.js";

/**
 * The ball and the robots in one frame. Immutable.
 *
 * @example
 * ```ts
 * for await (const state of readMonitorLog("sparkmonitor.log")) {
 *   const scene = state.getScene();
 *   console.log(scene.ballLocation, scene.getPlayer("left", 7)?.torso?.position);
 * }
 * ```
 * @category Monitor
 */
export class Scene {
  /** The ball's centre in the global frame, in metres. `undefined` if there is no ball or its matrix holds junk. */
  readonly ballLocation: Vector3D<"global"> | undefined;

  readonly #layout: SceneLayout;
  readonly #matrices: SceneGraphPart["matrices"];
  #players: readonly Player[] | undefined;

  /** @internal */
  constructor(layout: SceneLayout, matrices: SceneGraphPart["matrices"]) {
    const ball = layout.ballNode === undefined ? undefined : matrices[layout.ballNode];
    this.ballLocation = ball ? positionOf(ball) : undefined;
    this.#layout = layout;
    this.#matrices = matrices;
    Object.freeze(this);
  }

  /** @internal The same object for as long as the robots and their sides are. */
  get layout(): SceneLayout {
    return this.#layout;
  }

  /** Every robot in scene-graph order, those that the server has not accepted included. */
  getPlayers(): readonly Player[] {
    return (this.#players ??= Object.freeze(this.#layout.robots.map((robot) => new Player(robot, this.#matrices))));
  }

  /** The robot with this number in the team that plays on this side now. */
  getPlayer(side: Side, unum: number): Player | undefined {
    return this.getPlayers().find((player) => player.side === side && player.unum === unum);
  }
}
