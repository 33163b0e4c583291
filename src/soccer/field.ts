import { z } from "zod";
import { validate } from "../errors/validate.js";
import { Vector3D } from "../geometry/vector.js";

/**
 * The landmarks' names, in the server's order: goal post tops and corner flags. `L` and `R` are the global sides for
 * both teams; 1 is at +y and 2 at -y.
 *
 * @category Field and robots
 */
export const FIXED_OBJECTS = ["G1L", "G2L", "G2R", "G1R", "F1L", "F2L", "F1R", "F2R"] as const;

/**
 * The name of a landmark.
 *
 * @category Field and robots
 */
export type FixedObject = (typeof FIXED_OBJECTS)[number];

/**
 * A field's dimensions, in metres.
 *
 * @category Field and robots
 */
export interface FieldDimensions {
  /** Goal line to goal line. Standard: 30. */
  readonly length: number;
  /** Touch line to touch line. Standard: 20. */
  readonly width: number;
  /** Post to post. Standard: 2.1. */
  readonly goalWidth: number;
  /** Standard: 0.6. */
  readonly goalDepth: number;
  /** Height of the post tops, which are the landmarks. Standard: 0.8. */
  readonly goalHeight: number;
  /** From the goal line into the pitch. Standard: 1.8. */
  readonly penaltyAreaLength: number;
  /** Along the goal line. Standard: 6. */
  readonly penaltyAreaWidth: number;
  /** Centre to a corner of the ten-sided ring. Standard: 2. */
  readonly ringRadius: number;
}

/**
 * What every `field` option takes: a {@link Field}, or the dimensions that differ from the standard ones.
 *
 * @category Field and robots
 */
export type FieldOption = Field | Partial<FieldDimensions>;

/**
 * A painted line between two points of the global frame, in metres.
 *
 * @category Field and robots
 */
export interface FieldLine {
  readonly start: Vector3D<"global">;
  readonly end: Vector3D<"global">;
}

const RING_SIDES = 10;
const metres = z.number().positive().max(1000);

/** Dimensions, with the standard ones for those that are left out. */
export const fieldDimensionsSchema = z
  .strictObject({
    length: metres.default(30),
    width: metres.default(20),
    goalWidth: metres.default(2.1),
    goalDepth: metres.default(0.6),
    goalHeight: metres.default(0.8),
    penaltyAreaLength: metres.default(1.8),
    penaltyAreaWidth: metres.default(6),
    ringRadius: metres.default(2),
  })
  .refine((size) => size.goalWidth <= size.width, { path: ["goalWidth"], error: "is wider than the field" })
  .refine((size) => size.penaltyAreaWidth <= size.width, {
    path: ["penaltyAreaWidth"],
    error: "is wider than the field",
  })
  .refine((size) => 2 * size.penaltyAreaLength < size.length, {
    path: ["penaltyAreaLength"],
    error: "reaches the halfway line",
  })
  .refine((size) => 2 * size.ringRadius <= Math.min(size.length, size.width), {
    path: ["ringRadius"],
    error: "does not fit the field",
  });

/**
 * The pitch as data, in the global frame. The server tells agents none of it. It is frozen, as agents share it.
 *
 * @example
 * ```ts
 * Field.from().landmarks.F1L; // (-15, 10, 0)
 * Field.from({ length: 21, width: 14 }).lines.length; // 21
 * ```
 * @category Field and robots
 */
export class Field {
  static readonly #standard = new Field(fieldDimensionsSchema.parse({}));

  /** Where each landmark is, in metres. */
  readonly landmarks: Readonly<Record<FixedObject, Vector3D<"global">>>;
  /** The 21 lines, in the order and direction in which the server sends them. */
  readonly lines: readonly FieldLine[];

  private constructor(
    /** The sizes that the landmarks and lines follow from. */
    readonly dimensions: FieldDimensions,
  ) {
    this.landmarks = landmarksOf(dimensions);
    this.lines = [...straightLinesOf(dimensions), ...ringOf(dimensions)];
    freezeDeeply(this);
  }

  /** The standard 30 x 20 field, or one with other dimensions. Throws `INVALID_OPTIONS` if they cannot be. */
  static from(option?: FieldOption): Field {
    if (option === undefined) return Field.#standard;
    return option instanceof Field ? option : new Field(validate(fieldDimensionsSchema, option, "field"));
  }
}

/** A `field` option inside a larger schema. It gives a {@link Field}. */
export const fieldOptionSchema = z
  .preprocess((option) => (option instanceof Field ? option.dimensions : option), fieldDimensionsSchema.optional())
  .transform((dimensions) => Field.from(dimensions))
  .default(() => Field.from());

function freezeDeeply(value: unknown): void {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
}

function point(x: number, y: number, height = 0): Vector3D<"global"> {
  return Vector3D.cartesian(x, y, height);
}

function line(x1: number, y1: number, x2: number, y2: number): FieldLine {
  return { start: point(x1, y1), end: point(x2, y2) };
}

function landmarksOf(size: FieldDimensions): Field["landmarks"] {
  const [x, y, post] = [size.length / 2, size.width / 2, size.goalWidth / 2];
  return {
    G1L: point(-x, post, size.goalHeight),
    G2L: point(-x, -post, size.goalHeight),
    G2R: point(x, -post, size.goalHeight),
    G1R: point(x, post, size.goalHeight),
    F1L: point(-x, y),
    F2L: point(-x, -y),
    F1R: point(x, y),
    F2R: point(x, -y),
  };
}

function straightLinesOf(size: FieldDimensions): FieldLine[] {
  const [x, y, areaY] = [size.length / 2, size.width / 2, size.penaltyAreaWidth / 2];
  const areaX = x - size.penaltyAreaLength;
  const penaltyArea = (sign: number): FieldLine[] => [
    line(sign * areaX, areaY, sign * areaX, -areaY),
    line(sign * areaX, areaY, sign * x, areaY),
    line(sign * areaX, -areaY, sign * x, -areaY),
  ];
  const halfwayAndBorders = [
    line(0, -y, 0, y),
    line(x, -y, x, y),
    line(-x, -y, -x, y),
    line(x, y, -x, y),
    line(x, -y, -x, -y),
  ];
  return [...halfwayAndBorders, ...penaltyArea(1), ...penaltyArea(-1)];
}

function ringOf({ ringRadius }: FieldDimensions): FieldLine[] {
  const corners = Array.from({ length: RING_SIDES }, (_, k) => {
    const radians = (2 * Math.PI * k) / RING_SIDES;
    return point(ringRadius * Math.cos(radians), ringRadius * Math.sin(radians));
  });
  return corners.map((start, k) => ({ start, end: corners[(k + 1) % RING_SIDES]! }));
}
