import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import { isClockRunning, type KnownPlayMode } from "../../../core/soccer/play-mode.js";
import type { Side } from "../../../core/soccer/side.js";

/** A clock one cycle later. The server's clocks are float32 sums, so they now and then print a step of 0.01 or 0.03. */
export function tick(seconds: number): number {
  return Math.fround(seconds + Math.fround(CYCLE_SECONDS));
}

/** The game's state. With no referee, only the trainer changes its play mode and score. */
export class Game {
  /** Game time in seconds. */
  time = 0;
  playMode: KnownPlayMode = "BeforeKickOff";
  readonly score: Record<Side, number> = { left: 0, right: 0 };

  step(): void {
    if (isClockRunning(this.playMode)) this.time = tick(this.time);
  }
}
