import { teamOn } from "../../../arena/match/settings.js";
import { firstWhere } from "../../../core/first-where.js";
import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import type { Side } from "../../../core/soccer/side.js";
import type { Place } from "../protocol.js";
import { type GameFrame, poseOf } from "./game-frame.js";
import type { PlayerId } from "./protocol.js";

/** The MuJoCo server's percepts can read 0.01 s less than their frame. */
const CLOCK_SLACK = { early: 0.011, late: 0.001 };
const NUMBERS = { ball: 3, robot: 7 };

/** A robot's head, upright, in the global frame. */
export interface Outline extends PlayerId {
  readonly side: Side;
  readonly head: Pose<"global">;
}

/** The ball and the heads in every frame of a game, small enough to stay in memory. */
export class Outlines {
  readonly #frames: { half: number; time: number; numbers: Float32Array }[] = [];

  /** Returns the frame's index. */
  add({ half, time, leftTeam, ball, players }: GameFrame): number {
    const { x = NaN, y = NaN, z = NaN } = ball?.position ?? {};
    const numbers = [x, y, z];
    for (const { side, unum, head } of players) {
      const { position, heading } = poseOf(head);
      numbers.push(teamOn(side, leftTeam), unum, side === "left" ? 1 : 0, position.x, position.y, position.z, heading);
    }
    return this.#frames.push({ half, time, numbers: new Float32Array(numbers) }) - 1;
  }

  /** The frame of a percept, in a game whose time only runs on in each half. */
  indexOf(half: number, time: number): number | undefined {
    const frames = this.#frames;
    const index = firstWhere(
      frames.length,
      (at) => (frames[at]!.half - half || frames[at]!.time - time + CLOCK_SLACK.late) > 0,
    );
    const found = frames[index];
    return found?.half === half && found.time <= time + CLOCK_SLACK.early ? index : undefined;
  }

  ball(index: number): Vector3D<"global"> {
    const [x, y, z] = this.#frames[index]!.numbers;
    return Vector3D.cartesian(x!, y!, z!);
  }

  robots(index: number): Outline[] {
    const { numbers } = this.#frames[index]!;
    return Array.from({ length: (numbers.length - NUMBERS.ball) / NUMBERS.robot }, (_, k) => {
      const [team, unum, isLeft, x, y, z, heading] = numbers.subarray(NUMBERS.ball + k * NUMBERS.robot);
      const head = Pose.fromHeading<"global">([x!, y!, z!], heading!);
      return { team: team ? 1 : 0, unum: unum!, side: isLeft ? "left" : "right", head };
    });
  }

  /** Where the ball is in `count` frames from `index` on (1) or back (-1), until it is put elsewhere. */
  ballPath(index: number, direction: 1 | -1, count: number, longestStep: number): Place[] {
    const path: Place[] = [];
    for (let at = index; path.length < count && this.#frames[at]; at += direction) {
      const { x, y } = this.ball(at);
      const [lastX, lastY] = path.at(-1) ?? [x, y];
      if (!(Math.hypot(x - lastX, y - lastY) <= longestStep)) break;
      path.push([Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000]);
    }
    return path;
  }
}
