import type { PluginHooks } from "./plugin.js";
import type { Answer, Cycle, CycleHandler } from "./cycle.js";
import type { Estimate } from "./estimator/estimate.js";
import type { DebugValue } from "./debug/debug-log.js";
import type { DrawingSet } from "./debug/drawing-set.js";
import type { MotorCommand } from "./commands/command-encoder.js";
import { finiteFor, linkNamed, splitRawCommands } from "./commands/commands.js";
import { neckAnglesToward } from "./commands/gaze.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { GazePlanner } from "./gaze/gaze-planner.js";
import { checkOptions, type LookAroundOptions } from "./gaze/options.js";
import { type PointInput, toVector, type Vector3D } from "../core/geometry/vector.js";
import type { WorldModel } from "../world/world-model.js";
import type { Radio } from "./radio/types.js";
import type { Field } from "../servers/field.js";
import type { JointAngles, JointName, RobotModel, RobotType } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import type { Side } from "../core/soccer/side.js";
import { headOnTorso } from "../world/kinematics.js";
import { validate } from "../core/errors/validate.js";
import { type Coach, type ResetOptions, resetSchema, type TruePose } from "./coach.js";
import type { Driver } from "./driver.js";
import { assertOutsideHandler } from "./stall-guard.js";

/** What an agent is made of. */
export interface AgentParts {
  readonly robot: RobotModel;
  readonly side: Side;
  readonly unum: number;
  readonly driver: Driver;
  /** What it shows of its built-in plugins. */
  readonly builtIns: {
    readonly link?: (Coach & { readonly index: number }) | undefined;
    readonly estimator?: { readonly latest: Estimate | undefined } | undefined;
    readonly radio?: Radio | undefined;
    readonly inspectorUrl?: string | undefined;
  };
  /** Default: the monitor link, if there is one. */
  readonly coach?: Coach;
}

/**
 * What every agent has: its identity, world model, cycle and commands. The monitor names agents by this type.
 *
 * @category Agent
 */
export class BaseAgent<Custom extends object = object> {
  /** The server that it plays on. */
  readonly server: ServerName;
  /** The name that the agent joined with. */
  readonly teamName: string;
  /** The shirt number that the server confirmed. */
  readonly unum: number;
  /** The agent's robot. */
  readonly robotType: RobotType;
  /** That robot's links, joint limits and masses. */
  readonly robot: RobotModel;
  /** The estimates from every percept so far. Each cycle hands over this same object. */
  readonly world: WorldModel;
  /**
   * Draws shapes for this cycle, in metres in the team frame. They go into the recording and the inspector, and into
   * RoboViz with the `drawInRoboViz` plugin. While nobody would see them, they cost next to nothing.
   */
  readonly draw: DrawingSet;
  /** With the `inspect` option: the address of the page that shows this agent. It closes with the agent. */
  readonly inspectorUrl?: string;
  /** With the `radio` option: the teammates that are heard, and the fields of your own. */
  readonly radio?: Radio;

  /** @internal */
  readonly driver: Driver;

  readonly #parts: AgentParts;
  /** The plan of {@link lookAround}, and what it was made for. */
  #gaze:
    | { planner: GazePlanner; field: Field; episode: number; image: JointAngles; time: number; targets: JointAngles }
    | undefined;

  /** @internal */
  constructor(parts: AgentParts) {
    this.#parts = parts;
    this.driver = parts.driver;
    this.world = parts.driver.runner.pipeline.world;
    this.server = this.field.server;
    this.teamName = this.world.teamName;
    this.unum = parts.unum;
    this.robot = parts.robot;
    this.robotType = parts.robot.type;
    this.draw = parts.driver.runner.debugLog.drawing;
    this.inspectorUrl = parts.builtIns.inspectorUrl;
    this.radio = parts.builtIns.radio;
  }

  /** The pitch that it plays on: `world.field`. */
  get field(): Field {
    return this.world.field;
  }

  /** The side that the team plays on. It changes if the server swaps sides at half time. */
  get side(): Side {
    return this.world.side ?? this.#parts.side;
  }

  /** Whether the agent has ended, for whatever reason. Between two `step()` calls, a lost server shows at the next. */
  get isClosed(): boolean {
    return this.driver.isClosed;
  }

  /** The last answer: what went out, who commanded it, and what was overridden. `undefined` before the first. */
  get sent(): Answer | undefined {
    return this.driver.runner.lastAnswer;
  }

  /** With the `estimator` option: what that believed after the latest percept. */
  get estimate(): Estimate | undefined {
    return this.#parts.builtIns.estimator?.latest;
  }

  /**
   * Calls `handler` for every cycle and answers when it, or its promise, is done.
   *
   * Resolves after {@link close}. Rejects with the handler's or a plugin's own error, with `CONNECTION_CLOSED` when the
   * server goes and with `ABORTED` on the signal. The socket is closed in every case, so a sync-mode server goes on.
   */
  run(handler: CycleHandler<Custom>): Promise<void> {
    return this.driver.run(handler as CycleHandler);
  }

  /**
   * Sends the answer to the last cycle and resolves with the next one. A sync-mode server stands still between two
   * calls, so step several agents together, with `Promise.all`. They then all get the same cycle.
   */
  step(): Promise<Cycle<Custom>> {
    return this.driver.step() as Promise<Cycle<Custom>>;
  }

  /**
   * Starts an episode, in an arena or with the `monitor` option: stands the robot at rest with every joint at 0, lays the ball
   * at rest, and makes the world model forget. It steps the agent, and resolves with the first cycle that shows it all.
   *
   * On a sync-mode server that takes about 10 cycles. On SimSpark, where joints cannot jump, the farthest joint
   * adds a cycle for every 7° from 0. Reset several agents together, with `Promise.all`. Rejects with `WAIT_TIMEOUT`
   * if the referee keeps undoing the scene.
   *
   * @example
   * ```ts
   * const agent = await Agent.connect({ teamName: "Blue", monitor: true });
   * await agent.reset({ at: [-2, 0], heading: 0, ball: [0, 0], playMode: "PlayOn" });
   * ```
   */
  async reset(options: ResetOptions = {}): Promise<Cycle<Custom>> {
    const coach = this.#coach;
    if (!coach) throw new PitchsightError("INVALID_OPTIONS", "reset() needs the trainer: connect with monitor: true.");
    assertOutsideHandler("reset()");
    return (await coach.reset(validate(resetSchema, options, "options for reset"))) as Cycle<Custom>;
  }

  /** Leaves the match. Resolves when the recording, if any, is on disk. Queued commands are dropped. */
  close(): Promise<void> {
    return this.driver.close();
  }

  /**
   * Drives a joint to `angle` degrees, within its stops, and holds it there. On SimSpark it goes as fast as its motor
   * can, without overshoot, and stays half a degree inside the stops. On the MuJoCo server it moves at up to 360 deg/s,
   * with the robot's standing gains.
   */
  setJointTarget(joint: JointName, angle: number): void {
    const link = linkNamed(this.robot, joint);
    this.driver.runner.frame.setGoal(link, { kind: "target", value: finiteFor(link, angle) });
  }

  /** {@link setJointTarget} for several joints, such as `{ hj1: 30, hj2: 0 }`. If one is refused, none is set. */
  setJointTargets(angles: JointAngles): void {
    for (const joint in angles) if (angles[joint] !== undefined) finiteFor(linkNamed(this.robot, joint), angles[joint]);
    for (const joint in angles) if (angles[joint] !== undefined) this.setJointTarget(joint as JointName, angles[joint]);
  }

  /** Runs a joint at `speed` deg/s, within its motor's limit, until it gets another command or nears a stop. */
  setJointSpeed(joint: JointName, speed: number): void {
    const link = linkNamed(this.robot, joint);
    this.driver.runner.frame.setGoal(link, { kind: "speed", value: finiteFor(link, speed) });
  }

  /**
   * On the MuJoCo server: gives a joint's servo its whole command, which holds until the joint gets another.
   * A joint that spins faster than 2000 deg/s is only damped for 0.1 s, since flailing can reset the whole match.
   */
  setMotor(joint: JointName, command: MotorCommand): void {
    const { frame, encoder } = this.driver.runner;
    const link = linkNamed(this.robot, joint);
    frame.setGoal(link, encoder.motor(link, command));
  }

  /**
   * Keeps this cycle's answer back until `work` is done, for code that commands from a promise but is called from code
   * that cannot wait, as a `Policy` is. If it rejects, so does the `run()` or `step()` that would have answered.
   */
  answerAfter(work: Promise<unknown>): void {
    this.driver.runner.answerAfter(work);
  }

  /** Turns the head to centre a point of the latest `See`, in metres in the camera frame, such as `data.ball`. */
  lookAtSeen(point: PointInput<"camera">): void {
    const fromHead = toVector(point, "lookAtSeen()", "INVALID_COMMAND").plus(this.robot.cameraOffset);
    this.#lookToward(headOnTorso(this.robot, this.latestImage).toParent(fromHead));
  }

  /**
   * Turns the head to centre a point in metres in the team frame, such as `world.ball.position`.
   * While the pose is unknown it does nothing and returns false.
   */
  lookAt(point: PointInput<"team">): boolean {
    const target = toVector(point, "lookAt()", "INVALID_COMMAND");
    const torso = this.world.self?.torso;
    if (torso) this.#lookToward(torso.toLocal(target));
    return torso !== undefined;
  }

  /**
   * One cycle of automatic gaze: points the head where it learns most. It keeps the ball fresh, searches for a lost
   * ball or pose, and refreshes the players that nobody has seen for longest. Call it in every cycle. New weights count
   * from the next image. Throws `INVALID_OPTIONS`.
   *
   * @example
   * ```ts
   * const agent = await Agent.connect({ teamName: "Blue" });
   * await agent.run(() => agent.lookAround({ players: (player) => (player.teammate ? 1 : 3) }));
   * ```
   */
  lookAround(options: LookAroundOptions = {}): void {
    checkOptions(options);
    const image = this.latestImage;
    if (image !== this.#gaze?.image) {
      const time = this.world.time ?? 0;
      const { field } = this;
      const [last, { episode }] = [this.#gaze, this.driver.runner];
      // A server whose clock restarts makes the planner's memory void, and so does another pitch or episode.
      const isKept = last?.field === field && last.episode === episode && time >= last.time;
      const planner = isKept ? last.planner : new GazePlanner(this.robot, field.dimensions);
      this.#gaze = { planner, field, episode, image, time, targets: planner.plan(this.world, image, time, options) };
    }
    this.setJointTarget("hj1", this.#gaze.targets.hj1!);
    this.setJointTarget("hj2", this.#gaze.targets.hj2!);
  }

  /**
   * Places the robot at (x, y) metres in the team frame, facing `heading` degrees (0 is the opponent's goal). The server
   * obeys only before kick-off and after a goal, and but for a shoot-out only in the own half. SimSpark adds up to 5 cm and 10° of noise.
   */
  beam(x: number, y: number, heading = 0): void {
    const { frame, encoder } = this.driver.runner;
    frame.add(encoder.beam([x, y, heading], this.side));
  }

  /**
   * Speaks to the other players, of both teams. SimSpark takes up to 20 printable ASCII characters, without space,
   * brackets, quotes, backslash or a leading `;`. The MuJoCo server takes any 10 bytes, and text as UTF-8.
   */
  say(speech: string | Uint8Array): void {
    const { frame, encoder } = this.driver.runner;
    frame.add(encoder.say(speech));
  }

  /** On SimSpark: asks for pass mode. The referee grants it only close to a resting ball with no opponent near. */
  pass(): void {
    const { frame, encoder } = this.driver.runner;
    frame.add(encoder.pass());
  }

  /**
   * Queues commands as the server reads them, such as a proxy's. They must be whole lists, without `(syn)`. One for a
   * joint, speech or the beam takes that slot as the method would, so it ends the joint's target or speed. On the MuJoCo
   * server, which a wrong command can stop, only those three kinds pass.
   */
  sendRaw(commands: string): void {
    const { frame, encoder } = this.driver.runner;
    for (const command of splitRawCommands(commands).map((list) => encoder.decode(list, this.side))) {
      if ("link" in command) frame.setGoal(command.link, command.goal);
      else frame.add(command);
    }
  }

  /**
   * Shows a value for this cycle in the recording and the inspector, which plots numbers and changes of state. While
   * neither listens, it returns at once. Pass a function to compute the value only then.
   *
   * A value that is not JSON, or is over 16,384 characters of it, throws `INVALID_DATA` with its name; `NaN` is kept
   * as text. A function that fails gives an entry in `data.issues`, and the cycle goes on.
   *
   * @param name - Up to 64 characters. A cycle takes 256 names.
   */
  debug(name: string, value: DebugValue | (() => DebugValue)): void {
    this.driver.runner.debug(name, value);
  }

  /**
   * The index of the agent's robot in the monitor's `getScene().getPlayers()`. It shifts when an earlier robot leaves.
   * It is -1 while there is no link: without the `monitor` option, until the monitor shows the robot, and once the
   * monitor has dropped.
   */
  getSceneGraphPlayer(): number {
    return this.#parts.builtIns.link?.index ?? -1;
  }

  /** In metres in the team frame: in an arena of this very cycle, else of the monitor's latest frame, if there is a link. */
  get truePose(): TruePose | undefined {
    return this.#coach?.truePose;
  }

  /** @internal The joint angles that came with the latest image: another object for each image. */
  get latestImage(): JointAngles {
    return this.driver.runner.anglesAtLastSee;
  }

  get #coach(): Coach | undefined {
    return this.#parts.coach ?? this.#parts.builtIns.link;
  }

  #lookToward(point: Vector3D<"torso">): void {
    this.setJointTargets(neckAnglesToward(this.robot, point));
  }
}

/** A plugin as the SDK's own are written, and as the cycle takes any. */
export type BasePlugin = (agent: BaseAgent) => PluginHooks;
