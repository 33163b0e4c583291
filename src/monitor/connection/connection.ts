import { mayHoldUpServer } from "../../agent/stall-guard.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import { DEFAULT_SERVER } from "../../core/soccer/server.js";
import { DIALECTS } from "../../servers/index.js";
import { MONITOR_DIALECTS } from "../../servers/monitors.js";
import type { MonitorDialect } from "../monitor-dialect.js";
import { AgentManager } from "../link/agent-manager.js";
import { CommandOutbox } from "../trainer/command-outbox.js";
import { MessageInterpreter } from "../message-interpreter.js";
import type { SimulationState } from "../simulation-state.js";
import type { Channel } from "./channel.js";

/** A running server sends a frame within this time. One in sync mode may stand still for any time. */
const FRAME_PATIENCE_MS = 1500;
/** The same if an agent of this process may be why it stands still. */
const HELD_PATIENCE_MS = 250;
/** No first frame will come after this many percepts of an agent and that time, or after this time alone. */
const SILENCE = { percepts: 50, aloneMs: 20_000 };

const openConnections = new Map<string, MonitorConnection>();

/** The one socket that all users of a host and port share, and the state that it feeds. */
export class MonitorConnection {
  readonly interpreter = new MessageInterpreter();
  readonly agentManager = new AgentManager();
  readonly outbox = new CommandOutbox((command) => this.#channel.send(command));
  readonly #channel: Channel;
  /** Resolves when the TCP connection is made or has failed. */
  readonly #reached: Promise<void>;
  #closed: Promise<void> | undefined;
  #users = 0;
  #frames = 0;
  #percepts = 0;
  #firstPerceptAt = 0;
  #silenceTimer: NodeJS.Timeout | undefined;

  private constructor(
    private readonly key: string,
    readonly dialect: MonitorDialect,
    private readonly host: string,
    private readonly port: number,
  ) {
    const { interpreter } = this;
    // The first observer, so that every other one sees the links of its own frame.
    interpreter.feed.add((state) => this.#onState(state));
    let onConnect!: () => void;
    this.#reached = Promise.race([new Promise<void>((resolve) => (onConnect = resolve)), interpreter.feed.ended]);
    this.#channel = dialect.connect(host, port, {
      onConnect,
      onFrame: (frame) => interpreter.interpret(frame),
      onLoss: () => {
        interpreter.noteLoss();
        this.agentManager.update(interpreter.getSimulationState());
      },
      onEnd: (cause) => this.#end(this.#frames === 0 ? this.unreachable(reasonOf(cause), cause) : this.#dropped(cause)),
    });
    // A turn later, so that frames which came while this thread was busy are read first.
    void this.#reached.then(() => {
      this.#silenceTimer = setTimeout(() => setImmediate(() => this.#endIfSilent()), SILENCE.aloneMs).unref();
    });
  }

  /** Adds one user to the open connection, or starts a new one. */
  static acquire(dialect: MonitorDialect, host: string, port: number): MonitorConnection {
    const key = `${dialect.server} ${host.toLowerCase()}:${port}`;
    const connection = openConnections.get(key) ?? new MonitorConnection(key, dialect, host, port);
    openConnections.set(key, connection);
    connection.#users++;
    return connection;
  }

  /** Resolves once connected and, if the server is running, the first frame is in. */
  async ready(): Promise<void> {
    await this.#reached;
    const isHeld = mayHoldUpServer(this.dialect.server, this.port);
    await this.#framesUntil(() => this.#frames > 0, isHeld ? HELD_PATIENCE_MS : FRAME_PATIENCE_MS);
    const { endReason } = this.interpreter.feed;
    if (endReason && this.#frames === 0) throw endReason;
  }

  /** An agent of this server has got a percept. Throws `MONITOR_UNREACHABLE` once that shows that no frame will come. */
  notePercept(): void {
    if (this.#frames > 0 || !this.#channel.causeOfSilence) return;
    if (this.#percepts++ === 0) this.#firstPerceptAt = performance.now();
    const isOverdue = performance.now() - this.#firstPerceptAt > FRAME_PATIENCE_MS;
    if (isOverdue && this.#percepts > SILENCE.percepts) setImmediate(() => this.#endIfSilent());
    if (this.interpreter.feed.endReason) throw this.interpreter.feed.endReason;
  }

  /** Removes one user, and closes the socket after the last. */
  async release(): Promise<void> {
    if (--this.#users > 0) return;
    const closing = this.outbox.isEmpty
      ? this.#closeIfUnused()
      : this.#framesUntil(() => this.outbox.isEmpty).then(() => this.#closeIfUnused());
    if (!mayHoldUpServer(this.dialect.server, this.port)) await closing;
  }

  /** The error of a connection that never came about. */
  unreachable(reason: string, cause?: Error): PitchsightError {
    const { program, server } = this.dialect;
    // Only the default can be a choice that the user has not made, and only where nothing listens.
    const mayBeOther = server === DEFAULT_SERVER && (cause as PitchsightError)?.code === "CONNECTION_FAILED";
    const others = Object.values(MONITOR_DIALECTS).filter((other) => mayBeOther && other !== this.dialect);
    const advice = `Start ${program}, and check the monitor's host and port (usually ${DIALECTS[server].monitorPort}).`;
    return this.#refusal([`${reason}.`, advice, ...others.map(adviceFor)].join(" "), cause);
  }

  #refusal(text: string, cause?: Error): PitchsightError {
    const message = `Cannot reach the monitor port ${printable(`${this.host}:${this.port}`)}: ${text}`;
    return new PitchsightError("MONITOR_UNREACHABLE", message, { cause });
  }

  #endIfSilent(): void {
    const { causeOfSilence } = this.#channel;
    if (this.#frames === 0 && causeOfSilence) this.#end(this.#refusal(`it sends no frames. ${causeOfSilence}`));
  }

  #onState(state: SimulationState): void {
    const { server } = this.interpreter;
    if (!server) return this.#end(this.unreachable("what it sends is no monitor frame"));
    if (this.#frames === 0 && server !== this.dialect.server) {
      return this.#end(this.#refusal(`it belongs to the other server. ${adviceFor(MONITOR_DIALECTS[server])}`));
    }
    this.#frames++;
    this.agentManager.update(state);
    this.outbox.onFrame();
    const needsFullFrame = state.isStale || this.agentManager.needsFullFrame;
    this.#channel.afterFrame?.({ isFull: state.isFull, needsFullFrame });
  }

  /** Resolves with the frame that meets `condition`, or when the connection ends or the server seems to stand still. */
  async #framesUntil(condition: () => boolean, timeoutMs = FRAME_PATIENCE_MS): Promise<void> {
    await Promise.allSettled([this.interpreter.feed.until(condition, { timeoutMs })]);
  }

  async #closeIfUnused(): Promise<void> {
    if (this.#users === 0) this.#end(closedByUser());
    await this.#closed;
  }

  #dropped(cause: Error): PitchsightError {
    const message = `The monitor connection has ended. ${cause.message} Call getMonitorInstance() for a new one.`;
    return new PitchsightError("MONITOR_CLOSED", message, { cause });
  }

  #end(reason: Error): void {
    if (this.#closed) return;
    clearTimeout(this.#silenceTimer);
    openConnections.delete(this.key);
    this.#closed = this.#channel.close();
    this.interpreter.end(reason);
    this.agentManager.update(this.interpreter.getSimulationState());
  }
}

function adviceFor({ program, server }: MonitorDialect): string {
  return `For ${program}, set server: "${server}".`;
}

/** The error for a monitor that is used after `close()`. */
function closedByUser(): PitchsightError {
  return new PitchsightError("MONITOR_CLOSED", "This monitor is closed. Call getMonitorInstance() for a new one.");
}

function reasonOf(error: Error): string {
  const { code, cause } = error as PitchsightError;
  if (code === "CONNECTION_FAILED") return (cause as NodeJS.ErrnoException).code ?? "no connection";
  if (code === "CONNECTION_CLOSED") return "it closed before the first frame, as a proxy does whose server is down";
  return "it does not speak a monitor's protocol";
}
