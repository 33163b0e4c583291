import { z } from "zod";
import { messageOf, PitchsightError } from "../../core/errors/pitchsight-error.js";
import type { ServerName } from "../../core/soccer/server.js";
import type { Side } from "../../core/soccer/side.js";
import { DIALECTS } from "../../servers/index.js";

/** Team A's, and then team B's. */
export type Pair<Value> = [a: Value, b: Value];
export const pairOf = <Schema extends z.ZodType>(schema: Schema): z.ZodTuple<[Schema, Schema], null> =>
  z.tuple([schema, schema]);

/** 0 is team A, and 1 is team B. */
export type TeamIndex = 0 | 1;
export const LETTERS = ["A", "B"] as const;
export const teamOn = (side: Side, leftTeam: TeamIndex): TeamIndex => ((side === "left") === (leftTeam === 0) ? 0 : 1);

export const START_SCRIPT = "start.sh";

/** All that the games of one series have in common. It is stored with each result. */
export const fixtureSchema = z.object({
  teams: pairOf(
    z.object({
      /** As it was typed. */
      path: z.string(),
      kind: z.enum(["module", "folder"]),
      /** Changes with the team's code. */
      fingerprint: z.string(),
      size: z.int().min(0),
    }),
  ),
  server: z.enum(Object.keys(DIALECTS) as ServerName[]),
  engine: z.enum(["embedded", "installed"]),
  noise: z.boolean().optional(),
  halves: z.int().min(1).max(2),
  /** Of each half. */
  seconds: z.number(),
});
export type Fixture = z.output<typeof fixtureSchema>;

/** One job. It is plain data, so that it can go to another process. */
export interface GameSettings extends Fixture {
  readonly seed: number;
  readonly trustedNetwork?: boolean | undefined;
  /** The installed server's executable. */
  readonly command?: string | undefined;
  /** Whether no cycle is shorter than 20 ms. */
  readonly realTime?: boolean | undefined;
  /** The game's own folder, for what is kept of it. */
  readonly folder: string;
  /** Whether the match log and all recordings are kept there. */
  readonly isLogged: boolean;
  /** Whether a logged game also reports each frame as it is played. */
  readonly isWatched?: boolean | undefined;
  /** A folder for the recordings of team A's first players, with their truth. */
  readonly record?: string | undefined;
}

/** An error for which one team answers. */
export class TeamError extends PitchsightError {
  constructor(
    readonly team: TeamIndex,
    cause: unknown,
  ) {
    super(cause instanceof PitchsightError ? cause.code : "TEAM_FAILED", messageOf(cause), { cause });
  }
}
