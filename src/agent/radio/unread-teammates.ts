import type { ParsedData } from "../../perception/parsed-data.js";

/** A teammate with the radio on speaks several times in this many cycles. */
const PATIENCE = 250;
const ENOUGH_UNREAD = 5;

/** Finds a teammate that seems to speak under another key: it is seen and never read, while speech goes unread. */
export class UnreadTeammates {
  /** By number: when it was first seen, and how many messages had gone unread by then. */
  readonly #firstSeen = new Map<number, { cycle: number; unread: number }>();
  readonly #read: Set<number>;
  #unread = 0;

  constructor(
    private readonly teamName: string,
    ownNumber: number,
  ) {
    this.#read = new Set([ownNumber]);
  }

  /** Notes a message that may be a teammate's, with its speaker if it could be read. */
  hear(speaker: number | undefined): void {
    if (speaker === undefined) this.#unread++;
    else this.#read.add(speaker);
  }

  /** The number of such a teammate, if this percept shows one. */
  find({ players }: ParsedData, now: number): number | undefined {
    for (const { team, unum } of players) {
      if (team !== this.teamName || this.#read.has(unum)) continue;
      const first = this.#firstSeen.get(unum);
      if (!first) this.#firstSeen.set(unum, { cycle: now, unread: this.#unread });
      else if (now - first.cycle >= PATIENCE && this.#unread - first.unread >= ENOUGH_UNREAD) return unum;
    }
    return undefined;
  }
}
