import { z } from "zod";
import { checkByServer, robotTypeOn } from "../servers/options.js";
import { PitchsightError } from "../core/errors/pitchsight-error.js";
import { printable } from "../core/errors/printable.js";
import { validate } from "../core/errors/validate.js";
import { FIELD_LAYOUTS, type FieldDimensions } from "../servers/field.js";
import type { RobotType } from "../core/soccer/robot.js";
import type { ServerName } from "../core/soccer/server.js";
import { type Side, sideSchema, unumSchema } from "../core/soccer/side.js";

const FORMAT = "pitchsight-recording";
const VERSION = 3;
/** Far above any real first line, and small enough for `JSON.parse`. */
const LONGEST_HEADER = 64 * 1024;

/**
 * The first line of a recording: what the messages themselves do not say.
 *
 * @category Recordings
 */
export interface RecordingHeader {
  /** The format's version. */
  readonly version: number;
  /** Whose messages it holds. Version 1 has only SimSpark's. */
  readonly server: ServerName;
  /** The recording agent's team. */
  readonly teamName: string;
  /** The recording agent's robot. */
  readonly robotType: RobotType;
  /** The field that the agent was told it plays on, in metres. */
  readonly field?: FieldDimensions;
  /** For an excerpt that starts after the one percept that names it: the agent's side. */
  readonly side?: Side;
  /** The agent's number. Version 1 has it only in such an excerpt. */
  readonly unum?: number;
  /** `false` if the agent ignored the pose that the server sent. */
  readonly sentPose?: boolean;
  /** Whether the agent's radio was given a `secret`, which the file does not hold. */
  readonly hasGivenSecret?: boolean;
}

const versionSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int().positive() });
const checkHeader = checkByServer((dialect) =>
  z.object({
    version: z.int(),
    server: z.literal(dialect.name).default(dialect.name),
    teamName: z.string().min(1),
    robotType: robotTypeOn(dialect),
    field: FIELD_LAYOUTS[dialect.name].schema.optional(),
    side: sideSchema.optional(),
    unum: unumSchema.optional(),
    sentPose: z.boolean().optional(),
    hasGivenSecret: z.boolean().optional(),
  }),
);

/** The first line of a new recording, without its line break. */
export function formatHeader(header: Omit<RecordingHeader, "version">): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...header });
}

/** Whether a line is meant as a recording's first, even if it is cut off or mistyped. */
export function isHeader(line: Buffer): boolean {
  return line.length <= LONGEST_HEADER && /^\{.*"format"\s*:\s*"pitchs/s.test(line.toString());
}

/** Reads a line that {@link isHeader}. */
export function parseHeader(line: Buffer, path: string): RecordingHeader {
  const name = printable(path);
  let json: unknown;
  try {
    json = JSON.parse(line.toString());
  } catch (cause) {
    throw new PitchsightError("LOG_INVALID", `The first line of ${name} is cut off or is not valid JSON.`, { cause });
  }
  const subject = `first line in ${name}`;
  const { version } = validate(versionSchema, json, subject, "LOG_INVALID");
  if (version > VERSION) {
    const message = `${name} has format version ${version}, and this release reads up to ${VERSION}. Upgrade pitchsight.`;
    throw new PitchsightError("LOG_INVALID", message);
  }
  return checkHeader(json, subject, "LOG_INVALID");
}
