import { connect } from "node:net";
import { printable } from "../../../core/errors/printable.js";
import { FramedSocket } from "../../../core/wire/framed-socket.js";
import type { Channel, ChannelListener } from "../../../monitor/connection/channel.js";
import { gameTimeIn, headOf } from "../../../monitor/frame-times.js";
import { LossDetector } from "./loss-detector.js";
import { REQUEST_FULL_STATE, timeSetBy } from "./trainer-commands.js";

/** An unanswered request for a full frame is repeated, less often while full buffers would lose the answer too. */
const FRAMES_BETWEEN_REQUESTS = { usual: 25, behind: 250 };
/** A running server sees a close within 0.04 s. One in sync mode may stand still for any time. */
const CLOSE_PATIENCE_MS = 1000;
/**
 * The server holds a frame back until the one before is acknowledged (Nagle's algorithm), and TCP delays that by 40 ms
 * unless it has data to go with it. That is dozens of cycles on a fast server. The server skips an empty frame.
 */
const ACKNOWLEDGEMENT = "";

/** The socket to SimSpark's monitor port. It keeps the frames prompt, and notices and repairs their loss. */
export class SimSparkChannel implements Channel {
  readonly #socket: FramedSocket;
  readonly #losses = new LossDetector();
  #isReading = false;
  #framesSinceRequest = Infinity;

  constructor(host: string, port: number, listener: ChannelListener) {
    const socket = connect({ host, port }).once("connect", () => listener.onConnect());
    this.#socket = new FramedSocket(socket, printable(`${host}:${port}`), {
      onFrame: (frame) => {
        this.#startBatch();
        const head = headOf(frame);
        // The server itself skips a frame before some full frames, and they make up for it.
        if (this.#losses.mayFollowLoss(gameTimeIn(head), frame.length) && !head.includes("(RSG ")) listener.onLoss();
        listener.onFrame(frame);
      },
      onEnd: (cause) => listener.onEnd(cause),
    });
  }

  send(command: string): void {
    const time = timeSetBy(command);
    if (time !== undefined) this.#losses.expectTime(time);
    this.#socket.send(command);
  }

  afterFrame({ isFull, needsFullFrame }: { isFull: boolean; needsFullFrame: boolean }): void {
    const losses = this.#losses;
    this.#framesSinceRequest = isFull ? Infinity : this.#framesSinceRequest + 1;
    if (isFull) losses.onFullFrame();
    if (!needsFullFrame && (losses.isBehind || !losses.hasDoubt)) return;
    if (this.#framesSinceRequest < FRAMES_BETWEEN_REQUESTS[losses.isBehind ? "behind" : "usual"]) return;
    this.#socket.send(REQUEST_FULL_STATE);
    this.#framesSinceRequest = 0;
  }

  close(): Promise<void> {
    return this.#socket.leave(CLOSE_PATIENCE_MS);
  }

  /** A batch is what one turn of the event loop reads. */
  #startBatch(): void {
    if (this.#isReading) return;
    this.#isReading = true;
    this.#losses.startBatch(performance.now());
    this.#socket.send(ACKNOWLEDGEMENT);
    setImmediate(() => {
      this.#isReading = false;
      this.#losses.endBatch();
    });
  }
}
