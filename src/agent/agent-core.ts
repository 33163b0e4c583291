import { beamCommand, PASS, rawCommand, sayCommand } from "../effectors/commands.js";
import { checkGazePoint, neckAnglesToward } from "../effectors/gaze.js";
import { JointController } from "../effectors/joint-controller.js";
import type { Vector3D } from "../geometry/vector.js";
import type { Field } from "../soccer/field.js";
import { naoModel } from "../soccer/nao.js";
import type { JointAngles, JointName, RobotModel, RobotType } from "../soccer/robot.js";
import type { Side } from "../soccer/side.js";
import { headOnTorso } from "../world/kinematics.js";
import { WorldModel } from "../world/world-model.js";
import type { Percept } from "./communication.js";
import type { Cycle, CycleHandler } from "./cycle.js";
import type { Identity } from "./handshake.js";
import type { AgentHook } from "./hook.js";
import { Session } from "./session.js";
import type { AgentSettings } from "./settings.js";

/**
 * The cycle and the effectors of an {@link Agent}. Effectors check their values, queue a command and return at once;
 * the queue goes out with the next answer, and its effect first shows two cycles after the percept that it answers.
 *
 * @category Agent
 */
export class AgentCore {
  /** The name that the agent joined with. */
  readonly teamName: string;
  /** The agent's Nao type. */
  readonly robotType: RobotType;
  /** The field that the agent was told it plays on. */
  readonly field: Field;

  /** The estimates from every percept so far. Each cycle hands over this same object. */
  readonly world: WorldModel;

  readonly #hooks: readonly AgentHook[];
  readonly #model: RobotModel;
  readonly #joints: JointController;
  readonly #session: Session;
  #identity!: Identity;
  #commands = "";
  /** The beam among the queued commands. */
  #beam: readonly [x: number, y: number, heading: number] | undefined;
  #angles: JointAngles = {};
  #anglesAtLastSee: JointAngles = {};

  /** @internal */
  protected constructor(settings: AgentSettings, hooks: readonly AgentHook[]) {
    this.teamName = settings.teamName;
    this.robotType = settings.robotType;
    this.field = settings.field;
    this.world = new WorldModel({ teamName: this.teamName, robotType: this.robotType, field: this.field });
    this.#hooks = hooks;
    this.#model = naoModel(settings.robotType);
    this.#joints = new JointController(this.#model);
    this.#session = new Session(settings, hooks, {
      perceive: (percept) => this.#perceive(percept),
      cycleOf: (data, skipped) => ({ data, skipped, world: this.world }),
      takeCommands: (percepts) => this.#takeCommands(percepts),
    });
  }

  /** @internal */
  protected async join(): Promise<void> {
    this.#identity = await this.#session.join();
  }

  /** The side that the team plays on. It changes if the server swaps sides at half time. */
  get side(): Side {
    return this.world.game.side ?? this.#identity.side;
  }

  /** The shirt number that the server confirmed. */
  get unum(): number {
    return this.#identity.unum;
  }

  /** Whether the agent has ended, for whatever reason. Between two `step()` calls, a lost server shows at the next. */
  get isClosed(): boolean {
    return this.#session.isClosed;
  }

  /**
   * Calls `handler` for every cycle and answers when it, or its promise, is done.
   *
   * Resolves after {@link close}. Rejects with the handler's own error, with `CONNECTION_CLOSED` when the server goes
   * and with `ABORTED` on the signal. The socket is closed in every case, so a sync-mode server goes on.
   */
  run(handler: CycleHandler): Promise<void> {
    return this.#session.run(handler);
  }

  /**
   * Sends the answer to the last cycle and resolves with the next one. A sync-mode server stands still between two
   * calls, so step several agents together, with `Promise.all`. They then all get the same cycle.
   */
  step(): Promise<Cycle> {
    return this.#session.step();
  }

  /** Leaves the match. Resolves when the recording, if any, is on disk. Queued commands are dropped. */
  close(): Promise<void> {
    return this.#session.close();
  }

  /** Runs a joint at `speed` deg/s, within its motor's limit, until it gets another speed or a target, or nears a stop. */
  setJointSpeed(joint: JointName, speed: number): void {
    this.#joints.setSpeed(joint, speed);
  }

  /**
   * Drives a joint to `angle` degrees as fast as its motor can, without overshoot, and holds it there.
   * While the handler is often late, it slows down earlier.
   * The target is kept half a degree inside the joint's stops, because the server ignores commands at a stop.
   */
  setJointTarget(joint: JointName, angle: number): void {
    this.#joints.setTarget(joint, angle);
  }

  /** Turns the head to centre a point of the latest `See`, in metres in the camera frame, such as `data.ball`. */
  lookAtSeen(point: Vector3D<"camera">): void {
    checkGazePoint(point, "lookAtSeen()");
    this.#lookToward(headOnTorso(this.#model, this.#anglesAtLastSee).toParent(point));
  }

  /**
   * Turns the head to centre a point in metres in the team frame, such as `world.ball.position`.
   * While the pose is unknown it does nothing and returns false.
   */
  lookAt(point: Vector3D<"team">): boolean {
    checkGazePoint(point, "lookAt()");
    const torso = this.world.self?.torso;
    if (torso) this.#lookToward(torso.toLocal(point));
    return torso !== undefined;
  }

  /**
   * Places the robot at (x, y) metres in the team frame, facing `heading` degrees (0 is the opponent's goal).
   * The server obeys only before kick-off and after a goal, only in the own half, and adds up to 5 cm and 10° of noise.
   */
  beam(x: number, y: number, heading = 0): void {
    this.#commands += beamCommand(x, y, heading);
    this.#beam = [x, y, heading];
  }

  /** Says up to 20 printable ASCII characters, without space, brackets, quotes, `\` or a leading `;`. */
  say(text: string): void {
    this.#commands += sayCommand(text);
  }

  /** Asks for pass mode. The referee grants it only close to a resting ball with no opponent near. */
  pass(): void {
    this.#commands += PASS;
  }

  /** Queues commands that the SDK has no method for, such as a proxy's. They must be whole lists, without `(syn)`. */
  sendRaw(commands: string): void {
    this.#commands += rawCommand(commands);
  }

  #lookToward(point: Vector3D<"torso">): void {
    const { hj1, hj2 } = neckAnglesToward(this.#model, point);
    this.#joints.setTarget("hj1", hj1);
    this.#joints.setTarget("hj2", hj2);
  }

  #perceive(percept: Percept): void {
    const { data } = percept;
    this.#angles = data.joints;
    if (data.hasVision) this.#anglesAtLastSee = data.joints;
    this.world.update(data);
    for (const hook of this.#hooks) hook.onUpdate?.(percept, this.world);
  }

  #takeCommands(percepts: number): string {
    const commands = this.#joints.takeCommands(this.#angles, percepts) + this.#commands;
    if (this.#beam) this.world.expectBeam(...this.#beam);
    this.#commands = "";
    this.#beam = undefined;
    return commands;
  }
}
