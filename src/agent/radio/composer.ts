import type { Codec } from "./codec.js";
import type { CommonPicture } from "./common-picture.js";
import type { Fields } from "./fields.js";
import type { Message } from "./message.js";
import type { OwnSightings } from "./own-sightings.js";

/**
 * Changed fields go before all else, but only once in `changeCycles`, so that a value that always changes leaves room.
 * Unchanged, they are worth a report of a player after `repeatCycles`.
 */
const FIELDS = { worthOfChange: 100, changeCycles: 20, repeatCycles: 100 };
/** A report worth less is not worth the listeners' time: it corrects under half of the error that matters. */
const LEAST_WORTH = 0.25;
/** A ball that is worth this much cannot wait: most teammates do not see it, and would have it 15 cm off or more. */
const URGENT_WORTH = 5;
/** After this many cycles of silence the agent speaks even without news, so that the others know it is there. */
const LONGEST_SILENCE = 30;
/** No player's report takes fewer choices, so that a message with less room is full. */
const SMALLEST_REPORT = 2 ** 16;
/**
 * Where a speaker has not yet heard the one before it, both would send the same news. So each cycle prefers its share
 * of the players, and the rest are worth this much less.
 */
const OUT_OF_SHARE = 0.25;

/** Something that a message could hold. */
interface Candidate {
  readonly worth: number;
  size(): number;
  addTo(message: Message): unknown;
}

/** Fills each message with what is worth most to the listeners: a greedy answer to a knapsack problem. */
export class Composer {
  #sentFields: { value: bigint | undefined; cycle: number } = { value: undefined, cycle: -Infinity };
  #lastCycle = -Infinity;

  /** @param shares - How many messages are under way at once. */
  constructor(
    private readonly codec: Codec,
    private readonly sightings: OwnSightings,
    private readonly picture: CommonPicture,
    private readonly fields: Fields,
    private readonly shares: number,
  ) {}

  /** The encoded fields of the last message that had any. */
  get sentFields(): bigint | undefined {
    return this.#sentFields.value;
  }

  /** A message that is encoded as a number below `room`. `undefined` if there is nothing to say. */
  compose(speaker: number, now: number, room: number): Message | undefined {
    const candidates = this.#candidates(speaker, now).filter(({ worth }) => worth > 0);
    const isDue = now - this.#lastCycle >= LONGEST_SILENCE;
    if (!isDue && candidates.every(({ worth }) => worth < LEAST_WORTH)) return undefined;
    const message: Message = { speaker, cycle: now, players: [] };
    // Products of doubles are not exact.
    let left = (room / this.codec.emptySize) * (1 - 1e-9);
    for (const candidate of candidates.sort((a, b) => b.worth - a.worth)) {
      if (left < SMALLEST_REPORT) break;
      const size = candidate.size();
      if (size > left) continue;
      left /= size;
      candidate.addTo(message);
    }
    return message;
  }

  /** Whether the ball has left the course that the listeners believe. */
  hasUrgentNews(now: number): boolean {
    const ball = this.sightings.ball(now);
    if (!ball || this.picture.worthOfBall(ball, now) < URGENT_WORTH) return false;
    return this.codec.ballSize(ball, now) < Infinity;
  }

  /** Notes a message that went out. */
  noteSent({ fields, cycle }: Message): void {
    this.#lastCycle = cycle;
    if (fields !== undefined) this.#sentFields = { value: fields, cycle };
  }

  #candidates(speaker: number, now: number): Candidate[] {
    const { codec, sightings, picture, fields, shares } = this;
    const candidates = sightings.players(now).map((player): Candidate => ({
      worth: picture.worthOfPlayer(player, now) * ((player.unum + now) % shares === 0 ? 1 : OUT_OF_SHARE),
      size: () => codec.playerSize(player, now),
      addTo: (message) => message.players.push(player),
    }));
    const ball = sightings.ball(now);
    if (ball) {
      candidates.push({
        worth: picture.worthOfBall(ball, now),
        size: () => codec.ballSize(ball, now),
        addTo: (message) => (message.ball = ball),
      });
    }
    const pose = sightings.pose(speaker, now);
    if (pose) {
      candidates.push({
        worth: picture.worthOfPose(pose, now),
        size: () => codec.poseSize(pose, now),
        addTo: (message) => (message.pose = pose),
      });
    }
    if (fields.encoded !== undefined) {
      const isNews = fields.encoded !== this.#sentFields.value && now - this.#sentFields.cycle >= FIELDS.changeCycles;
      candidates.push({
        worth: isNews ? FIELDS.worthOfChange : ((now - this.#sentFields.cycle) / FIELDS.repeatCycles) ** 2,
        size: () => codec.fieldsOverhead * fields.size,
        addTo: (message) => (message.fields = fields.encoded),
      });
    }
    return candidates;
  }
}
