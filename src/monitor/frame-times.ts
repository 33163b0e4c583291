// The only clock in SimSpark's frames is the game time, which stands still before kick-off and can be set.

/** Seconds between two frames on the monitor port. The server's own log has 0.2. */
const MONITOR_PERIOD = 0.04;
/** A longer step is the trainer's doing. */
const LONGEST_GAP = 1;
const STEPS_SAMPLED = 5;
const MOST_FRAMES_SEARCHED = 1000;
/** A full frame's header has 700 bytes. */
const HEADER_BYTES = 4096;

/** The start of a SimSpark frame, which holds its header and tag, for those who need not parse the nodes. */
export function headOf({ buffer, byteOffset, length }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, Math.min(length, HEADER_BYTES)).toString("latin1");
}

/** `NaN` if the frame's head has no time. */
export function gameTimeIn(head: string): number {
  return Number(/\(\s*time\s+([^\s()]+)/.exec(head)?.[1]);
}

/** A function that gives the seconds before each frame in turn, and `period` where the game time does not tell. */
export function frameGaps(period: number): (frame: Buffer) => number {
  let last = NaN;
  return (frame) => {
    const time = gameTimeIn(headOf(frame));
    const gap = time - last;
    last = time;
    return gap > 0 && gap <= LONGEST_GAP ? gap : period;
  };
}

/** The usual seconds between a log's frames, from the first ones in which the game time runs. */
export async function findFramePeriod(frames: AsyncIterable<Buffer>): Promise<number> {
  const gapBefore = frameGaps(0);
  const gaps: number[] = [];
  let count = 0;
  for await (const frame of frames) {
    const gap = gapBefore(frame);
    if (gap > 0) gaps.push(gap);
    if (gaps.length === STEPS_SAMPLED || ++count === MOST_FRAMES_SEARCHED) break;
  }
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? MONITOR_PERIOD;
}
