import { FramedSocket } from "../../core/wire/framed-socket.js";
import { LOOPBACK } from "../../core/wire/listen.js";
import type { Client } from "../../simulation/client.js";

/** How long the server waits for an answer. It halves with each miss in a row, so a dead player costs twice this. */
const PATIENCE_MS = 2000;
/** A player that was late works off old percepts. It has caught up when it has been quiet for this long. */
const QUIET_MS = 50;
/** Of the frames that go into one answer, only so many of the newest are kept. */
const FRAMES_KEPT = 16;
const SYN = "(syn)";

/** What the players of one team share. */
export interface Line {
  readonly serverPort: number;
  /** Whether only `(syn)` ends an answer on this server. */
  readonly waitsForSyn: boolean;
  readonly leavePatienceMs: number;
  /** While it is set, answers wait for {@link Relay.flush}. */
  readonly isHeld: boolean;
  /** Gives the percept as the player is to see it. */
  onPercept(relay: Relay, percept: Uint8Array): Uint8Array;
}

/** One player's way to a sync-mode server, which gets exactly one answer for each percept, whatever the player does. */
export class Relay {
  percepts = 0;
  /** Percepts that were answered for it. */
  misses = 0;
  /** How many of the latest percepts it answered itself, or if negative, missed. */
  streak = 0;
  isClosed = false;

  #server: FramedSocket | undefined;
  #frames: string[] = [];
  #state: "idle" | "owing" | "answered" = "idle";
  /** A player that never sends `(syn)` answers with any frame. */
  #usesSyn = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly player: Client,
    private readonly line: Line,
  ) {}

  /** Connects only now that there is a first frame: a silent socket would stall the server. */
  open(firstFrame: string, firstCommands: string, onRefused: () => void): void {
    this.#frames.unshift(firstCommands);
    this.#server = FramedSocket.connect(LOOPBACK, this.line.serverPort, {
      onFrame: (percept) => this.#perceive(percept),
      onEnd: () => void this.close().then(onRefused),
    });
    this.#server.send(Buffer.from(firstFrame, "latin1"));
  }

  /** A frame from the player, after its first. */
  take(frame: string): void {
    const hasSyn = frame.includes(SYN);
    this.#usesSyn ||= hasSyn && this.line.waitsForSyn;
    if (this.#frames.push(frame.replaceAll(SYN, "")) > FRAMES_KEPT) this.#frames.shift();
    if (this.#state !== "owing" || (this.#usesSyn && !hasSyn)) return;
    if (this.streak < 0) this.#answerAfter(QUIET_MS, 1);
    else this.#answer(this.streak + 1);
  }

  flush(): void {
    if (this.#state !== "answered" || this.line.isHeld) return;
    this.#state = "idle";
    this.#server!.send(Buffer.from(this.#frames.splice(0).join("") + SYN, "latin1"));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.#state = "idle";
    clearTimeout(this.#timer);
    this.player.close();
    await this.#server?.leave(this.line.leavePatienceMs);
  }

  #perceive(percept: Uint8Array): void {
    this.percepts++;
    const shown = this.line.onPercept(this, percept);
    this.player.send(() => shown);
    if (this.#state !== "idle") return;
    this.#state = "owing";
    const missed = Math.min(this.streak, 0);
    this.#answerAfter(PATIENCE_MS * 2 ** missed, missed - 1);
  }

  #answerAfter(ms: number, streak: number): void {
    clearTimeout(this.#timer);
    // If it is this process that was busy, the answer is in the socket. That is read before an immediate.
    const timer: NodeJS.Timeout = setTimeout(() => {
      setImmediate(() => timer === this.#timer && this.#state === "owing" && this.#answer(streak));
    }, ms);
    this.#timer = timer;
  }

  #answer(streak: number): void {
    clearTimeout(this.#timer);
    if (streak < 0) this.misses++;
    [this.streak, this.#state] = [streak, "answered"];
    this.flush();
  }
}
