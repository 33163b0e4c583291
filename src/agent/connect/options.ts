import { z } from "zod";
import type { BasePlugin } from "../base-agent.js";
import { waitOptionsSchema } from "../../core/wait-limits.js";
import type { Estimator } from "../estimator/estimate.js";
import { checkByServer, setupShape } from "../../servers/options.js";
import { teamNameSchema } from "../commands/commands.js";
import { type CustomPerceptors, customPerceptorsSchema } from "../../perception/custom-perceptors.js";
import type { RadioOption } from "../radio/types.js";
import type { FieldOption } from "../../servers/field.js";
import type { RobotType } from "../../core/soccer/robot.js";
import type { ServerName } from "../../core/soccer/server.js";
import { TEAM_SIZE } from "../../core/soccer/side.js";
import { listenPortSchema, LOOPBACK, portSchema } from "../../core/wire/listen.js";
import { type MatchSettings, matchSettingsShape } from "../../world/match-settings.js";
import { radioSchema } from "./radio-option.js";

/** The options of {@link Agent.connect}, but for the plugins, which are handed the agent that it makes. */
export interface AgentSettings<Custom extends object = object> extends MatchSettings {
  /**
   * Up to 64 printable ASCII characters, without spaces, brackets, quotes or backslashes. The first name that a server
   * sees plays left.
   */
  teamName: string;
  /** Default `"simspark"`. It sets the defaults of `robotType`, `field` and the ports. */
  server?: ServerName;
  /** The shirt number, 1 to 11. Default 0, which takes the lowest free one. */
  unum?: number;
  /**
   * On SimSpark a Nao type, by default 0; a team may have at most 7 of one type, and 9 of any two. On the MuJoCo server
   * `"T1"` (the default) or `"K1"`. On a replay server the default is the recorded one.
   */
  robotType?: RobotType;
  /** SimSpark does not tell agents the field's size. Default: 30 x 20 m. On the MuJoCo server the agent finds it out. */
  field?: FieldOption;
  /** `false` ignores the pose that the MuJoCo server sends, to practise for a server without it. Default `true`. */
  sentPose?: boolean;
  /** Default `127.0.0.1`. */
  host?: string;
  /** Default 3100 on SimSpark, 60000 on the MuJoCo server. */
  port?: number;
  /** How long connecting may take, in milliseconds. It starts anew whenever an agent ahead gets in. Default 30000. */
  timeoutMs?: number;
  /** Closes the agent. A pending `connect`, `run` or `step` rejects with `ABORTED`. */
  signal?: AbortSignal;
  /**
   * Also joins the server's monitor port, which gives the true state of the match and the trainer. The host defaults
   * to the agent's, and the port to 3200 or 60001. Meant for tests and training.
   */
  monitor?: boolean | { host?: string; port?: number };
  /**
   * Writes every message, command and debug value to this new file, gzipped if the name ends in `.gz`. An existing file
   * is refused. With `monitor`, the truth is saved beside it: `run.msgs.gz` gets `run.truth.jsonl.gz`.
   */
  record?: string;
  /** Shows the agent live in the inspector, on 127.0.0.1 at {@link Agent.inspectorUrl}. The default port is a free one. */
  inspect?: boolean | { port?: number };
  /**
   * Shares the own pose, the ball and the players with the teammates that have it on too, and puts what they say into
   * `world`. Off by default. See {@link Agent.radio}.
   */
  radio?: RadioOption;
  /** Readers for perceptors of your own, which fill `data.custom`. */
  perceptors?: CustomPerceptors<Custom>;
  /** Your own estimator, as `evaluate` takes it. It gives {@link Agent.estimate}, and shows in the inspector. */
  estimator?: Estimator;
}

/** An option that is off, on with its defaults, or on with settings. */
function switchable<Settings>(settings: z.ZodType<Settings>): z.ZodType<Settings | undefined> {
  return z
    .preprocess((value) => (value === true ? {} : value === false ? undefined : value), settings.optional())
    .optional();
}

const functionSchema = <Signature>(): z.ZodType<Signature> =>
  z.custom<Signature>((value) => typeof value === "function", "must be a function");

/** The options that add code without I/O to the cycle, which a replay takes too. */
export const ownCodeShape = {
  perceptors: customPerceptorsSchema.optional(),
  estimator: functionSchema<Estimator>().optional(),
  radio: switchable(radioSchema),
  plugins: z.array(functionSchema<BasePlugin>()).default([]),
};

/** Checks {@link AgentOptions} and fills in the defaults. */
export const checkAgentOptions = checkByServer((dialect) =>
  z
    .strictObject({
      teamName: teamNameSchema,
      ...setupShape(dialect),
      ...matchSettingsShape,
      sentPose: z.boolean().default(true),
      unum: z.int().min(0).max(TEAM_SIZE).default(0),
      host: z.string().min(1).default(LOOPBACK),
      port: portSchema.default(dialect.agentPort),
      ...waitOptionsSchema.shape,
      monitor: switchable(
        z.strictObject({ host: z.string().min(1).optional(), port: portSchema.default(dialect.monitorPort) }),
      ),
      inspect: switchable(z.strictObject({ port: listenPortSchema.default(0) })),
      record: z.string().min(1).optional(),
      ...ownCodeShape,
    })
    .refine(({ host, port, monitor }) => monitor?.port !== port || (monitor.host ?? host) !== host, {
      path: ["monitor", "port"],
      error: `is the agent's own port. The server has another for monitors, usually ${dialect.monitorPort}`,
    }),
);

/** {@link AgentOptions} after the check. */
export type CheckedOptions = ReturnType<typeof checkAgentOptions>;
