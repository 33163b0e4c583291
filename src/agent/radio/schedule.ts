import { TEAM_SIZE } from "../../core/soccer/side.js";

/** Of this many slots of an absent number, one stays silent, so that a player who joins with it is heard. */
const ROUNDS_PER_SILENCE = 4;
/** A teammate that was not heard for this many cycles has left. */
const CYCLES_UNTIL_ABSENT = 150;
/** A player who joins keeps to its own slot for this many cycles, while it learns who is there. */
const LISTENING_CYCLES = 50;
/** A lent slot within this many cycles of the last turn is let go: there is hardly a new view to speak of. */
const LEAST_CYCLES_APART = 4;
/**
 * Each interruption may cost a teammate its message, so a token bucket limits them: to a `burst`, and then to one in
 * so many `slots`. That is a little more than a round, so it is another teammate each time.
 */
const INTERRUPTIONS = { burst: 4, slots: TEAM_SIZE + 1 };

/**
 * Time division without a leader. The server's clock gives each shirt number one slot per round. The slots of numbers
 * that nobody hears go round those who are there.
 */
export class Schedule {
  /** By number: the cycle of its last message. */
  readonly #lastHeard = new Array<number>(TEAM_SIZE + 1).fill(-Infinity);
  #lastTurn = -Infinity;
  /** The slot by which the bucket is full again. */
  #refilledAt = -Infinity;

  /** @param start - The cycle from which the agent listens. */
  constructor(
    private readonly unum: number,
    private readonly slotCycles: number,
    private readonly start: number,
  ) {}

  /** Notes a teammate's message, and says if it is a new one and no echo. */
  hear(speaker: number, cycle: number): boolean {
    if (speaker === this.unum || cycle <= this.#lastHeard[speaker]!) return false;
    this.#lastHeard[speaker] = cycle;
    return true;
  }

  isPresent(unum: number, now: number): boolean {
    return unum === this.unum || now - this.#lastHeard[unum]! <= CYCLES_UNTIL_ABSENT;
  }

  /** Says if the agent may speak in this cycle. Call it once per cycle. */
  takeTurn(now: number): boolean {
    const isOurs = this.#isOurs(now);
    if (isOurs) this.#lastTurn = now;
    return isOurs;
  }

  /** Whether it may speak in this cycle although it is not its turn. */
  mayInterrupt(now: number): boolean {
    const { burst, slots } = INTERRUPTIONS;
    return now % this.slotCycles === 0 && this.#refilledAt - now / this.slotCycles <= (burst - 1) * slots;
  }

  noteInterruption(now: number): void {
    this.#refilledAt = Math.max(this.#refilledAt, now / this.slotCycles) + INTERRUPTIONS.slots;
  }

  #isOurs(now: number): boolean {
    if (now % this.slotCycles !== 0) return false;
    const slot = now / this.slotCycles;
    const owner = (slot % TEAM_SIZE) + 1;
    if (this.isPresent(owner, now)) return owner === this.unum;
    if (slot % ROUNDS_PER_SILENCE === 0 || now - this.start < LISTENING_CYCLES) return false;
    if (now - this.#lastTurn < LEAST_CYCLES_APART) return false;
    let present = 0;
    let rank = 0;
    for (let unum = 1; unum <= TEAM_SIZE; unum++) {
      if (unum === this.unum) rank = present;
      if (this.isPresent(unum, now)) present++;
    }
    // Counting only the slots that are lent gives everyone a share, whatever the size of the team.
    return present > 1 && (slot - Math.floor(slot / ROUNDS_PER_SILENCE)) % present === rank;
  }
}
