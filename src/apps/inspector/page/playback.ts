import { MARK } from "../protocol.js";
import { say } from "./status.js";

/** `live` stays on the newest frame. */
export type Mode = "paused" | "playing" | "live";

/**
 * How many frames back a moving view looks for one with truth, or else with an answer, so that these do not flicker. A
 * monitor covers every second cycle, a live one is matched a dozen cycles late, and a busy agent skips messages.
 */
const REACH: Record<Mode, number> = { paused: 0, playing: 1, live: 25 };

/** The frames that a {@link Playback} goes through. */
export interface Reel<Frame> {
  /** What the user is told that a frame is. */
  readonly noun: string;
  readonly first: number;
  /** One past the newest frame. */
  readonly end: number;
  /** Seconds from one frame to the next. */
  readonly period: number;
  fetch(index: number): Promise<Frame>;
  /** The newest frame with the bit of {@link MARK} among `index` and the `reach` frames before it. */
  latestWith?(bit: number, index: number, reach: number): number | undefined;
  /** Whether a frame has been given more since it was fetched. */
  isOutdated?(frame: Frame): boolean;
  forgetBefore?(index: number): void;
}

/**
 * Which frame is wanted, and which is on show. One request is under way at a time, so a fast scrub skips frames and
 * never queues them. If the wanted frame cannot be had, the playhead goes to the one that is shown.
 */
export class Playback<Frame extends { index: number }> {
  mode: Mode = "paused";
  speed = 1;
  /** Whether a live agent is behind the page. */
  canGoLive = false;
  shown: Frame | undefined;
  /** Between two frames while it plays. */
  #position = 0;
  #isFetching = false;
  #mustReload = false;
  #animation = 0;
  /** Whether the live agent has stopped for now, so that its newest frame is not about to be answered. */
  #isAgentAtRest = false;

  constructor(
    readonly reel: Reel<Frame>,
    private readonly listener: { onMove(): void; onFrame(frame: Frame): void },
  ) {}

  get index(): number {
    const [at, reach] = [Math.floor(this.#position), REACH[this.mode]];
    const answered = this.#isAgentAtRest ? undefined : this.reel.latestWith?.(MARK.answer, at, reach);
    return this.reel.latestWith?.(MARK.truth, at, reach) ?? answered ?? at;
  }

  /** Whether the frame on show has left the history. It stays on show until the user moves. */
  get isForgotten(): boolean {
    return this.mode === "paused" && this.index < this.reel.first;
  }

  /** Pauses on a frame, or on the nearest that there is. */
  goTo(index: number): void {
    this.#set("paused", index);
  }

  /** Pauses on the frame that is on show. */
  pause(): void {
    if (this.mode !== "paused") this.goTo(this.shown?.index ?? this.index);
  }

  step(frames: number): void {
    const { first, end, noun } = this.reel;
    if (this.isForgotten) say(`The ${noun}s in between are no longer kept. This is the oldest that is.`);
    else if (frames < 0 && this.index === first) say(`This is the ${first > 0 ? "oldest kept" : "first"} ${noun}.`);
    else if (frames > 0 && this.index === end - 1) say(`This is the ${this.canGoLive ? "newest" : "last"} ${noun}.`);
    this.goTo(this.index + frames);
  }

  /** Follows a live agent, or pauses on a recording's last frame. */
  goToEnd(): void {
    this.#set(this.canGoLive ? "live" : "paused", Infinity);
  }

  toggle(): void {
    if (this.mode !== "paused") return this.pause();
    this.#set("playing", this.index === this.reel.end - 1 && !this.canGoLive ? 0 : this.index);
    this.#playFrom(performance.now());
  }

  /** Call it after each look at the server's timeline, and say whether that has grown. */
  refresh(hasGrown: boolean): void {
    this.#isAgentAtRest = this.mode === "live" && !hasGrown;
    if (this.mode === "live") return this.goToEnd();
    this.listener.onMove();
    if (!this.isForgotten) void this.#fetch();
  }

  /** Fetches the frame on show again. */
  reload(): void {
    this.#mustReload = !!this.shown;
    if (this.shown) void this.#fetch();
  }

  #set(mode: Mode, position: number): void {
    cancelAnimationFrame(this.#animation);
    this.mode = mode;
    this.#move(position);
  }

  #playFrom(before: number): void {
    this.#animation = requestAnimationFrame((now) => {
      const position = this.#position + (Math.max(0, now - before) / 1000 / this.reel.period) * this.speed;
      if (position >= this.reel.end) return this.goToEnd();
      this.#move(position);
      this.#playFrom(now);
    });
  }

  #move(position: number): void {
    const { first, end } = this.reel;
    this.#position = position >= end ? Math.max(first, end - 1) : Math.max(first, position);
    this.listener.onMove();
    void this.#fetch();
  }

  /** Whether the wanted frame is on show, with the truth and the answer that a live one may since have been given. */
  get #isUpToDate(): boolean {
    const { shown, index } = this;
    return shown?.index === index && !this.#mustReload && !this.reel.isOutdated?.(shown);
  }

  async #fetch(): Promise<void> {
    if (this.#isFetching || this.reel.end === 0) return;
    this.#isFetching = true;
    while (!this.#isUpToDate) {
      const wanted = this.index;
      this.#mustReload = false;
      const frame = await this.reel.fetch(wanted).catch(() => undefined);
      if (!frame) {
        this.#giveUp();
        break;
      }
      this.shown = frame;
      if (frame.index > wanted) {
        // The server has forgotten more than the page knew.
        this.reel.forgetBefore?.(frame.index);
        this.#position = Math.max(this.#position, frame.index);
        this.listener.onMove();
      }
      this.listener.onFrame(frame);
    }
    this.#isFetching = false;
  }

  #giveUp(): void {
    if (!this.shown || this.shown.index === this.index) return;
    cancelAnimationFrame(this.#animation);
    [this.mode, this.#position] = ["paused", this.shown.index];
    this.listener.onMove();
    say(`That ${this.reel.noun} cannot be fetched, because the program behind this page does not answer.`);
  }
}
