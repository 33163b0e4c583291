import { type Keyring, liveKeyring, RADIO_FORMAT } from "../../agent/radio/keyring.js";
import { cycleOf, Seal, TAG_BITS } from "../../agent/radio/seal.js";
import type { RadioNote } from "../../recording/answer-line.js";
import { lowWord } from "../../core/wire/big-numbers.js";

/**
 * The seals with which a replay hears and says what the recorded agent did. They look each message up in the
 * recording's notes, and so need no key. A recording without notes is of radio format 1, and needs its `secret`, if
 * it was made with one.
 */
export function recordedKeyring(notes: readonly RadioNote[] | undefined, secret: string | undefined): Keyring {
  if (!notes) return eitherFormat(liveKeyring(secret === undefined ? {} : { secret }), recordedKeyring([], secret));
  if (notes.length === 0) {
    return {
      format: 1,
      seal: (capacity, context) => new Format1Seal(capacity, ["pitchsight radio 1", secret, ...context]),
    };
  }
  const contents = new Map(notes.map(([cycle, sealed, content]) => [`${cycle} ${sealed}`, content]));
  const sealings = new Map(notes.map(([cycle, sealed, content]) => [`${cycle} ${content}`, sealed]));
  const find = (table: Map<string, string>, cycle: number, value: bigint): bigint | undefined => {
    const found = table.get(`${cycle} ${value.toString(16)}`);
    return found === undefined ? undefined : BigInt(`0x${found}`);
  };
  return {
    format: RADIO_FORMAT,
    seal(capacity, context) {
      // For what the recorded agent did not say, which is a difference under any key.
      const spare = new Seal(capacity, context);
      return {
        room: spare.room,
        close: (content, cycle) => find(sealings, cycle, content) ?? spare.close(content, cycle),
        open: (sealed, now) => find(contents, now, sealed),
      };
    },
  };
}

/** A file without answers does not say which release spoke in it. */
function eitherFormat(live: Keyring, old: Keyring): Keyring {
  return {
    format: live.format,
    seal(capacity, context) {
      const [seal, oldSeal] = [live.seal(capacity, context), old.seal(capacity, context)];
      return {
        room: seal.room,
        close: (content, cycle) => seal.close(content, cycle),
        open: (sealed, now) => seal.open(sealed, now) ?? oldSeal.open(sealed, now),
      };
    },
  };
}

const STAMP_BITS = 3;
const HEADER_BITS = BigInt(TAG_BITS + STAMP_BITS);

/** The seal of the recordings that 0.2 made: the cycle alone gives the mask, and the tag is of the masked content. */
export class Format1Seal extends Seal {
  override close(content: bigint, cycle: number): bigint {
    const masked = (content + this.mask(`${cycle}`)) % this.room;
    return (masked << HEADER_BITS) + BigInt((this.tag(masked, cycle) << STAMP_BITS) + (cycle & 7));
  }

  override open(sealed: bigint, now: number): bigint | undefined {
    const [masked, cycle] = [sealed >> HEADER_BITS, cycleOf(sealed, now)];
    if (this.tag(masked, cycle) !== (lowWord(sealed) >>> STAMP_BITS) % 2 ** TAG_BITS) return undefined;
    return (masked + this.room - this.mask(`${cycle}`)) % this.room;
  }
}
