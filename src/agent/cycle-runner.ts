import { DebugLog, type DebugValue } from "./debug/debug-log.js";
import type { Dialect } from "../servers/dialect.js";
import type { CommandEncoder } from "./commands/command-encoder.js";
import { CommandFrame } from "./commands/command-frame.js";
import type { ParsedData } from "../perception/parsed-data.js";
import type { Pipeline } from "../world/pipeline.js";
import type { JointAngles, RobotModel } from "../core/soccer/robot.js";
import type { Percept } from "./communication.js";
import type { Answer, Cycle, Hold } from "./cycle.js";
import type { PluginHooks } from "./plugin.js";
import { PluginHost } from "./plugin-host.js";

/** An agent's whole cycle, from a percept to its answer, with no I/O. A socket drives it, or a recording. */
export class CycleRunner {
  readonly encoder: CommandEncoder;
  readonly frame: CommandFrame;
  readonly plugins: PluginHost;
  readonly debugLog = new DebugLog();
  /** The joint angles that came with the latest image. */
  anglesAtLastSee: JointAngles = {};
  lastAnswer: Answer | undefined;
  /** Of the reset that gives the coming answer. */
  hold: Hold | undefined;
  /** How often an engine has placed the robot. What was learnt under another count is of an earlier episode. */
  episode = 0;

  #newest: Cycle | undefined;
  #percepts = 0;
  /** The cycle that the user's code has been handed and has not answered. */
  #handed: Cycle | undefined;
  #followsLateStep = false;
  #awaited: Promise<unknown> | undefined;

  constructor(
    readonly pipeline: Pipeline,
    readonly dialect: Dialect,
    robot: RobotModel,
  ) {
    this.encoder = dialect.createEncoder(robot);
    this.frame = new CommandFrame(robot, this.encoder);
    this.plugins = new PluginHost(this.frame);
  }

  /** Whether the user's code holds a cycle. */
  get isHanded(): boolean {
    return this.#handed !== undefined;
  }

  use(hooks: PluginHooks, defaultName: string): void {
    this.plugins.add(hooks, defaultName);
    if (hooks.wantsDebug) this.debugLog.listen();
  }

  /** Takes one percept. Every percept comes by here once, in order, and never during a handler. */
  perceive({ message, data }: Percept): void {
    this.#percepts++;
    if (data.hasVision) this.anglesAtLastSee = data.joints;
    this.#newest = { data, message, skipped: [], world: this.pipeline.world.update(data) };
    this.plugins.call("onPercept", this.#newest);
  }

  /** The newest percept's cycle. */
  cycleAfter(skipped: readonly ParsedData[]): Cycle {
    return skipped.length > 0 ? { ...this.#newest!, skipped } : this.#newest!;
  }

  /** The same, for the user's code. */
  handOver(skipped: readonly ParsedData[]): Cycle {
    this.#followsLateStep ||= this.lastAnswer?.index === this.#percepts - 1;
    return (this.#handed = this.cycleAfter(skipped));
  }

  answerAfter(work: Promise<unknown>): void {
    this.#awaited = Promise.all([this.#awaited, work]);
    // The driver reports a rejection, which may come before it asks.
    this.#awaited.catch(() => {});
  }

  /** What the driver must wait for before it asks for the {@link answer}, if anything. */
  takeAwaited(): Promise<unknown> | undefined {
    const awaited = this.#awaited;
    this.#awaited = undefined;
    return awaited;
  }

  debug(name: string, value: DebugValue): void {
    const issue = this.debugLog.add(name, value);
    if (issue) this.#newest?.data.issues.push(issue);
  }

  /** The commands that answer the newest percept, and `percepts` in all with those before it. */
  answer(percepts: number, isResetting = false): string {
    const cycle = this.#handed ?? this.#newest!;
    this.plugins.call("beforeAnswer", cycle);
    const { text, commands, overridden, beam } = this.frame.take(cycle.data, percepts);
    const hold = isResetting ? this.hold : undefined;
    if (hold?.isPlaced) {
      this.episode++;
      this.encoder.restart();
    } else if (beam) cycle.world.expectBeam(...beam);
    this.lastAnswer = {
      time: cycle.data.time,
      index: this.#percepts - 1,
      wasHandled: this.isHanded,
      followsLateStep: this.#followsLateStep,
      isResetting,
      hold,
      text,
      commands,
      overridden,
      debug: this.debugLog.take(),
    };
    this.#followsLateStep = false;
    this.#handed = undefined;
    this.plugins.call("onAnswer", this.lastAnswer);
    return text;
  }
}
