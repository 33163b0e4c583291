// Options whose defaults and limits depend on the `server` option beside them.
import { z } from "zod";
import type { ErrorCode } from "../core/errors/pitchsight-error.js";
import { validate } from "../core/errors/validate.js";
import { type Field, fieldSchemaOn } from "./field.js";
import type { RobotModel, RobotType } from "../core/soccer/robot.js";
import { DEFAULT_SERVER, type ServerName, serverNameSchema } from "../core/soccer/server.js";
import type { Dialect } from "./dialect.js";
import { dialectOfRobot, DIALECTS } from "./index.js";

const serverOption = z.looseObject({ server: serverNameSchema.default(DEFAULT_SERVER) });

/** Makes the check of such options, from the schema that each dialect gives them. */
export function checkByServer<Schema extends z.ZodType>(
  schemaOf: (dialect: Dialect) => Schema,
): (options: unknown, subject: string, code?: ErrorCode) => z.output<Schema> {
  const schemas: Partial<Record<ServerName, Schema>> = {};
  return (options, subject, code) => {
    const { server } = validate(serverOption, options, subject, code);
    return validate((schemas[server] ??= schemaOf(DIALECTS[server])), options, subject, code);
  };
}

/** One of this server's robots. */
export function robotTypeOn({ robots }: Dialect): z.ZodType<RobotType> {
  const types = robots.map(({ type }) => type);
  return z.literal(types, {
    error: ({ input }) => {
      const other = dialectOfRobot(input);
      const advice = other ? `. ${JSON.stringify(input)} needs server: "${other.name}"` : "";
      return `expected one of ${types.map((type) => JSON.stringify(type)).join(", ")}${advice}`;
    },
  });
}

/** The options `server`, `robotType` and `field`, with this server's defaults. */
export function setupShape(dialect: Dialect): {
  server: z.ZodType<ServerName>;
  robotType: z.ZodType<RobotType>;
  field: z.ZodType<Field>;
} {
  return {
    server: serverNameSchema.default(DEFAULT_SERVER),
    robotType: robotTypeOn(dialect).default(dialect.robots[0]!.type),
    field: fieldSchemaOn(dialect.name),
  };
}

/**
 * The body of a robot of either server: its links, joint limits and masses.
 *
 * @category Field and robots
 */
export function robotModel(type: RobotType): RobotModel {
  const dialect = dialectOfRobot(type) ?? DIALECTS[DEFAULT_SERVER];
  validate(robotTypeOn(dialect), type, "robotType");
  return dialect.robots.find((robot) => robot.type === type)!;
}
