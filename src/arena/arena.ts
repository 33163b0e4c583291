import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { Agent, type AgentOptions } from "../agent/connect/agent.js";
import { openBuiltIns } from "../agent/connect/built-ins.js";
import { startAgent } from "../agent/connect/connect.js";
import { checkAgentOptions } from "../agent/connect/options.js";
import { asHandler, type CycleHandler } from "../agent/cycle.js";
import type { RadioOption, WithRadio } from "../agent/radio/types.js";
import { assertOutsideHandler, runAsHandler } from "../agent/stall-guard.js";
import { Batch } from "../core/batch.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import { type PointInput, toVector } from "../core/geometry/vector.js";
import type { ServerName } from "../core/soccer/server.js";
import { toTeamFrame } from "../core/soccer/side.js";
import { aborted, onAbort } from "../core/wait-limits.js";
import type { MonitorLink } from "../monitor/monitor-link.js";
import { Parser } from "../perception/parser.js";
import { DIALECTS } from "../servers/index.js";
import type { Simulator } from "../simulation/simulator.js";
import type { ArenaFoul, ArenaTruth, TruePlayer } from "../simulation/truth.js";
import type { Engine } from "./engine.js";
import { Member } from "./member.js";
import { type ArenaOptions, type ArenaScene, type ArenaSettings, checkArenaOptions, checkScene } from "./options.js";
import { startEngine } from "./start-engine.js";
import type { Coach } from "../agent/coach.js";

/**
 * The options of {@link Arena.join}: those of `Agent.connect`, less the address.
 *
 * @category Arena
 */
export type JoinOptions<Custom extends object = object> = Omit<AgentOptions<Custom>, "host" | "port" | "monitor"> & {
  /** Gives the agent a `monitor` and a `player`, and saves the truth beside its recording. */
  monitor?: boolean;
};

/**
 * What {@link Arena.save} gives. Only {@link Arena.restore} reads it.
 *
 * @category Arena
 */
export interface ArenaSnapshot {
  /** `truth.time` when it was saved. */
  readonly time: number;
  /** @internal */
  readonly game: unknown;
}

/** An embedded engine waits for nothing, so timers, signals and files get a turn this often, in milliseconds. */
const LONGEST_TURN_MS = 10;
const cyclesSchema = z.int().min(0);

/**
 * One server with its members in lockstep, for tests, training and matches. Nothing moves between two calls, however
 * long that takes. Calls that overlap are served in turn.
 *
 * @example
 * ```ts
 * const arena = await Arena.start({ server: "mujoco" });
 * const agent = await arena.join({ teamName: "Blue" }, (agent) => () => agent.lookAround());
 * await arena.reset({ players: [{ agent, at: [-3, 0] }], ball: [0, 2], playMode: "PlayOn" });
 * await arena.step(50);
 * console.log(agent.world.ball?.position, arena.truth.ball.position);
 * await arena.close();
 * ```
 * @category Arena
 */
export class Arena {
  /** The server that it plays. */
  readonly server: ServerName;

  readonly #settings: ArenaSettings;
  readonly #engine: Engine;
  readonly #members = new Map<Agent, { readonly member: Member; readonly link: MonitorLink | undefined }>();
  /** What members ask for by their own `step()`, `run()` and `reset()`. */
  readonly #steps = new Batch<void, void>(() => this.step());
  readonly #resets = new Batch<ArenaScene, void>((scenes) =>
    this.reset({ ...Object.assign({}, ...scenes), players: scenes.flatMap(({ players }) => players!) } as ArenaScene),
  );
  readonly #stopListening: () => void;
  /** The end of the latest call. */
  #idle: Promise<unknown> = Promise.resolve();
  #turnEndsAt = 0;
  #endReason: Error | undefined;
  #closing: Promise<void> | undefined;

  /** Rejects with `INVALID_OPTIONS`, `SERVER_NOT_STARTED` or `ABORTED`. */
  static async start(options: ArenaOptions = {}): Promise<Arena> {
    const settings = checkArenaOptions(options, "options for Arena.start");
    if (settings.signal?.aborted) throw aborted(settings.signal);
    return new Arena(settings, await startEngine(settings));
  }

  private constructor(settings: ArenaSettings, engine: Engine) {
    const { server, signal } = settings;
    [this.server, this.#settings, this.#engine] = [server, settings, engine];
    this.#stopListening = onAbort(signal, () => {
      this.#endReason ??= aborted(signal!);
      for (const member of this.#playing()) member.endOwnCall(this.#endReason);
      // The user's own close() reports a failure.
      this.close().catch(() => {});
    });
  }

  /** The true state in the cycle that the members hold, in the global frame. */
  get truth(): ArenaTruth {
    return this.#engine.truth;
  }

  /** The fouls so far, oldest first. An installed server does not report that it removes a misplaced player. */
  get fouls(): readonly ArenaFoul[] {
    return this.#engine.fouls;
  }

  /**
   * Adds a player. The first team name plays on the left. The others play on while the server lets it in, which takes no
   * cycle on the embedded MuJoCo engine. It leaves with `agent.close()`. Rejects as `Agent.connect` does.
   *
   * @param setup - Called once. It returns the handler that {@link step} calls in every cycle. Without one, give the
   * agent its commands between steps.
   */
  join<Custom extends object = object, const Option extends RadioOption = RadioOption>(
    options: JoinOptions<Custom> & { radio?: Option },
    setup?: (agent: WithRadio<NoInfer<Option>> & Agent<Custom>) => CycleHandler<Custom> | Promise<CycleHandler<Custom>>,
  ): Promise<WithRadio<Option> & Agent<Custom>>;
  async join(options: JoinOptions, setup?: (agent: never) => unknown): Promise<Agent> {
    const { agent, member } = await this.#inTurn("join()", () => this.#admit(options));
    try {
      if (setup) member.handler = asHandler(await setup(agent as never), "join()");
      return agent;
    } catch (error) {
      await Promise.allSettled([agent.close()]);
      throw error;
    }
  }

  /**
   * Runs cycles of 0.02 s. In each, the members' commands go out, the server moves on, and their handlers get the new
   * cycle. Rejects with a handler's or plugin's own error, with `PHYSICS_DIVERGED`, and for an installed server with
   * `CONNECTION_CLOSED` when it ends or `WAIT_TIMEOUT` when it stands still for `timeoutMs`. {@link reset} mends those.
   */
  step(cycles = 1): Promise<void> {
    return this.#inTurn("step()", async () => {
      if (cycles !== 1) validate(cyclesSchema, cycles, "cycles for step");
      for (let cycle = 0; cycle < cycles; cycle++) await this.#cycle();
    });
  }

  /**
   * Starts an episode that does not depend on the one before, and resolves when {@link truth} and the percepts show it.
   * The robots that it places forget the world, and their handlers miss its cycles: one on an embedded engine, and about
   * ten on an installed server. That is started anew if it has failed.
   */
  reset(scene: ArenaScene = {}): Promise<void> {
    return this.#inTurn("reset()", async () => {
      const checked = checkScene(scene, (agent) => {
        const { x, y } = this.#trueSelf(agent)?.torso.position ?? { x: 0, y: 0 };
        return [x, y];
      });
      if (checked.players.some(({ pitch, roll }) => pitch || roll)) this.#physics("A pitch or roll");
      if (await this.#engine.renew?.()) {
        const port = await this.#engine.monitorPort();
        for (const { member, link } of this.#members.values())
          if (!member.isClosed) await link?.moveTo({ server: this.server, port });
      }
      await this.#takeAwaited();
      const staged = checked.players.map(({ player }) => this.#memberOf(player));
      try {
        for (const member of staged) member.stage();
        await this.#engine.reset(checked, (advance) => this.#cycle(advance));
      } finally {
        for (const member of staged) member.isStaged = false;
      }
    });
  }

  /** @internal The loopback port for agents in other processes. Each cycle waits for their answers, without a limit. */
  agentPort(): Promise<number> {
    return this.#engine.agentPort();
  }

  /** Holds a member's next answer back for that many cycles, as a busy machine would. Its handler misses them. */
  delay(agent: Agent, cycles: number): void {
    this.#memberOf(agent).lateCycles = validate(cyclesSchema, cycles, "cycles for delay");
  }

  /** On the embedded MuJoCo engine: pushes a robot's torso in the next cycle, with an impulse in N·s in the global frame. */
  push(agent: Agent, impulse: PointInput<"global">): void {
    this.#memberOf(agent);
    this.#physics("push()").push(agent, toVector(impulse, "push()", "INVALID_COMMAND"));
  }

  /** On the embedded MuJoCo engine: the physics and the referee of this cycle. The agents' own state is not in it. */
  save(): ArenaSnapshot {
    return { time: this.truth.time, game: this.#physics("save()").save() };
  }

  /** Goes back to a snapshot with the same players, any number of times. The agents notice in the next cycle. */
  restore(snapshot: ArenaSnapshot): void {
    this.#physics("restore()").restore(snapshot.game);
  }

  /** Closes the members and ends the server. Resolves when their recordings are on disk. */
  close(): Promise<void> {
    this.#endReason ??= new PitchsightError("AGENT_CLOSED", "This arena is closed. Start a new one.");
    return (this.#closing ??= (async () => {
      const closed = Promise.allSettled([...this.#members.keys()].map((agent) => agent.close()));
      await this.#engine.close();
      this.#stopListening();
      for (const outcome of await closed) if (outcome.status === "rejected") throw outcome.reason;
    })());
  }

  async #inTurn<Result>(call: string, work: () => Promise<Result>): Promise<Result> {
    assertOutsideHandler(`arena.${call}`);
    const done = this.#idle.then(() => (this.#endReason ? Promise.reject(this.#endReason) : work()));
    this.#idle = done.catch(() => {});
    let stopListening!: () => void;
    try {
      return await new Promise((resolve, reject) => {
        // The signal does not wait for a handler.
        stopListening = onAbort(this.#settings.signal, () => reject(this.#endReason!));
        done.then(resolve, reject);
      });
    } catch (error) {
      throw this.#endReason ?? error;
    } finally {
      stopListening();
    }
  }

  async #admit(options: JoinOptions): Promise<{ agent: Agent; member: Member }> {
    const { server, field, halfSeconds, seed } = this.#settings;
    const given = { server, field, ...(halfSeconds < Infinity && { halfSeconds }), ...options };
    const checked = checkAgentOptions(given, "options for join");
    if (checked.server !== server || "host" in options || "port" in options) {
      throw new PitchsightError("INVALID_OPTIONS", `An arena's member plays on "${server}", and needs no address.`);
    }
    if (checked.signal?.aborted) throw aborted(checked.signal);
    if (checked.monitor) checked.monitor = { port: await this.#engine.monitorPort() };
    // Nothing leaves the process, and the seed is to fix the speech too.
    if (checked.radio && this.#engine.simulator) checked.radio.secret ??= `arena ${seed}`;
    const builtIns = await openBuiltIns(checked);
    const parser = new Parser({ server, perceptors: checked.perceptors });
    const seat = await this.#engine
      .join({ ...checked, dialect: DIALECTS[server] }, parser, () => this.#cycle())
      .catch(async (error: unknown) => Promise.reject(await builtIns.discard().then(() => error as Error)));
    let member!: Member;
    const agent: Agent = await startAgent(
      { settings: checked, builtIns, side: seat.side, unum: seat.unum, percepts: seat.take() },
      (runner) => (member = new Member(runner, seat, () => this.#steps.add())),
      (parts) => new Agent({ ...parts, coach: this.#coachOf(() => agent) }),
    );
    this.#members.set(agent, { member, link: builtIns.link });
    if (!this.#endReason) return { agent, member };
    await agent.close();
    throw this.#endReason;
  }

  #coachOf(agentOf: () => Agent): Coach {
    const trueSelf = (): TruePlayer<"global"> | undefined => this.#trueSelf(agentOf());
    return {
      get truePose() {
        const self = trueSelf();
        const { time } = agentOf().world;
        return self && { head: toTeamFrame(self.head, self.side), torso: toTeamFrame(self.torso, self.side), time };
      },
      reset: async ({ at, heading, ...rest }) => {
        await this.#resets.add({ ...rest, players: [{ agent: agentOf(), at, heading }] });
        return this.#memberOf(agentOf()).cycle!;
      },
    };
  }

  async #cycle(advance = (): Promise<void> | void => this.#engine.advance()): Promise<void> {
    if (performance.now() > this.#turnEndsAt) {
      await nextTurn();
      this.#turnEndsAt = performance.now() + LONGEST_TURN_MS;
    }
    const awaited = this.#takeAwaited();
    if (awaited) await awaited;
    if (this.#endReason) throw this.#endReason;
    this.#dropLeavers();
    for (const member of this.#playing()) member.answer();
    await advance();
    const due = this.#playing().filter((member) => member.takeCycle() && member.handler && !member.isStaged);
    if (due.length > 0) await runAsHandler(() => this.#handle(due));
    this.#dropLeavers();
  }

  /** A handler that throws costs the others no cycle. */
  async #handle(due: readonly Member[]): Promise<void> {
    const errors: unknown[] = [];
    for (const member of due) {
      try {
        const result = member.isClosed ? undefined : member.handler!(member.cycle!);
        if (result) await Promise.resolve(result);
      } catch (error) {
        if (!member.endOwnCall(error)) errors.push(error);
      }
    }
    await this.#takeAwaited();
    if (errors.length > 0) throw errors[0];
  }

  /** What the members' answers wait for, if anything. */
  #takeAwaited(): Promise<unknown> | undefined {
    let all: Promise<unknown> | undefined;
    for (const { member } of this.#members.values()) {
      const awaited = member.runner.takeAwaited()?.catch((error: Error) => {
        if (!member.endOwnCall(error)) throw error;
      });
      if (awaited) all = Promise.all([all, awaited]);
    }
    return all;
  }

  #playing(): Member[] {
    return [...this.#members.values()].map(({ member }) => member).filter(({ isClosed }) => !isClosed);
  }

  /** Throws the reason of a member that failed, once. */
  #dropLeavers(): void {
    for (const [agent, { member }] of this.#members) {
      if (!member.isClosed) continue;
      this.#members.delete(agent);
      const failure = member.takeFailure();
      if (failure) throw failure;
    }
  }

  #memberOf(agent: Agent): Member {
    const member = this.#members.get(agent)?.member;
    if (member && !member.isClosed) return member;
    throw new PitchsightError("INVALID_OPTIONS", "That agent is not in this arena. It has left, or joined another.");
  }

  #trueSelf({ side, unum }: Agent): TruePlayer<"global"> | undefined {
    return this.truth.players.find((player) => player.side === side && player.unum === unum);
  }

  #physics(call: string): Required<Simulator> {
    const { simulator } = this.#engine;
    if (simulator?.push) return simulator as Required<Simulator>;
    throw new PitchsightError("INVALID_COMMAND", `${call} needs the embedded engine of server "mujoco".`);
  }
}
