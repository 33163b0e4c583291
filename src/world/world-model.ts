import { z } from "zod";
import type { Dialect } from "../servers/dialect.js";
import { adviceFor, DIALECTS } from "../servers/index.js";
import { checkByServer, robotModel, setupShape } from "../servers/options.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import { Vector3D } from "../core/geometry/vector.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { PlayerData } from "../perception/seen-data.js";
import { Field, type FieldOption } from "../servers/field.js";
import type { BallPhysics } from "../core/soccer/ball-motion.js";
import type { RobotModel, RobotType } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import { type Side, sideOfTeam, sideSchema } from "../core/soccer/side.js";
import type { BallEstimate } from "./ball/ball-estimate.js";
import { type RelativeBall, RelativeBallTracker } from "./ball/relative-ball.js";
import { Clock } from "./clock.js";
import { type GameEstimate, GameTracker, type GoalEvent } from "./game-tracker.js";
import { type MatchSettings, matchSettingsShape } from "./match-settings.js";
import { ObjectTracker } from "./object-tracker.js";
import { type Observation, toTrackObservation } from "./observation.js";
import type { PlayerEstimate } from "./players/player-estimate.js";
import type { PoseSource } from "./pose-source.js";
import type { BodyEstimate, LostReason, SelfEstimate } from "./self-estimate.js";
import { isInRange } from "./sighting.js";
import { TeleportCount } from "./teleport-count.js";
import type { TrackingModel } from "./tracking-model.js";
import type { WorldInput } from "./world-input.js";

/**
 * The options of a {@link WorldModel}.
 *
 * @category World model
 */
export interface WorldModelOptions extends MatchSettings {
  /** The agent's team, which tells teammates from opponents. */
  teamName: string;
  /** Whose percepts it takes. Default `"simspark"`. */
  server?: ServerName;
  /** The agent's robot. Default: Nao type 0, or on the MuJoCo server `"T1"`. */
  robotType?: RobotType;
  /** Default: the server's standard field. On the MuJoCo server the landmarks correct it. */
  field?: FieldOption;
  /** `false` ignores the torso's pose that the MuJoCo server sends, to practise for a server without it. Default `true`. */
  sentPose?: boolean;
  /** The team's side, for messages that start after the one percept that names it. A side that the server names wins. */
  side?: Side;
  /** The agent's number, likewise. */
  unum?: number;
}

const checkOptions = checkByServer((dialect) => {
  const { least, most } = dialect.createTracking(Field.from(undefined, dialect.name)).rules.shirtNumbers;
  return z.strictObject({
    teamName: z.string().min(1),
    ...setupShape(dialect),
    ...matchSettingsShape,
    sentPose: z.boolean().default(true),
    side: sideSchema.optional(),
    unum: z.int().min(least).max(most).optional(),
  });
});

const settingsSchema = z.strictObject(matchSettingsShape);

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
  /** The agent's body. */
  readonly robot: RobotModel;
  /** Whether it uses a pose that the server sends. */
  readonly sentPose: boolean;

  #side: Side | undefined;
  #unum: number | undefined;
  #estimates: Estimates = {};
  #relativeBall = new RelativeBallTracker();
  readonly #clock = new Clock();
  #cycle = 0;
  readonly #teleports = new TeleportCount();
  readonly #dialect: Dialect;
  readonly #otherDialects: readonly Dialect[];
  readonly #pose: PoseSource;
  #model: TrackingModel;
  readonly #objects: ObjectTracker;
  readonly #game: GameTracker;
  readonly #goalListeners = new Set<(goal: GoalEvent) => void>();
  readonly #inputListeners = new Set<(input: WorldInput) => void>();

  /** Throws `INVALID_OPTIONS`. */
  constructor(options: WorldModelOptions) {
    const { server, teamName, robotType, field, side, unum, sentPose, ...settings } = checkOptions(
      options,
      "options for WorldModel",
    );
    const dialect = (this.#dialect = DIALECTS[server]);
    this.teamName = teamName;
    this.robot = robotModel(robotType);
    this.sentPose = sentPose;
    this.#unum = unum;
    this.#otherDialects = Object.values(DIALECTS).filter((other) => other !== dialect);
    this.#pose = dialect.createPoseSource(this.robot, field, sentPose);
    this.#model = dialect.createTracking(field);
    this.#objects = new ObjectTracker(this.#model, teamName);
    this.#game = new GameTracker(this.#model, side);
    this.#game.setSettings(settings);
    this.#pose.configure?.(settings);
    this.#followSide();
  }

  /** @internal */
  get ballPhysics(): BallPhysics {
    return this.#model.ball;
  }

  /** The pitch. On the MuJoCo server it is the one that the landmarks show, from the first image that has any. */
  get field(): Field {
    return this.#pose.field;
  }

  /** Counts the server's cycles. It grows by 1 with each message, and by more if some were skipped. */
  get cycle(): number {
    return this.#cycle;
  }

  /**
   * Counts the times that the robot was put somewhere: by a beam, the referee or a trainer. Code that follows the robot's
   * motion starts afresh when it changes. A {@link reset}, a restart of the server and a swap of sides count too.
   */
  get teleports(): number {
    return this.#teleports.count;
  }

  /** The simulation time of the last message that had one, in seconds. */
  get time(): number | undefined {
    return this.#clock.time;
  }

  /** The agent's number, once it is known. */
  get unum(): number | undefined {
    return this.#unum;
  }

  /** @internal `game.side`, without building the whole estimate. */
  get side(): Side | undefined {
    return this.#game.side;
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

  /** The ball, coasting while it is out of view. `undefined` until it is seen from a known pose, placed or observed, and once a view shows it gone. */
  get ball(): BallEstimate | undefined {
    return (this.#estimates.ball ??= this.#objects.ball.estimate());
  }

  /** The ball in the torso frame. It survives a lost pose, and is `undefined` only until the ball is first seen. */
  get relativeBall(): RelativeBall | undefined {
    return this.#relativeBall.estimate(this.#pose.torso, this.ball);
  }

  /** The other robots seen or observed in the last 20 s: teammates first, each team by number. */
  get players(): readonly PlayerEstimate[] {
    return (this.#estimates.players ??= this.#objects.players.estimates());
  }

  /** Scores, play mode and goals from our side, and what the rules allow. */
  get game(): GameEstimate {
    return (this.#estimates.game ??= this.#game.estimate(this, this.#objects.referee, this.#isPitchWrong));
  }

  /** Calls `listener` once for each goal, at the end of the update that brings it. Returns a function that stops that. */
  onGoal(listener: (goal: GoalEvent) => void): () => void {
    this.#goalListeners.add(listener);
    return () => void this.#goalListeners.delete(listener);
  }

  /**
   * Takes the next message. Give it every one, in order; gaps and damaged items only make the estimates less sure. When
   * the server's clock restarts, so do the estimates. Throws `INVALID_DATA` for a message of the other server.
   */
  update(data: ParsedData): this {
    this.#refuseOtherServer(data);
    const cycles = this.#clock.advance(data.time);
    this.#cycle += cycles;
    if (this.#clock.hasRestarted) {
      this.#forget();
      this.#game.shootOut.forget();
    }
    this.#estimates = {};
    this.#unum = data.gameState?.unum ?? data.ownBody?.unum ?? this.#unum;
    const ownLimbs = data.ownBody ?? data.players.find((player) => this.#isSelf(player));
    this.#game.side = sideOfTeam(data.gameState, this.teamName) ?? this.#game.side;
    const goals = data.gameState ? this.#game.update(data.gameState, this.time, this.#teleports.place) : [];
    this.#followSide();

    const { field } = this;
    this.#pose.update(data, cycles, ownLimbs);
    if (this.field !== field) this.#followField();
    if (this.#game.sideDoubt) this.#settleSide(data, ownLimbs);
    this.#teleports.update(this.#pose.torso, this.#cycle, this.#pose.wasMoved);
    this.#advanceObjects(cycles);
    if (data.hasVision && this.lostReason === "ambiguous") this.#objects.testify(data, this.#pose);
    const camera = data.hasVision && this.#pose.camera;
    const { vision } = this.#pose;
    // Without a pose, nothing tells a false ball from the real one.
    const unchecked = !vision.decoys && isInRange(data.ball) ? data.ball : undefined;
    const seenBall = camera ? this.#objects.see(data, ownLimbs, camera, vision) : unchecked;
    this.#relativeBall.update(this.#pose, cycles, seenBall, this.#objects.ball.history);
    this.#game.watchTouches(this, this.#objects.referee);
    if (camera && !this.#game.sideDoubt)
      this.#game.shootOut.see(this, this.#side, this.#game.call?.phase, this.field.dimensions.ringRadius);

    for (const goal of goals) for (const listener of this.#goalListeners) listener(goal);
    return this;
  }

  /**
   * Takes a ball or player from outside, such as from a teammate. It needs no pose, and the estimates show it at once.
   * Returns whether it was used: it is not if something newer or much surer is known, if it is over 5 s old, or if it
   * is of the agent itself, which only helps to tell a pose from its mirror image. Throws `INVALID_DATA`.
   *
   * @example
   * ```ts
   * const { world } = await Agent.connect({ teamName: "Blue" });
   * world.observe({ kind: "ball", source: "coach", time: world.time! - 0.1, position: [3, 1], positionSigma: 0.05 });
   * ```
   */
  observe(observation: Observation): boolean {
    const checked = toTrackObservation(observation, this.time, this.#model);
    if (this.#inputListeners.size > 0)
      this.#announce({ kind: "observation", observation: asJson(observation, this.time) });
    const isSelf = observation.kind === "player" && observation.teammate && observation.unum === this.#unum;
    if (isSelf) {
      const { position, cyclesLate } = checked;
      this.#pose.compareSelf?.(position, Math.sqrt(Math.max(position.xx, position.yy)), cyclesLate);
      this.#estimates = {};
    }
    if (isSelf || !this.#objects.observe(observation, checked)) return false;
    this.#estimates[observation.kind === "ball" ? "ball" : "players"] = this.#estimates.game = undefined;
    return true;
  }

  /**
   * Says that the agent answered the latest percept with a beam to `x`, `y` (metres) and `heading` (degrees) in the
   * team frame. An `Agent` calls it for you.
   */
  expectBeam(x: number, y: number, heading: number): void {
    this.#announce({ kind: "beam", x, y, heading });
    const { call, sideDoubt, shootOut } = this.#game;
    this.#pose.expectBeam(x, y, heading, shootOut.isOn);
    if (sideDoubt) sideDoubt.beam = { x, y };
    if (call?.phase === "beforeKickOff" || call?.phase === "goal") this.#teleports.expectBeam(this.#cycle);
  }

  /** Takes settings of the server that no percept tells. Those left out stay as they are. Throws `INVALID_OPTIONS`. */
  configure(settings: MatchSettings): void {
    const checked = validate(settingsSchema, settings, "settings");
    this.#announce({ kind: "settings", ...checked });
    this.#game.setSettings(checked);
    this.#pose.configure?.(checked);
    this.#estimates.game = undefined;
  }

  /** Forgets the pose, the ball and the players, as after a trainer has moved them. The game is kept. */
  reset(): void {
    this.#announce({ kind: "reset" });
    this.#forget();
  }

  /** Calls `listener` for each {@link observe}, {@link expectBeam}, {@link configure} and {@link reset}. Returns a way to stop that. */
  onInput(listener: (input: WorldInput) => void): () => void {
    this.#inputListeners.add(listener);
    return () => void this.#inputListeners.delete(listener);
  }

  /** Repeats a call that {@link onInput} reported, such as one from a recording. */
  apply(input: WorldInput): void {
    if (input.kind === "observation") this.observe(input.observation);
    else if (input.kind === "beam") this.expectBeam(input.x, input.y, input.heading);
    else if (input.kind === "settings") this.configure({ halfSeconds: input.halfSeconds, shootOut: input.shootOut });
    else this.reset();
  }

  get #isPitchWrong(): boolean {
    return this.#pose.lostReason === "field-mismatch";
  }

  #advanceObjects(cycles: number): void {
    const { call, shootOut } = this.#game;
    const objects = this.#objects;
    shootOut.beamsAnywhere = this.#pose.beamsAnywhere;
    objects.referee.reconsider(objects.ball, this.#model.rules, shootOut.isOn);
    if (objects.advance(cycles, call, this.#side, this.#teleports.place)) this.#pose.expectMove?.();
    // The referee's spots follow from the pitch.
    if (this.#isPitchWrong && objects.ball.isKnown && objects.ball.history.source === "referee") objects.ball.lose();
  }

  #followField(): void {
    this.#model = this.#dialect.createTracking(this.field);
    this.#objects.setModel(this.#model);
    this.#game.setRules(this.#model.rules);
  }

  #forget(): void {
    this.#pose.reset();
    this.#teleports.restart();
    this.#objects.reset();
    this.#game.forgetTouches();
    this.#relativeBall = new RelativeBallTracker();
    this.#estimates = {};
  }

  #refuseOtherServer(data: ParsedData): void {
    const sender = this.#otherDialects.find((dialect) => dialect.isOwnData(data));
    if (sender) throw new PitchsightError("INVALID_DATA", `The WorldModel cannot use this data. ${adviceFor(sender)}`);
    // After a readable message, one that the parser took for the other server's is merely damaged.
    const unread = this.time === undefined && data.issues.find(({ kind }) => kind === "other-server");
    if (unread) throw new PitchsightError("INVALID_DATA", `The Parser is set to the wrong server. ${unread.message}`);
  }

  #announce(input: WorldInput): void {
    for (const listener of this.#inputListeners) listener(input);
  }

  /** Until the number is known, a headless teammate within reach is taken for the agent itself. */
  #isSelf({ team, unum, bodyParts }: PlayerData): boolean {
    if (team !== this.#objects.ourTeamIn(this.#pose.vision)) return false;
    if (this.#unum !== undefined) return unum === this.#unum;
    return !bodyParts.head && Object.values(bodyParts).every((part) => part.r < this.#model.robots.ownReach);
  }

  /** Only a landmark tells the two ends of the field apart. */
  #settleSide(data: ParsedData, ownLimbs: PlayerData | undefined): void {
    const self = data.fixedObjects.size > 0 ? this.#pose.describeSelf() : undefined;
    if (self?.age !== 0) return;
    this.#game.settleSide(self.torso.position);
    if (this.#followSide()) this.#pose.update(data, 0, ownLimbs);
  }

  /** Moves to the team frame of the game's side, and says if that is a change. */
  #followSide(): boolean {
    const { side } = this.#game;
    if (side === undefined || side === this.#side) return false;
    if (this.#side) {
      this.#objects.swapSide();
      this.#teleports.restart();
    }
    this.#side = side;
    this.#pose.setSide(side);
    return true;
  }
}

/** A copy that means the same later and after `JSON.stringify`. */
function asJson({ position, velocity, time, ...rest }: Observation, now: number | undefined): Observation {
  const plain = (point: Observation["position"]): Observation["position"] =>
    point instanceof Vector3D ? point.toArray() : [...point];
  return { ...rest, time: time ?? now, position: plain(position), velocity: velocity && plain(velocity) };
}
