import type { ParsedData } from "../perception/parsed-data.js";
import type { Field } from "../soccer/field.js";
import type { RobotType } from "../soccer/robot.js";
import type { Side } from "../soccer/side.js";
import type { GameEstimate } from "../world/game-tracker.js";
import type { LostReason, Posture } from "../world/self-estimate.js";
import type { WorldModel } from "../pipeline/world-model.js";
import { packEstimates, unpackEstimates, unpackTruth } from "./packing.js";

/** One message, and what the world model made of it. */
export interface KeptFrame {
  readonly message: Buffer;
  readonly time: number | undefined;
  readonly hasVision: boolean;
  readonly hasIssues: boolean;
  readonly lost: LostReason | undefined;
  readonly posture: Posture | undefined;
  readonly game: Pick<GameEstimate, "time" | "playMode" | "ourScore" | "theirScore">;
  readonly estimates: Float32Array;
  hasTruth: boolean;
  truth: Float32Array | undefined;
  /** Metres. */
  headError: number | undefined;
  ballError: number | undefined;
}

/** Whose percepts a history holds. */
export interface InspectedAgent {
  readonly teamName: string;
  readonly robotType: RobotType;
  readonly field: Field;
  side?: Side;
  unum?: number;
}

/** The frames that the page can show. Past either limit it forgets the oldest, but never the newest. */
export class History {
  /** The oldest kept frame's index. */
  first = 0;
  /** The share of the file that is read, while one is being read. */
  progress: number | undefined;
  readonly warnings: string[] = [];
  readonly #frames = new Map<number, KeptFrame>();
  #bytes = 0;

  constructor(
    readonly agent: InspectedAgent,
    readonly source: { file?: string; mostFrames?: number; mostBytes?: number },
  ) {}

  /** One past the newest frame's index. */
  get end(): number {
    return this.first + this.#frames.size;
  }

  at(index: number): KeptFrame | undefined {
    return this.#frames.get(index);
  }

  /** Keeps a frame of the message that `world` has just taken. */
  add(frame: KeptFrame, world: WorldModel): void {
    this.agent.side = world.game.side;
    this.agent.unum = world.unum;
    this.#frames.set(this.end, frame);
    const { mostFrames = Infinity, mostBytes = Infinity } = this.source;
    // Only where it counts, as an archived frame would have to be unpacked for it.
    if (mostBytes < Infinity) this.#bytes += frame.message.length;
    while (this.#frames.size > mostFrames || (this.#bytes > mostBytes && this.#frames.size > 1)) {
      this.#bytes -= this.at(this.first)!.message.length;
      this.#frames.delete(this.first++);
    }
  }

  /** The indexes of the frames with a `See`, newest first, from `index` back over at most `reach` messages. */
  seeingFrames(index: number, reach: number): number[] {
    return Array.from({ length: reach + 1 }, (_, back) => index - back).filter((at) => this.at(at)?.hasVision);
  }
}

/** The frame of the message that `world` has just taken, as yet without truth. */
export function captureFrame(message: Buffer, data: ParsedData, world: WorldModel): KeptFrame {
  const { time, playMode, ourScore, theirScore } = world.game;
  return {
    message,
    time: world.time,
    hasVision: data.hasVision,
    hasIssues: data.issues.length > 0,
    lost: world.lostReason,
    posture: (world.self ?? world.body).posture,
    game: { time, playMode, ourScore, theirScore },
    estimates: packEstimates(world),
    hasTruth: false,
    truth: undefined,
    headError: undefined,
    ballError: undefined,
  };
}

/** Gives a frame its packed truth, and the errors against it. */
export function attachTruth(frame: KeptFrame, truth: Float32Array): void {
  const { self, ball } = unpackEstimates(frame.estimates);
  const real = unpackTruth(truth);
  frame.hasTruth = true;
  frame.truth = truth;
  frame.headError = self && Math.hypot(...self.position.map((value, axis) => value - real.head[axis]!));
  frame.ballError = ball && Math.hypot(ball.position[0] - real.ball[0], ball.position[1] - real.ball[1]);
}
