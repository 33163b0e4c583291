import type { MainModule } from "@mujoco/mujoco";
import { MujocoRules } from "../world/rules.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { validate } from "../../../core/errors/validate.js";
import type { Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { splitPlayMode } from "../../../core/soccer/play-mode.js";
import { SArray } from "../../../core/wire/s-array.js";
import { TokenIndex } from "../../../core/wire/token-index.js";
import type { ArenaTruth, PlayerIdentity } from "../../../simulation/truth.js";
import { obeyAnswers, readAnswer } from "./agent-commands.js";
import type { Pitch } from "./areas.js";
import { MujocoConnection } from "./connection.js";
import { STEP_SECONDS, STEPS_PER_CYCLE } from "../physics.js";
import { MonitorFeed, type Settings } from "./monitor-feed.js";
import { Observation } from "./observation.js";
import { loadMujoco, Physics } from "./physics.js";
import { Referee } from "./referee.js";
import { type EngineScene, placeBall, placeRobot, sceneSchema } from "./reset.js";
import { admit, type Application } from "./roster.js";
import { obeyOrder, readOrder } from "./trainer-commands.js";
import {
  type Answer,
  blankNotebook,
  blankWatch,
  type FoulEvent,
  isSame,
  type Moment,
  newBall,
  type PlayerName,
  type Robot,
  senseAtRest,
  type World,
} from "./world.js";
import type { Connection, EngineSettings, Simulator } from "../../../simulation/simulator.js";

/** The MuJoCo server's game with T1 robots, in this process. It does no I/O and reads no clock. */
export class MujocoEngine implements Simulator {
  readonly #options: EngineSettings;
  readonly #settings: Settings;
  readonly #world: World;
  readonly #referee: Referee;
  readonly #tokens = new TokenIndex();
  #mujoco: MainModule | undefined;
  #physics: Physics | undefined;
  #observation: Observation | undefined;

  /** Loads MuJoCo, if this is the process's first engine. The seed also fixes the speech's losses and the toss. */
  static async create(options: EngineSettings): Promise<MujocoEngine> {
    return new MujocoEngine(options, await loadMujoco());
  }

  private constructor(options: EngineSettings, mujoco: MainModule) {
    const { field, halfSeconds, seed } = options;
    [this.#options, this.#mujoco] = [options, mujoco];
    const { halves, play } = new MujocoRules(field);
    const pitch = field.dimensions as Pitch;
    const shownSeconds = halfSeconds < Infinity ? halfSeconds : halves.usualSeconds;
    this.#settings = { pitch, halfSeconds: shownSeconds, goalSeconds: play.modeSeconds.goal! };

    const ball = newBall();
    const game = { time: 0, playMode: "BeforeKickOff", score: { left: 0, right: 0 }, teamNames: {} };
    const latest: Moment = { cycle: 0, age: 0, seed, clock: 0, game, ball: ball.sensed, robots: [] };
    const notebook = blankNotebook(0);
    this.#world = { ball, robots: [], game, notebook, orders: [], fouls: [], resets: 0, latest, previous: latest };
    this.#referee = new Referee(this.#world, pitch, play, halfSeconds);
  }

  /** The cycle of the latest percepts. As in them, a body that the referee or trainer has just moved is at its old place. */
  get truth(): ArenaTruth {
    return this.#observed.truth;
  }

  /** Every foul so far, oldest first. */
  get fouls(): readonly FoulEvent[] {
    return this.#world.fouls;
  }

  /** Admits a player, who is in the latest cycle at once. Throws `INIT_REFUSED` with the reason. */
  join(application: Application): PlayerIdentity {
    const world = this.#world;
    const { identity, sensed } = admit(world, this.#settings.pitch, application);
    const robots = [...world.latest.robots.filter((other) => !isSame(other.identity, identity)), { identity, sensed }];
    world.latest = { ...world.latest, game: { ...world.latest.game, teamNames: world.game.teamNames }, robots };
    this.#observation = undefined;
    return identity;
  }

  /** Takes a player out, if it is still there. */
  leave(player: PlayerName): void {
    this.#world.robots = this.#world.robots.filter(({ identity }) => !isSame(identity, player));
  }

  /** The player's percept of the latest cycle. */
  percept(player: PlayerName): string {
    return this.#observed.percept(player);
  }

  /** Takes a frame of the player's commands. As on the server, the second percept from now shows their effect. */
  answer(player: PlayerName, frame: string | Uint8Array): void {
    const { answers } = this.#robot(player);
    const answer = readAnswer(SArray.from(frame, this.#tokens));
    answers.push({ due: this.#world.latest.cycle + 1, answer });
  }

  /** In N·s, on the torso's centre of mass, within the next step. Pushes add up. */
  push(player: PlayerName, impulse: Vector3D<"global">): void {
    const robot = this.#robot(player);
    const running = robot.pushes.filter(({ steps }) => steps > 0);
    robot.pushes = [...running, { force: impulse.times(1 / CYCLE_SECONDS).toArray(), steps: STEPS_PER_CYCLE }];
  }

  /** Takes a frame of trainer commands. As on the server, they are carried out after the next step's physics. */
  train(frame: string | Uint8Array): void {
    for (const order of SArray.from(frame, this.#tokens).lists().map(readOrder)) {
      if (order) this.#world.orders.push(order);
    }
  }

  connect(): Connection {
    return new MujocoConnection(this);
  }

  /** The frames for one more monitor. */
  createFeed(): MonitorFeed {
    return new MonitorFeed(this.#world, this.#settings);
  }

  /** Moves on by one cycle. Throws `PHYSICS_DIVERGED`, and then stays in the cycle that it was in. */
  step(): void {
    const world = this.#world;
    const physics = this.#compiled();
    const speeches = world.robots.map((robot) => obeyAnswers(robot, world));
    physics.advance(world.ball, world.robots);
    this.#referee.watchBall();
    for (const order of world.orders.splice(0)) obeyOrder(order, world, this.#referee);
    this.#referee.judge();
    world.previous = world.latest;
    this.#endCycle(world.latest.age + 1, world.latest.seed, speeches);
  }

  /**
   * Takes the place of one step: the new percepts and truth show exactly this scene, with an image. Of the episode
   * before, only the score, the clocks and what the scene leaves out remain. A half that is over starts again.
   * Throws `INVALID_SCENE`.
   */
  reset({ players = [], ball, playMode, seed }: Partial<EngineScene> = {}): void {
    const world = this.#world;
    validate(sceneSchema, { players, playMode }, "scene", "INVALID_SCENE");
    const robots = players.map(({ player }) => this.#robot(player));
    robots.forEach((robot, k) => placeRobot(robot, players[k]!));
    for (const robot of world.robots) Object.assign(robot, { answers: [], pushes: [], watch: blankWatch() });
    if (playMode && world.game.time >= this.#options.halfSeconds) world.game = { ...world.game, time: 0 };
    world.orders = [];
    world.notebook = blankNotebook(world.game.time);

    // A restart's spot follows from the ball's place, and the scene's place then overrules it.
    if (ball) placeBall(world.ball, ball);
    const { phase, side } = splitPlayMode(playMode ?? world.game.playMode);
    this.#referee.call(phase, side);
    if (ball) placeBall(world.ball, ball);

    for (const body of [world.ball, ...world.robots]) {
      body.warmStart.fill(0);
      body.sensed = senseAtRest(body);
      body.root = body.sensed.qpos;
    }
    world.resets++;
    this.#endCycle(0, seed ?? this.#options.seed + world.resets * 2 ** 32, []);
    world.previous = world.latest;
  }

  /** All that decides what comes next, the clocks and the commands under way included. */
  save(): unknown {
    return structuredClone(this.#world);
  }

  /** Goes back to a saved cycle, any number of times. Throws `INVALID_SCENE` unless the players are the same. */
  restore(saved: unknown): void {
    const world = structuredClone(saved) as World;
    const [then, now] = [world, this.#world].map(({ robots }) =>
      robots
        .map(({ identity }) => `${identity.team} ${identity.unum}`)
        .sort()
        .join(", "),
    );
    if (then !== now)
      throw new PitchsightError("INVALID_SCENE", `The saved game has [${then}], and this one [${now}].`);
    Object.assign(this.#world, world);
    this.#observation = undefined;
  }

  /** Gives the model's memory back. The last percepts and truth stay readable. */
  dispose(): void {
    this.#physics?.dispose();
    this.#physics = this.#mujoco = undefined;
  }

  get #observed(): Observation {
    const { field, noise } = this.#options;
    const { latest, previous } = this.#world;
    return (this.#observation ??= new Observation(latest, field, noise ? new Observation(previous, field) : undefined));
  }

  #robot(player: PlayerName): Robot {
    const robot = this.#world.robots.find(({ identity }) => isSame(identity, player));
    if (!robot) throw new PitchsightError("INVALID_COMMAND", `The ${player.side} team has no player ${player.unum}.`);
    return robot;
  }

  /** The model depends only on the number of robots, so any joins and leaves between two steps cost one compile. */
  #compiled(): Physics {
    if (!this.#mujoco) throw new PitchsightError("INVALID_COMMAND", "The engine has been disposed of.");
    const count = this.#world.robots.length;
    if (this.#physics?.robotCount === count) return this.#physics;
    const physics = new Physics(this.#mujoco, this.#options.field.dimensions, count);
    this.#physics?.dispose();
    return (this.#physics = physics);
  }

  #endCycle(age: number, seed: number, speeches: readonly Answer["speech"][]): void {
    const { latest, game, ball, robots } = this.#world;
    let { clock } = latest;
    for (let step = 0; step < STEPS_PER_CYCLE; step++) clock += STEP_SECONDS;
    const sensed = robots.map(({ identity, sensed }, k) => ({ identity, sensed, speech: speeches[k] }));
    this.#world.latest = { cycle: latest.cycle + 1, age, seed, clock, game, ball: ball.sensed, robots: sensed };
    this.#observation = undefined;
  }
}
