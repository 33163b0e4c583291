import { Pose } from "../../../core/geometry/pose.js";
import { Vector3D } from "../../../core/geometry/vector.js";
import { sideSchema } from "../../../core/soccer/side.js";
import type { ReadLogOptions } from "../../../recording/log-messages.js";
import { readTruth, type TruthLine, type TruthPose } from "../../../recording/truth.js";
import { robotModel } from "../../../servers/options.js";
import { movingBall } from "../../../simulation/physics/ball.js";
import { torsoUnder } from "../bodies.js";
import type { Account } from "./agreement.js";
import { type GameFrame, type GameRobot, roughRobot } from "./game-frame.js";
import type { PlayerCycle } from "./player-cycles.js";

/** A monitor shows every second cycle. Lines at most this many seconds apart have the ball interpolated between them. */
const LONGEST_GAP = 0.055;
const SAME_TIME = 0.004;

/** Reads a truth file along with the recordings of its match. */
export class TruthReader {
  readonly #lines: AsyncGenerator<TruthLine>;
  /** The lines around the time that was last asked for. */
  #before: TruthLine | undefined;
  #after: TruthLine | undefined;

  constructor(
    readonly file: string,
    options: ReadLogOptions,
  ) {
    this.#lines = readTruth(file, options);
  }

  /** Whether it has given no line so far. */
  get isEmpty(): boolean {
    return !this.#after;
  }

  /** The truth of the players' cycle, if the file has it. Their joints complete their own robots. */
  async at(cycles: readonly PlayerCycle[]): Promise<(Pick<GameFrame, "ball" | "players"> & Account) | undefined> {
    const { time } = cycles[0]!;
    while ((this.#after?.time ?? -Infinity) < time - SAME_TIME) {
      const next = await this.#lines.next();
      if (next.done) return undefined;
      [this.#before, this.#after] = [this.#after, next.value];
    }
    const after = this.#after!;
    const before = this.#before && after.time - this.#before.time <= LONGEST_GAP ? this.#before : undefined;
    if (!before && after.time > time + SAME_TIME) return undefined;
    const seconds = after.time - (before?.time ?? -Infinity);
    const { position, velocity } = movingBall(Vector3D.from(after.ball), before && Vector3D.from(before.ball), seconds);
    const ball = { velocity, position: position.minus(velocity.times(after.time - time)) };
    const players = robotsOf(after, cycles);
    const places = Object.entries({ ball: after.ball, ...headsOf(after) }).map(
      ([key, [x, y, z]]) => [key, { position: { x, y, z }, sigma: 0 }] as const,
    );
    return { file: this.file, isTruth: true, places: new Map(places), ball, players };
  }

  async close(): Promise<void> {
    await this.#lines.return(undefined);
  }
}

const headsOf = ({ players }: TruthLine): Record<string, TruthLine["players"][string]["head"]> =>
  Object.fromEntries(Object.entries(players).map(([key, { head }]) => [key, head]));

const poseFrom = ([x, y, z, ...orientation]: TruthPose): Pose | undefined =>
  orientation.some(Boolean) ? Pose.from({ position: [x, y, z], orientation }) : undefined;

function robotsOf({ players }: TruthLine, cycles: readonly PlayerCycle[]): GameRobot[] {
  return Object.entries(players).flatMap(([key, truth]): GameRobot | [] => {
    const [side, unum] = [sideSchema.safeParse(key.split("-")[0]).data, Number(key.split("-")[1])];
    if (!side || !Number.isInteger(unum)) return [];
    const own = cycles.find((cycle) => cycle.side === side && cycle.mind.unum === unum);
    const head = truth.head.length === 7 ? poseFrom(truth.head) : undefined;
    const [x, y, z] = truth.head;
    if (!own || !head) return roughRobot(side, unum, Vector3D.cartesian(x, y, z), truth.heading ?? head?.heading);
    const [{ robotType }, { joints }] = [own.player.agent, own.data];
    const torso = (truth.torso && poseFrom(truth.torso)) ?? torsoUnder(head, robotModel(robotType), joints);
    return { side, unum, robotType, head, torso, joints };
  });
}
