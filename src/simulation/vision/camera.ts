import type { Surroundings, TrueView } from "./view.js";

/** One robot's simulated camera. */
export interface Camera {
  /** How much older its image is than the rest of the percept. */
  readonly cyclesLate: number;
  /** What is in view. */
  look(surroundings: Surroundings): TrueView;
  /** A view of those surroundings as the server's `(See ...)`, with fresh noise. */
  report(view: TrueView, surroundings: Surroundings): string;
}
