import { setTimeout as sleep } from "node:timers/promises";
import type { Dialect } from "../servers/dialect.js";
import { SYN } from "./commands/commands.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import type { Parser } from "../perception/parser.js";
import { Communication, type Percept } from "./communication.js";
import { SilenceWatch } from "./silence-watch.js";

/**
 * Past a minute of waiting percepts, further ones wait as bytes, which take far less memory. To stop reading would
 * freeze the MuJoCo server, and make SimSpark drop percepts unseen.
 */
const MOST_PARSED_PERCEPTS = 3000;
/** An agent that never returns must not fill the memory. */
const MOST_BACKLOG_MIB = 256;
/** Long enough for a monitor to leave, and short enough for those who wait for the server. */
const OTHERS_PATIENCE_MS = 1000;

/** Holds percepts until the agent takes them, and sends exactly one `(syn)` for each that it took. */
export class PerceptQueue {
  #communication: Communication | undefined;
  #waiting: Percept[] = [];
  #backlog: Uint8Array[] = [];
  #backlogBytes = 0;
  #unanswered = 0;
  #end: Error | undefined;
  #wake: (() => void) | undefined;

  #onArrival: ((percept: Percept) => void) | undefined;
  readonly #silence = new SilenceWatch();

  constructor(
    private readonly dialect: Dialect,
    private readonly parser: Parser,
  ) {}

  /** `listener` sees the waiting percepts now, and each later one as it comes in, however busy the agent is. */
  onArrival(listener: (percept: Percept) => void): void {
    this.#onArrival = listener;
    this.#waiting.forEach((percept) => listener(percept));
    this.#backlog.forEach((message) => listener(this.#parse(message)));
  }

  /** Connects and sends the first frame, unless the queue is closed. */
  open(host: string, port: number, firstFrame: string): void {
    if (this.#end) return;
    this.#communication = new Communication(
      host,
      port,
      {
        onPercept: (percept) => {
          if (this.#end) return;
          this.#silence.noteArrival(this.#unanswered + this.#waiting.length + 1);
          this.#onArrival?.(percept);
          if (this.#end) return;
          if (this.#waiting.length < MOST_PARSED_PERCEPTS) this.#waiting.push(percept);
          else this.#keepAsBytes(percept.message);
          this.#wake?.();
        },
        onEnd: (error) => {
          this.#end ??= this.#explain(error);
          this.#wake?.();
        },
      },
      this.parser,
    );
    if (this.dialect.leavePatienceMs > 0) this.#communication.leaveOnDeath();
    this.#communication.send(firstFrame);
  }

  /** Whether the TCP connection is being made, or `undefined` before {@link open}. */
  get isConnecting(): boolean | undefined {
    return this.#communication?.isConnecting;
  }

  /** How many percepts were taken and not yet answered. */
  get unanswered(): number {
    return this.#unanswered;
  }

  /** Why the connection has ended, if it has. */
  get end(): Error | undefined {
    return this.#end;
  }

  /** How many percepts have come and were not yet taken. */
  get waiting(): number {
    return this.#waiting.length + this.#backlog.length;
  }

  /** Resolves when a percept waits. Once the connection has ended and none is left, it rejects with the cause. */
  async arrival(): Promise<void> {
    if (this.#waiting.length === 0 && !this.#end) await new Promise<void>((resolve) => (this.#wake = resolve));
    // One turn of the event loop reads all that piled up during a slow handler, so the newest percept is really that.
    await new Promise(setImmediate);
    if (this.#waiting.length === 0 && this.#end) throw this.#end;
  }

  /** Removes the oldest waiting percepts, up to `most` and at most a minute of them. */
  take(most = Infinity): Percept[] {
    const taken = this.#waiting.splice(0, most);
    this.#unanswered += taken.length;
    for (const message of this.#backlog.splice(0, taken.length)) {
      this.#backlogBytes -= message.length;
      this.#waiting.push(this.#parse(message));
    }
    return taken;
  }

  /** Sends one frame for each percept that was taken. The commands go in the newest one's. */
  answer(commands: string): void {
    // A plugin may have closed the agent while the answer was being made.
    if (this.#unanswered === 0) return;
    this.#communication?.send([...new Array<string>(this.#unanswered - 1).fill(SYN), commands + SYN]);
    this.#unanswered = 0;
    this.#silence.noteAnswer();
  }

  /**
   * Drops what waits, and resolves when the connection is closed. Every {@link arrival} rejects with `reason` at once.
   * A server that needs an orderly leave is left after `others`: in sync mode it stands still until then, which makes
   * the closing of a monitor's connection safe too.
   */
  async close(reason: Error, others?: Promise<unknown>): Promise<void> {
    this.#waiting = [];
    this.#backlog = [];
    this.#unanswered = 0;
    this.#end = reason;
    this.#wake?.();
    const { leavePatienceMs } = this.dialect;
    if (leavePatienceMs === 0) return this.#communication?.close();
    await Promise.race([Promise.allSettled([others]), sleep(OTHERS_PATIENCE_MS, undefined, { ref: false })]);
    await this.#communication?.leave(leavePatienceMs);
  }

  #parse(message: Uint8Array): Percept {
    return { message, data: this.parser.parse(message) };
  }

  #keepAsBytes(message: Uint8Array): void {
    this.#backlog.push(message);
    if ((this.#backlogBytes += message.length) <= MOST_BACKLOG_MIB * 2 ** 20) return;
    this.#end = new PitchsightError(
      "CONNECTION_CLOSED",
      `This agent took no more percepts after ${this.waiting} were waiting, which is over ${MOST_BACKLOG_MIB} MiB. ` +
        "Its handler did not return, or step() was not called.",
    );
  }

  #explain(error: Error): Error {
    this.#silence.noteArrival(0);
    const silenceMs = this.#silence.longestMs;
    const { patienceMs, title } = this.dialect;
    if ((error as PitchsightError).code !== "CONNECTION_CLOSED" || silenceMs < patienceMs) return error;
    return new PitchsightError(
      "CONNECTION_CLOSED",
      `The server closed the connection after ${(silenceMs / 1000).toFixed(1)} s without an answer from this agent. In ` +
        `sync mode ${title} drops an agent that is silent for ${patienceMs / 1000} s, as at a breakpoint or between ` +
        "two step() calls. To stop at breakpoints, run it in real-time mode.",
      { cause: error },
    );
  }
}
