import type { SArray } from "../core/wire/s-array.js";
import type { ParsedData } from "./parsed-data.js";

/** Adds one top-level part of a message to `data`. Returns false if the part is unusable. */
export type PerceptorReader = (part: SArray, data: ParsedData) => boolean;

/** How one server's percepts are read. */
export interface PerceptorTable {
  /** By the part's tag. */
  readonly readers: ReadonlyMap<string, PerceptorReader>;
  /** The reader of `HJ` again, to be called without a look-up. */
  readonly readHingeJoint: PerceptorReader;
  /** Whether only this server sends such a part. */
  isOwn(part: SArray): boolean;
  /** Runs when every part is read, for what depends on several. */
  finish?(data: ParsedData): void;
}
