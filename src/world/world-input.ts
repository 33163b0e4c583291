import type { MatchSettings } from "./match-settings.js";
import type { Observation } from "./observation.js";

/**
 * Something other than a percept that a world model was told, as plain JSON. A recording keeps these, so that it gives
 * the estimates that the agent had.
 *
 * @category World model
 */
export type WorldInput =
  | { readonly kind: "observation"; readonly observation: Observation }
  | { readonly kind: "beam"; readonly x: number; readonly y: number; readonly heading: number }
  | ({ readonly kind: "settings" } & Readonly<MatchSettings>)
  | { readonly kind: "reset" };
