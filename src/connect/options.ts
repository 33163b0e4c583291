import { z } from "zod";
import { waitOptionsSchema } from "../agent/wait-limits.js";
import { teamNameSchema } from "../effectors/commands.js";
import { type FieldOption, fieldOptionSchema } from "../soccer/field.js";
import { type RobotType, robotTypeSchema } from "../soccer/robot.js";
import { TEAM_SIZE } from "../soccer/side.js";
import { AGENT_PORT, listenPortSchema, LOOPBACK, MONITOR_PORT, portSchema } from "../wire/listen.js";

/**
 * The options of {@link Agent.connect}.
 *
 * @category Agent
 */
export interface AgentOptions {
  /** Printable ASCII without spaces, brackets, quotes or `\`. The first name that a server sees plays left. */
  teamName: string;
  /** The shirt number, 1 to 11. Default 0, which takes the lowest free one. */
  unum?: number;
  /** Default 0, or on a replay the recorded one. A team may have at most 7 robots of one type, and 9 of any two. */
  robotType?: RobotType;
  /** The server does not tell agents the field's size. Default: the standard 30 x 20 m. */
  field?: FieldOption;
  /** Default `127.0.0.1`. */
  host?: string;
  /** Default 3100. */
  port?: number;
  /** How long connecting may take, in milliseconds. It starts anew whenever an agent ahead gets in. Default 30000. */
  timeoutMs?: number;
  /** Closes the agent. A pending `connect`, `run` or `step` rejects with `ABORTED`. */
  signal?: AbortSignal;
  /**
   * Also joins the server's monitor port, which gives the true state of the match and the trainer. The host defaults
   * to the agent's and the port to 3200. Meant for tests and training.
   */
  monitor?: boolean | { host?: string; port?: number };
  /**
   * Writes every message to this new file, gzipped if the name ends in `.gz`. An existing file is refused.
   * With `monitor`, the truth is saved beside it: `run.msgs.gz` gets `run.truth.jsonl.gz`.
   */
  record?: string;
  /** Shows the agent live in the inspector, on 127.0.0.1 at {@link Agent.inspectorUrl}. The default port is a free one. */
  inspect?: boolean | { port?: number };
}

const monitorAddressSchema = z.strictObject({
  host: z.string().min(1).optional(),
  port: portSchema.default(MONITOR_PORT),
});

/** An option that is off, on with its defaults, or on with settings. */
function switchable<Settings>(settings: z.ZodType<Settings>): z.ZodType<Settings | undefined> {
  return z
    .preprocess((value) => (value === true ? {} : value === false ? undefined : value), settings.optional())
    .optional();
}

/** Checks {@link AgentOptions} and fills in the defaults. */
export const agentOptionsSchema = z
  .strictObject({
    teamName: teamNameSchema,
    unum: z.int().min(0).max(TEAM_SIZE).default(0),
    robotType: robotTypeSchema.default(0),
    field: fieldOptionSchema,
    host: z.string().min(1).default(LOOPBACK),
    port: portSchema.default(AGENT_PORT),
    ...waitOptionsSchema.shape,
    monitor: switchable(monitorAddressSchema),
    inspect: switchable(z.strictObject({ port: listenPortSchema.default(0) })),
    record: z.string().min(1).optional(),
  })
  .refine(({ host, port, monitor }) => monitor?.port !== port || (monitor.host ?? host) !== host, {
    path: ["monitor", "port"],
    error: "is the agent's own port. The server has another for monitors, usually 3200",
  });

/** {@link AgentOptions} after the check. */
export type CheckedOptions = z.output<typeof agentOptionsSchema>;
