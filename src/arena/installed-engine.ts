import type { BaseAgent } from "../agent/base-agent.js";
import { join } from "../agent/joining/join.js";
import type { JoinSettings } from "../agent/joining/settings.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { ServerName } from "../core/soccer/server.js";
import type { StartingScene } from "../core/soccer/starting-scene.js";
import { LOOPBACK } from "../core/wire/listen.js";
import { RobocupMonitor } from "../monitor/robocup-monitor.js";
import { stageScene } from "../monitor/trainer/reset.js";
import type { Parser } from "../perception/parser.js";
import type { RunningServer } from "../servers/process/server-process.js";
import type { ArenaFoul, ArenaTruth } from "../simulation/truth.js";
import type { Engine, RunCycle, Seat } from "./engine.js";
import { MonitorTruth } from "./monitor-truth.js";
import { SocketSeat } from "./socket-seat.js";

/** How to start the server, and for how long it serves. */
export interface Installation {
  readonly server: ServerName;
  launch(): Promise<RunningServer>;
  /** Simulated seconds after which its clocks grow too coarse. */
  readonly lifetimeSeconds: number;
  /** How long it may stand still. */
  readonly timeoutMs: number;
}

interface Run {
  readonly process: RunningServer;
  readonly monitor: RobocupMonitor;
  readonly truths: MonitorTruth;
}

/** The time limit is counted in this many ticks, so that a breakpoint in this process uses up only one. */
const TICKS = 10;

/** A real server in sync mode, as a child process, with a socket for each member and a monitor for the truth. */
export class InstalledEngine implements Engine {
  #run: Run;
  #seats: SocketSeat[] = [];
  /** The server's time in the cycle that the seats have answered, while the next one is awaited. */
  #answered: number | undefined;
  #failure: Error | undefined;
  /** Ends the wait for the next cycle. */
  #fail: ((error: Error) => void) | undefined;
  /** The start of the server that replaces another. */
  #restart: Promise<unknown> | undefined;
  #isClosed = false;

  static async start(installation: Installation): Promise<InstalledEngine> {
    return new InstalledEngine(installation, await startRun(installation));
  }

  private constructor(
    private readonly installation: Installation,
    run: Run,
  ) {
    this.#run = this.#watch(run);
  }

  get truth(): ArenaTruth {
    return this.#run.truths.truth;
  }

  get fouls(): readonly ArenaFoul[] {
    return this.#run.truths.fouls;
  }

  monitorPort(): Promise<number> {
    return Promise.resolve(this.#run.process.monitorPort);
  }

  agentPort(): Promise<number> {
    return Promise.resolve(this.#run.process.port);
  }

  async join(settings: Omit<JoinSettings, "host" | "port">, parser: Parser, cycle: RunCycle): Promise<Seat> {
    const seat = new SocketSeat(settings, parser);
    await this.#connect(seat, cycle);
    return seat;
  }

  async advance(): Promise<void> {
    if (this.#failure) throw this.#failure;
    const { timeoutMs } = this.installation;
    let ticks = 0;
    const watchdog = setInterval(() => ++ticks === TICKS && this.#giveUp(frozen(timeoutMs)), timeoutMs / TICKS);
    try {
      await new Promise<void>((resolve, reject) => {
        this.#fail = reject;
        this.#run.truths.follow(this.#nextPercept()).then(resolve, (error: Error) => this.#giveUp(died(error)));
      });
    } finally {
      clearInterval(watchdog);
    }
  }

  async renew(): Promise<boolean> {
    if (!this.#failure && this.truth.time < this.installation.lifetimeSeconds) return false;
    const seats = this.#seats.splice(0).filter(({ hasLeft }) => !hasLeft);
    // The first team to join plays on the left.
    seats.sort((a, b) => a.side.localeCompare(b.side));
    try {
      await (this.#restart = this.#stop().then(
        async () => (this.#run = this.#watch(await startRun(this.installation))),
      ));
      if (this.#isClosed) throw this.#failure!;
      this.#failure = this.#answered = undefined;
      for (const seat of seats) if (!seat.hasLeft) await this.#connect(seat, () => this.advance());
    } catch (error) {
      this.#failure = error as Error;
      this.#seats = seats;
      throw error;
    }
    return true;
  }

  reset(scene: StartingScene<BaseAgent>, cycle: RunCycle): Promise<void> {
    return stageScene(scene, this.#run.monitor, cycle);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([this.#restart]);
    await this.#stop();
  }

  async #stop(): Promise<void> {
    this.#giveUp(new PitchsightError("AGENT_CLOSED", "This arena is closed. Start a new one."));
    await this.#run.process.close();
    await this.#run.monitor.release();
  }

  async #connect(seat: SocketSeat, cycle: RunCycle): Promise<void> {
    if (this.#failure) throw this.#failure;
    const address = { host: LOOPBACK, port: this.#run.process.port };
    let isJoining = true;
    const joining = join({ ...seat.settings, ...address }, seat.parser)
      .then((joined) => {
        seat.connect(joined);
        this.#seats.push(seat);
        // The others wait for a cycle that comes only once this one has answered too.
        if (this.#answered !== undefined) seat.pass(this.#answered).catch((error: Error) => this.#giveUp(died(error)));
      })
      .finally(() => (isJoining = false));
    joining.catch(() => {});
    try {
      while (isJoining && this.#seats.some(({ hasLeft }) => !hasLeft)) await cycle();
      await joining;
      const isShown = (): boolean =>
        this.truth.players.some(({ side, unum }) => side === seat.side && unum === seat.unum);
      do await cycle();
      while (!isShown() && !seat.hasLeft);
      await this.#run.truths.settle();
    } catch (error) {
      void joining.then(() => seat.leave(error as Error)).catch(() => {});
      throw error;
    }
  }

  async #nextPercept(): Promise<SocketSeat["latest"] | undefined> {
    this.#seats = this.#seats.filter(({ hasLeft }) => !hasLeft);
    const answered = (this.#answered = Math.max(...this.#seats.map(({ time }) => time)));
    // A seat that comes meanwhile is waited for too.
    for (let count = 0; count < this.#seats.length;) {
      count = this.#seats.length;
      await Promise.all(this.#seats.map((seat) => seat.pass(answered)));
    }
    this.#answered = undefined;
    return this.#seats.find(({ hasLeft }) => !hasLeft)?.latest;
  }

  #watch(run: Run): Run {
    void run.monitor.whenClosed().then(() => run === this.#run && this.#giveUp(died()));
    return run;
  }

  #giveUp(error: Error): void {
    this.#failure ??= error;
    this.#fail?.(this.#failure);
  }
}

async function startRun(installation: Installation): Promise<Run> {
  const { server, timeoutMs } = installation;
  const process = await installation.launch();
  try {
    const monitor = await RobocupMonitor.acquire({ server, port: process.monitorPort, timeoutMs });
    await monitor.waitFor(({ isStale }) => !isStale, { timeoutMs });
    return { process, monitor, truths: new MonitorTruth(monitor) };
  } catch (error) {
    await process.close();
    throw error;
  }
}

const RENEWAL = "The episode is lost, and the next reset() starts a new server.";

function frozen(timeoutMs: number): PitchsightError {
  return new PitchsightError("WAIT_TIMEOUT", `The arena's server has sent no cycle for ${timeoutMs} ms. ${RENEWAL}`);
}

function died(cause?: Error): PitchsightError {
  if (cause instanceof PitchsightError && cause.code === "PHYSICS_DIVERGED") return cause;
  return new PitchsightError("CONNECTION_CLOSED", `The arena's server has ended. ${RENEWAL}`, { cause });
}
