import type { PlainVector } from "../../../arena/match/incidents.js";
import { PitchsightError } from "../../../core/errors/pitchsight-error.js";
import { printable } from "../../../core/errors/printable.js";

/** Two places agree within this many metres plus this many of their standard deviations. */
const TOLERANCE = { metres: 0.05, sigmas: 5 };
/** Places are compared in every so many cycles, which is no multiple of a camera's period. */
const CYCLES_APART = 7;
/**
 * So many misfits, and this share of all, show another match: at once, or at the end. An agent that is wrong for a
 * while is what the inspector is for, and must pass.
 */
const PROOF = { atOnce: { count: 300, share: 0.8 }, atEnd: { count: 10, share: 0.3 } };
/** The referee tells all players the same. */
const MOST_CLOCK_MISFITS = 5;

/** What one file says of one cycle, in the global frame. */
export interface Account {
  readonly file: string;
  readonly isTruth?: boolean;
  /** The game time and play mode. */
  readonly clock?: string | undefined;
  /** Of what it sees or knows at first hand, by `ball` or a robot's key in the truth. */
  readonly places: ReadonlyMap<string, { readonly position: PlainVector; readonly sigma: number }>;
}

interface Tally {
  readonly accounts: readonly [Account, Account];
  readonly subject: string;
  all: number;
  misfits: number;
}

export function mixedMatches(one: string, other: string, reason: string): PitchsightError {
  const message = `${one} and ${other} are not of one match: ${reason}. Give each match its own folder, or name the files.`;
  return new PitchsightError("MIXED_MATCHES", printable(message));
}

export function foreignTruth(truth: string, recording: string, reason: string): PitchsightError {
  const message = `${truth} is not the truth of ${recording}: ${reason}. Name this match's truth with --truth FILE, or pass --no-truth.`;
  return new PitchsightError("TRUTH_MISMATCH", printable(message));
}

/** Tells files of different matches apart by what they say of the same cycles. Times alone cannot: every run starts at 0. */
export class Agreement {
  readonly #tallies = new Map<string, Tally>();
  #cycles = 0;

  /** Takes each cycle in turn. Throws `MIXED_MATCHES` or `TRUTH_MISMATCH` as soon as that is sure. */
  compare(accounts: readonly Account[]): void {
    const [first, ...rest] = accounts.filter(({ clock }) => clock !== undefined);
    for (const other of rest.filter(({ clock }) => clock !== first!.clock)) {
      if (this.#count(first!, other, "clock", false).misfits < MOST_CLOCK_MISFITS) continue;
      throw mixedMatches(first!.file, other.file, `in one cycle the game is at ${first!.clock}, and at ${other.clock}`);
    }
    if (this.#cycles++ % CYCLES_APART > 0) return;
    accounts.forEach((one, k) => accounts.slice(k + 1).forEach((other) => this.#comparePlaces(one, other)));
    this.#judge(PROOF.atOnce);
  }

  /** Throws likewise, on less evidence. */
  finish(): void {
    this.#judge(PROOF.atEnd);
  }

  #comparePlaces(one: Account, other: Account): void {
    const { places } = other;
    for (const [key, a] of one.places) {
      const b = places.get(key);
      if (!b) continue;
      const distance = Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y);
      const fits = distance <= TOLERANCE.metres + TOLERANCE.sigmas * Math.hypot(a.sigma, b.sigma);
      this.#count(one, other, key === "ball" ? "the ball" : "a robot", fits);
    }
  }

  #count(one: Account, other: Account, subject: string, fits: boolean): Tally {
    const key = `${one.file}\n${other.file}\n${subject}`;
    const tally = this.#tallies.get(key) ?? { accounts: [one, other], subject, all: 0, misfits: 0 };
    this.#tallies.set(key, tally);
    tally.all++;
    if (!fits) tally.misfits++;
    return tally;
  }

  #judge({ count, share }: { count: number; share: number }): void {
    const failed = [...this.#tallies.values()].filter(({ all, misfits }) => misfits >= count && misfits > share * all);
    // The file that is at odds with the most others is named first.
    const quarrels = (file: string): number =>
      failed.filter(({ accounts }) => accounts.some((account) => account.file === file)).length;
    const [odd] = failed.flatMap(({ accounts }) => accounts).sort((a, b) => quarrels(b.file) - quarrels(a.file));
    if (!odd) return;
    const { accounts, subject, all, misfits } = failed.find((each) =>
      each.accounts.some(({ file }) => file === odd.file),
    )!;
    const other = accounts.find(({ file }) => file !== odd.file)!;
    const reason = `they put ${subject} in different places, ${misfits} times of ${all}`;
    throw (odd.isTruth ? foreignTruth : mixedMatches)(odd.file, other.file, reason);
  }
}
