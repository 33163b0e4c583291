import { z } from "zod";

/**
 * Settings of the server that no percept tells. An agent with a monitor learns `halfSeconds` from that.
 *
 * @category World model
 */
export interface MatchSettings {
  /** The length of a half. Default: 300, until the match shows otherwise. */
  halfSeconds?: number;
  /** Whether this is a penalty shot of a shoot-out. Default: from when the kicker is found in the keeper's half. */
  shootOut?: boolean;
}

/** {@link MatchSettings} inside a larger schema. */
export const matchSettingsShape = {
  halfSeconds: z.number().positive().optional(),
  shootOut: z.boolean().optional(),
};
