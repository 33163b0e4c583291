import { z } from "zod";
import { validate } from "../errors/validate.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData } from "../perception/seen-data.js";
import { type Field, type FieldOption, fieldOptionSchema } from "../soccer/field.js";
import { naoModel } from "../soccer/nao.js";
import { type RobotType, robotTypeSchema } from "../soccer/robot.js";
import { type Side, sideSchema, unumSchema } from "../soccer/side.js";
import type { BallEstimate } from "./ball/ball-estimate.js";
import { BallTracker } from "./ball/ball-tracker.js";
import { type RelativeBall, RelativeBallTracker } from "./ball/relative-ball.js";
import { Clock } from "./clock.js";
import { type GameEstimate, GameTracker, type GoalEvent } from "./game-tracker.js";
import type { PlayerEstimate } from "./players/player-track.js";
import { PlayerTracker } from "./players/player-tracker.js";
import type { PoseSource } from "./pose-source.js";
import { FilteredPose } from "./self/filtered-pose.js";
import type { BodyEstimate, LostReason, SelfEstimate } from "./self-estimate.js";
import { isInRange, Sighting } from "./sighting.js";

/**
 * The options of a {@link WorldModel}.
 *
 * @category World model
 */
export interface WorldModelOptions {
  /** The agent's team, which tells teammates from opponents. */
  teamName: string;
  /** The agent's Nao type. Default 0. */
  robotType?: RobotType;
  /** Default: the standard 30 x 20 m. */
  field?: FieldOption;
  /** The team's side, for messages that start after the server's one-time notice. The notice wins if it comes. */
  side?: Side;
  /** The agent's number, likewise. */
  unum?: number;
}

const optionsSchema = z.strictObject({
  teamName: z.string().min(1),
  robotType: robotTypeSchema.default(0),
  field: fieldOptionSchema,
  side: sideSchema.optional(),
  unum: unumSchema.optional(),
});

/** From the camera to the farthest of the agent's own limbs, and of a ball that they can touch, in metres. */
const OWN_REACH = 0.75;

/** The estimates of one cycle, each built when it is first read. */
interface Estimates {
  self?: SelfEstimate;
  body?: BodyEstimate<"torso">;
  ball?: BallEstimate;
  players?: readonly PlayerEstimate[];
  game?: GameEstimate;
}

/**
 * Where the agent, the ball and the other players are, in the team frame, from the agent's own percepts alone.
 * It reads no clock, so the same messages give the same estimates. Each estimate is an immutable value that stays
 * valid after later updates.
 *
 * @example
 * ```ts
 * const parser = new Parser();
 * const world = new WorldModel({ teamName: "Alpha", robotType: 0 });
 * for await (const message of readRecording("match.msgs.gz")) {
 *   world.update(parser.parse(message));
 *   console.log(world.self?.head.position ?? world.lostReason, world.ball?.velocity);
 * }
 * ```
 * @category World model
 */
export class WorldModel {
  /** The agent's team. */
  readonly teamName: string;
  /** The field that it localizes on. */
  readonly field: Field;

  #side: Side | undefined;
  #unum: number | undefined;
  #estimates: Estimates = {};
  #ball = new BallTracker();
  #players: PlayerTracker;
  readonly #clock = new Clock();
  readonly #pose: PoseSource;
  #relativeBall = new RelativeBallTracker();
  readonly #game = new GameTracker();
  readonly #camera = new Sighting();
  readonly #goalListeners = new Set<(goal: GoalEvent) => void>();

  /** Throws `INVALID_OPTIONS`. */
  constructor(options: WorldModelOptions) {
    const { teamName, robotType, field, side, unum } = validate(optionsSchema, options, "options for WorldModel");
    this.teamName = teamName;
    this.field = field;
    this.#unum = unum;
    this.#pose = new FilteredPose(naoModel(robotType), field);
    this.#players = new PlayerTracker(teamName);
    this.#takeSide(side);
  }

  /** The simulation time of the last message that had one, in seconds. */
  get time(): number | undefined {
    return this.#clock.time;
  }

  /** The agent's number, once it is known. */
  get unum(): number | undefined {
    return this.#unum;
  }

  /** The agent's pose and motion. `undefined` while the pose is unknown, and {@link lostReason} then says why. */
  get self(): SelfEstimate | undefined {
    return (this.#estimates.self ??= this.#pose.describeSelf());
  }

  /** Why {@link self} is `undefined`, if it is. */
  get lostReason(): LostReason | undefined {
    return this.#pose.lostReason;
  }

  /** The agent's body in the torso frame. It needs no pose. A joint that was never reported counts as 0. */
  get body(): BodyEstimate<"torso"> {
    return (this.#estimates.body ??= this.#pose.describeBody());
  }

  /** The ball, coasting while it is out of view. `undefined` until it is seen from a known pose, or if it has gone. */
  get ball(): BallEstimate | undefined {
    return (this.#estimates.ball ??= this.#ball.estimate());
  }

  /** The ball in the torso frame. It survives a lost pose, and is `undefined` only until the ball is first seen. */
  get relativeBall(): RelativeBall | undefined {
    return this.#relativeBall.estimate(this.#pose.torso, this.ball);
  }

  /** The other robots seen in the last 20 s: teammates first, each team by number. */
  get players(): readonly PlayerEstimate[] {
    return (this.#estimates.players ??= this.#players.estimates());
  }

  /** Scores, play mode and goals from our side. */
  get game(): GameEstimate {
    return (this.#estimates.game ??= this.#game.estimate(this.#side));
  }

  /** Calls `listener` once for each goal, at the end of the update that brings it. Returns a function that stops that. */
  onGoal(listener: (goal: GoalEvent) => void): () => void {
    this.#goalListeners.add(listener);
    return () => void this.#goalListeners.delete(listener);
  }

  /** Takes the next message. Give it every one, in order; gaps and damaged items only make the estimates less sure. */
  update(data: ParsedData): this {
    const cycles = this.#clock.advance(data.time);
    this.#estimates = {};
    this.#unum = data.gameState?.unum ?? this.#unum;
    this.#takeSide(data.gameState?.side);
    const ownLimbs = data.players.find((player) => this.#isSelf(player));

    this.#pose.update(data, cycles, ownLimbs);
    this.#relativeBall.update(this.#pose, cycles, isInRange(data.ball) ? data.ball : undefined);
    this.#ball.advance(cycles);
    this.#players.advance(cycles);
    if (data.hasVision) this.#look(data, ownLimbs);

    const goals = data.gameState ? this.#game.update(data.gameState, this.#side) : [];
    for (const goal of goals) for (const listener of this.#goalListeners) listener(goal);
    return this;
  }

  /**
   * Says that the agent answered the latest percept with a beam to `x`, `y` (metres) and `heading` (degrees) in the
   * team frame. An `Agent` calls it for you.
   */
  expectBeam(x: number, y: number, heading: number): void {
    this.#pose.expectBeam(x, y, heading);
  }

  /** Forgets the pose, the ball and the players, as after a trainer has moved them. The game is kept. */
  reset(): void {
    this.#pose.reset();
    this.#forgetObjects();
    this.#relativeBall = new RelativeBallTracker();
    this.#estimates = {};
  }

  #look(data: ParsedData, ownLimbs: PlayerData | undefined): void {
    const { camera } = this.#pose;
    if (!camera) return;
    const { position } = camera.pose;
    this.#camera.lookFrom(camera.pose, camera.positionVariance, camera.angleVariance, camera.noiseScale);
    this.#players.see(data.players, ownLimbs, this.#camera);
    if (!isInRange(data.ball)) return this.#ball.miss(this.#camera);
    this.#camera.place(data.ball);
    const isOurs = (x: number, y: number): boolean => Math.hypot(x - position.x, y - position.y) < OWN_REACH;
    this.#ball.see(this.#camera.toFix(), (x, y) => isOurs(x, y) || this.#players.isAnyoneAt(x, y));
  }

  /** Until the number is known, a headless teammate within reach is taken for the agent itself. */
  #isSelf({ team, unum, bodyParts }: PlayerData): boolean {
    if (team !== this.teamName) return false;
    if (this.#unum !== undefined) return unum === this.#unum;
    return !bodyParts.head && Object.values(bodyParts).every((part) => part.r < OWN_REACH);
  }

  #takeSide(side: Side | undefined): void {
    if (side === undefined || side === this.#side) return;
    this.#side = side;
    this.#pose.setSide(side);
    this.#forgetObjects();
  }

  #forgetObjects(): void {
    this.#ball = new BallTracker();
    this.#players = new PlayerTracker(this.teamName);
  }
}
