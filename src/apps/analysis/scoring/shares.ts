import type { Share, ShareName } from "../report.js";

/** What a position is of. */
export type Subject = "self" | "ball" | "teammate" | "opponent";

interface Rule {
  readonly label: string;
  readonly of: readonly Subject[];
  /** `within` counts errors up to `metres`. `false` counts larger ones that are also far outside their sigma. */
  readonly kind: "within" | "false";
  readonly metres: number;
}

/** The shares, in the order of a report. */
export const SHARES: Readonly<Record<ShareName, Rule>> = {
  selfWithin2cm: { label: "Own head", of: ["self"], kind: "within", metres: 0.02 },
  ballWithin10cm: { label: "Ball", of: ["ball"], kind: "within", metres: 0.1 },
  ballWithin50cm: { label: "Ball", of: ["ball"], kind: "within", metres: 0.5 },
  teammatesWithin25cm: { label: "Teammates", of: ["teammate"], kind: "within", metres: 0.25 },
  opponentsWithin25cm: { label: "Opponents", of: ["opponent"], kind: "within", metres: 0.25 },
  selfFalse: { label: "Own head", of: ["self"], kind: "false", metres: 0.1 },
  ballFalse: { label: "Ball", of: ["ball"], kind: "false", metres: 0.3 },
  playerFalse: { label: "Players", of: ["teammate", "opponent"], kind: "false", metres: 0.5 },
};

/** A false position is off by more than this many of its stated sigmas. */
export const FALSE_SIGMAS = 4;

/** Counts how often positions are near the truth, and how often they are confidently wrong. */
export class ShareLog {
  readonly #tallies = Object.entries(SHARES).map(([name, rule]) => ({ name, rule, count: 0, n: 0 }));

  /** `error` and `sigma` are in metres along the ground, and `undefined` if they are not stated. */
  add(subject: Subject, error: number | undefined, sigma: number | undefined): void {
    for (const tally of this.#tallies) {
      const { of, kind, metres } = tally.rule;
      if (!of.includes(subject)) continue;
      if (kind === "within") {
        tally.n++;
        if (error !== undefined && error <= metres) tally.count++;
      } else if (error !== undefined && sigma !== undefined) {
        tally.n++;
        if (error > metres && error > FALSE_SIGMAS * sigma) tally.count++;
      }
    }
  }

  summarize(): Record<ShareName, Share> {
    const shares = this.#tallies.map(({ name, count, n }) => [
      name,
      n === 0 ? { count, n } : { percent: (100 * count) / n, count, n },
    ]);
    return Object.fromEntries(shares) as Record<ShareName, Share>;
  }
}
