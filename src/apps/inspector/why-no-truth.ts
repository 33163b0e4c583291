import type { History } from "./history.js";
import { MARK } from "./protocol.js";

/** A live monitor's frame is matched to its message within this many cycles. */
const MOST_CYCLES_LATE = 60;

/** Why a frame has no truth, as the rest of a sentence. */
export function whyNoTruth(history: History, index: number): string {
  const { truthSource } = history;
  const isLive = history.source.file === undefined;
  if (!truthSource) {
    return isLive
      ? "connect with monitor: true to get it"
      : "record with monitor: true, or name a truth file with --truth";
  }
  const hasTruth = (at: number): boolean => ((history.at(at)?.marks ?? 0) & MARK.truth) !== 0;
  if (hasTruth(index - 1) && hasTruth(index + 1)) return "the monitor shows only every second cycle, so step once";
  if (truthSource.isClosed && !hasTruthAmong(history, index, history.end)) return "the monitor's connection has ended";
  const isRecent = isLive && history.end - index < MOST_CYCLES_LATE;
  const waiting = "the monitor's frame for this cycle has not come yet";
  if (isRecent && hasTruthAmong(history, index - MOST_CYCLES_LATE, index)) return waiting;
  if (isClockStopped(history, index)) {
    return "the game clock stands still, as before kick-off, and only it tells which monitor frame belongs to a message";
  }
  return isRecent ? waiting : `the ${isLive ? "monitor" : "truth file"} has no frame that is surely of this cycle`;
}

function hasTruthAmong(history: History, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if ((history.at(at)?.marks ?? 0) & MARK.truth) return true;
  return false;
}

function isClockStopped(history: History, index: number): boolean {
  const gameTime = (at: number): number | undefined => history.at(at)?.content.game.time;
  const now = gameTime(index);
  return now !== undefined && (gameTime(index - 1) === now || gameTime(index + 1) === now);
}
