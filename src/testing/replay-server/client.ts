import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { FramedSocket } from "../../core/wire/framed-socket.js";

/** The replay waits for a client that has this much unread, so that it neither loses messages nor fills the memory. */
const MOST_UNSENT_BYTES = 1024 * 1024;
const POLL_MS = 5;
/** No server's handshake has more. */
const HANDSHAKE_FRAMES = 2;
/** A client that only listens sends no `init`, and is served after this long. */
const LONGEST_HANDSHAKE_MS = 1000;

/**
 * When to send: the milliseconds between two messages, a function that gives those before each message, or `"sync"`
 * to wait for one frame in answer to each.
 */
export type Pace<Message> = number | ((message: Message) => number) | "sync";

/** One client of a replay, and the ways to wait for it. */
export class ReplayClient {
  readonly #socket: FramedSocket;
  #frames = 0;
  #handshake = "";
  readonly #gone = new AbortController();
  #wake: (() => void) | undefined;

  constructor(socket: Socket) {
    this.#socket = new FramedSocket(socket, "The client", {
      onFrame: (payload) => {
        if (++this.#frames <= HANDSHAKE_FRAMES) this.#handshake += Buffer.from(payload).toString();
        this.#wake?.();
      },
      onEnd: () => {
        this.#gone.abort();
        this.#wake?.();
      },
    });
  }

  /** Resolves when the client has sent `count` frames in all, or has left. */
  async sentFrames(count: number): Promise<void> {
    while (this.#frames < count && !this.#isGone) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  /** What the client opens with, once it has sent that many `frames` or seems only to listen. */
  async handshake(frames: number): Promise<string> {
    for (let waited = 0; waited < LONGEST_HANDSHAKE_MS && this.#frames < frames; waited += POLL_MS) {
      await this.#pause(POLL_MS);
    }
    return this.#handshake;
  }

  /** Sends the messages and then closes. Resolves when all are sent or the client has left. */
  async play<Message extends Uint8Array | string>(
    messages: AsyncIterable<Message>,
    pace: Pace<Message>,
  ): Promise<void> {
    let due = performance.now();
    const framesAtStart = this.#frames;
    let sent = 0;
    try {
      for await (const message of messages) {
        const gapMs = pace === "sync" ? 0 : typeof pace === "number" ? pace : pace(message);
        if (sent > 0) due += gapMs;
        const earlyMs = due - performance.now();
        if (earlyMs > 0) await this.#pause(earlyMs);
        while (!this.#isGone && this.#socket.unsentBytes > MOST_UNSENT_BYTES) await this.#pause(POLL_MS);
        if (this.#isGone) return;
        this.#socket.send(message);
        sent++;
        if (pace === "sync") await this.sentFrames(framesAtStart + sent);
      }
    } finally {
      this.#socket.finish();
    }
  }

  /** Closes without a message. */
  dismiss(): void {
    this.#socket.finish();
  }

  get #isGone(): boolean {
    return this.#gone.signal.aborted;
  }

  /** Ends early when the client leaves, so that no timer outlives the server. */
  async #pause(milliseconds: number): Promise<void> {
    await Promise.allSettled([sleep(milliseconds, undefined, { signal: this.#gone.signal })]);
  }
}
