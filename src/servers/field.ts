import { z } from "zod";
import { validate } from "../core/errors/validate.js";
import type { Vector3D } from "../core/geometry/vector.js";
import type { FieldDimensions, FieldLine } from "../core/soccer/field-layout.js";
import { DEFAULT_SERVER, type ServerName, serverNameSchema } from "../core/soccer/server.js";
import { FIELD_LAYOUTS } from "./layouts.js";
import type { MUJOCO_LANDMARKS } from "./mujoco/field.js";
import type { FIXED_OBJECTS } from "./simspark/field.js";

export type { FieldDimensions, FieldLine };
export { FIELD_LAYOUTS };

/**
 * The name of a landmark: one of {@link FIXED_OBJECTS} on SimSpark, or of {@link MUJOCO_LANDMARKS}.
 *
 * @category Field and robots
 */
export type FixedObject = (typeof FIXED_OBJECTS)[number] | (typeof MUJOCO_LANDMARKS)[number];

/**
 * What every `field` option takes: a {@link Field}, or the dimensions that differ from the server's standard ones.
 *
 * @category Field and robots
 */
export type FieldOption = Field | Partial<FieldDimensions>;

/**
 * The pitch as data, in the global frame. The server tells agents none of it. It is frozen, as agents share it.
 *
 * @example
 * ```ts
 * Field.from().landmarks.F1L; // (-15, 10, 0)
 * Field.from({ length: 21, width: 14 }).lines.length; // 21
 * Field.from({}, "mujoco").landmarks.l_luf; // (-27.5, 18, 0)
 * ```
 * @category Field and robots
 */
export class Field {
  static readonly #standard: Partial<Record<ServerName, Field>> = {};

  /** The landmarks that this server has, in its order. */
  readonly landmarkNames: readonly FixedObject[];
  /** Where each of {@link landmarkNames} is, in metres. The other server's names are absent. */
  readonly landmarks: Readonly<Record<FixedObject, Vector3D<"global">>>;
  /** The lines that cameras report, in the order and direction in which they are sent: 21 on SimSpark, else none. */
  readonly lines: readonly FieldLine[];
  /** Every painted line, to draw the pitch with. */
  readonly markings: readonly FieldLine[];

  private constructor(
    /** The sizes that the landmarks and lines follow from. */
    readonly dimensions: FieldDimensions,
    /** The server whose pitch it is. */
    readonly server: ServerName,
  ) {
    const layout = FIELD_LAYOUTS[server];
    this.landmarkNames = [...layout.landmarkNames] as FixedObject[];
    this.landmarks = layout.landmarksOf(dimensions) as Field["landmarks"];
    this.markings = layout.markingsOf(dimensions);
    this.lines = layout.areLinesSeen ? this.markings : [];
    freezeDeeply(this);
  }

  /** A server's standard field, or one with other dimensions. Throws `INVALID_OPTIONS` if they cannot be. */
  static from(option?: FieldOption, server?: ServerName): Field {
    if (option instanceof Field && (server ?? option.server) === option.server) return option;
    const name = validate(serverNameSchema.default(DEFAULT_SERVER), server, "server");
    const make = (): Field => new Field(validate(dimensionsOn(name), option ?? {}, "field"), name);
    return option === undefined ? (Field.#standard[name] ??= make()) : make();
  }
}

/** Checks a {@link FieldOption} for one server, and gives its dimensions. */
function dimensionsOn(server: ServerName): z.ZodType<FieldDimensions> {
  return z.preprocess((option, context) => {
    if (!(option instanceof Field)) return option;
    if (option.server !== server) context.addIssue(`is a pitch of server "${option.server}", not of "${server}"`);
    return option.dimensions;
  }, FIELD_LAYOUTS[server].schema);
}

/** A `field` option inside a larger schema, for one server. It gives a {@link Field}. */
export function fieldSchemaOn(server: ServerName): z.ZodType<Field> {
  return dimensionsOn(server)
    .optional()
    .transform((dimensions) => Field.from(dimensions, server))
    .default(() => Field.from(undefined, server));
}

function freezeDeeply(value: unknown): void {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
}
