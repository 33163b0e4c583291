import { connect } from "node:net";
import { stallHint } from "../../agent/stall-guard.js";
import { PitchsightError } from "../../errors/pitchsight-error.js";
import { printable } from "../../errors/printable.js";
import { FramedSocket } from "../../wire/framed-socket.js";
import { AgentManager } from "../link/agent-manager.js";
import { CommandOutbox } from "../trainer/command-outbox.js";
import { MessageInterpreter } from "../message-interpreter.js";
import type { SimulationState } from "../simulation-state.js";
import { REQUEST_FULL_STATE } from "../trainer/trainer.js";

/** A running server sends a frame within this time. One in sync mode may stand still for any time. */
const FRAME_PATIENCE_MS = 1500;
/** An unanswered request for a full frame is repeated after a simulated second. */
const FRAMES_BETWEEN_REQUESTS = 25;

const openConnections = new Map<string, MonitorConnection>();

/** The one socket that all users of a host and port share, and the state that it feeds. */
export class MonitorConnection {
  readonly interpreter = new MessageInterpreter();
  readonly agentManager = new AgentManager();
  readonly outbox = new CommandOutbox((command) => this.#socket.send(command));
  readonly #socket: FramedSocket;
  /** Resolves when the TCP connection is made or has failed. */
  readonly #reached: Promise<void>;
  #users = 0;
  #frames = 0;
  #nextRequestFrame = 0;

  private constructor(
    readonly address: string,
    host: string,
    port: number,
  ) {
    // The first observer, so that every other one sees the links of its own frame.
    this.interpreter.feed.add((state) => this.#onState(state));
    const socket = connect({ host, port });
    this.#socket = new FramedSocket(socket, address, {
      onFrame: (frame) => this.interpreter.interpret(frame),
      onEnd: (cause) => this.#end(this.#frames === 0 ? this.unreachable(reasonOf(cause), cause) : this.#dropped(cause)),
    });
    this.#reached = new Promise((resolve) => socket.once("connect", resolve).once("close", () => resolve()));
  }

  /** Adds one user to the open connection, or starts a new one. */
  static acquire(host: string, port: number): MonitorConnection {
    const address = printable(`${host.toLowerCase()}:${port}`);
    const connection = openConnections.get(address) ?? new MonitorConnection(address, host, port);
    openConnections.set(address, connection);
    connection.#users++;
    return connection;
  }

  /** Resolves once connected and, if the server is running, the first frame is in. */
  async ready(): Promise<void> {
    await this.#reached;
    if (!mayHoldUpServer()) await this.#framesUntil(() => this.#frames > 0);
    const { endReason } = this.interpreter.feed;
    if (endReason && this.#frames === 0) throw endReason;
  }

  /** Removes one user, and closes the socket after the last. */
  async release(): Promise<void> {
    if (--this.#users > 0) return;
    if (this.outbox.isEmpty) return this.#closeIfUnused();
    const closing = this.#framesUntil(() => this.outbox.isEmpty).then(() => this.#closeIfUnused());
    if (!mayHoldUpServer()) await closing;
  }

  /** The error of a connection that never came about. */
  unreachable(reason: string, cause?: Error): PitchsightError {
    const advice = 'Start rcssserver3d or "pitchsight serve", and check the monitor\'s host and port (usually 3200).';
    const message = `Cannot reach the monitor port ${this.address}: ${reason}. ${advice}`;
    return new PitchsightError("MONITOR_UNREACHABLE", message, { cause });
  }

  #onState(state: SimulationState): void {
    if (this.#frames === 0 && state.isStale && state.gameState.time === undefined) {
      return this.#end(this.unreachable("what it sends is not SimSpark's monitor format"));
    }
    this.#frames++;
    this.agentManager.update(state);
    this.outbox.onFrame();
    if (state.isFull) this.#nextRequestFrame = 0;
    if ((state.isStale || this.agentManager.needsFullFrame) && this.#frames >= this.#nextRequestFrame) {
      this.#socket.send(REQUEST_FULL_STATE);
      this.#nextRequestFrame = this.#frames + FRAMES_BETWEEN_REQUESTS;
    }
  }

  /** Resolves with the frame that meets `condition`, or when the connection ends or the server seems to stand still. */
  async #framesUntil(condition: () => boolean): Promise<void> {
    const limits = { timeoutMs: FRAME_PATIENCE_MS };
    await Promise.allSettled([this.interpreter.feed.until(condition, limits)]);
  }

  #closeIfUnused(): void {
    if (this.#users === 0) this.#end(closedByUser());
  }

  #dropped(cause: Error): PitchsightError {
    const message = `The monitor connection has ended. ${cause.message} Call getMonitorInstance() for a new one.`;
    return new PitchsightError("MONITOR_CLOSED", message, { cause });
  }

  #end(reason: Error): void {
    if (openConnections.get(this.address) !== this) return;
    openConnections.delete(this.address);
    this.#socket.close();
    this.interpreter.end(reason);
    this.agentManager.update(this.interpreter.getSimulationState());
  }
}

/** The error for a monitor that is used after `close()`. */
function closedByUser(): PitchsightError {
  return new PitchsightError("MONITOR_CLOSED", "This monitor is closed. Call getMonitorInstance() for a new one.");
}

/** Whether an agent of this process owes an answer, so that waiting for a frame could freeze a sync-mode server. */
function mayHoldUpServer(): boolean {
  return stallHint() !== "";
}

function reasonOf(error: Error): string {
  const { code, cause } = error as PitchsightError;
  if (code === "CONNECTION_FAILED") return (cause as NodeJS.ErrnoException).code ?? "no connection";
  return code === "CONNECTION_CLOSED" ? "it closed before the first frame" : "it does not speak SimSpark's protocol";
}
