import { z } from "zod";
import { Vector3D } from "../geometry/vector.js";

/**
 * A field's dimensions, in metres. The standard values are given for SimSpark, and then for the MuJoCo server.
 *
 * @category Field and robots
 */
export interface FieldDimensions {
  /** Goal line to goal line. Standard: 30, 55. */
  readonly length: number;
  /** Touch line to touch line. Standard: 20, 36. */
  readonly width: number;
  /** Post to post. Standard: 2.1, 3.66. */
  readonly goalWidth: number;
  /** Standard: 0.6, 1. */
  readonly goalDepth: number;
  /** Height of the post tops, which are landmarks. Standard: 0.8, 1.83. */
  readonly goalHeight: number;
  /** From the goal line into the pitch. Standard: 1.8, 9. */
  readonly penaltyAreaLength: number;
  /** Along the goal line. Standard: 6, 16.5. */
  readonly penaltyAreaWidth: number;
  /** Of the centre circle, which on SimSpark is a ten-sided ring. Standard: 2, 5.5. */
  readonly ringRadius: number;
  /** On the MuJoCo server only: the goalkeeper's area, from the goal line into the pitch. Standard: 4. */
  readonly goalAreaLength?: number;
  /** On the MuJoCo server only: the goalkeeper's area, along the goal line. Standard: 7.3. */
  readonly goalAreaWidth?: number;
  /** On the MuJoCo server only: from the goal line to the penalty spot. Standard: 7.32. */
  readonly penaltySpotDistance?: number;
}

/**
 * A painted line between two points of the global frame, in metres.
 *
 * @category Field and robots
 */
export interface FieldLine {
  readonly start: Vector3D<"global">;
  readonly end: Vector3D<"global">;
}

/**
 * What a landmark looks like: an `L`, `T` or `X` junction of lines, a `G`oal post's top or a `P`enalty spot.
 *
 * @category Field and robots
 */
export type LandmarkKind = "L" | "T" | "X" | "G" | "P";

/** How one server builds its pitch from the dimensions, and what its cameras report of it. */
export interface FieldLayout<Name extends string = string> {
  /** Checks dimensions, and fills in the standard ones. */
  readonly schema: z.ZodType<FieldDimensions>;
  /** In the server's order. */
  readonly landmarkNames: ReadonlySet<Name>;
  /** The tags of landmarks that are seen without their name. */
  readonly landmarkKinds: ReadonlySet<string>;
  /** Whether cameras report the painted lines. */
  readonly areLinesSeen: boolean;
  landmarksOf(size: FieldDimensions): Record<Name, Vector3D<"global">>;
  markingsOf(size: FieldDimensions): FieldLine[];
}

/** The schema for dimensions with these standard values. It takes no others. */
export function dimensionsSchema(standard: FieldDimensions): z.ZodType<FieldDimensions> {
  const metres = z.number().positive().max(1000);
  const shape = Object.entries(standard).map(
    ([name, value]: [string, number]) => [name, metres.default(value)] as const,
  );
  const tooWide = "is wider than the field";
  return (z.strictObject(Object.fromEntries(shape)) as z.ZodType as z.ZodType<FieldDimensions>)
    .refine((size) => size.goalWidth <= size.width, { path: ["goalWidth"], error: tooWide })
    .refine((size) => size.penaltyAreaWidth <= size.width, { path: ["penaltyAreaWidth"], error: tooWide })
    .refine((size) => 2 * size.penaltyAreaLength < size.length, {
      path: ["penaltyAreaLength"],
      error: "reaches the halfway line",
    })
    .refine((size) => 2 * size.ringRadius <= Math.min(size.length, size.width), {
      path: ["ringRadius"],
      error: "does not fit the field",
    });
}

/** A point of the global frame, in metres. */
export function point(x: number, y: number, height = 0): Vector3D<"global"> {
  return Vector3D.cartesian(x, y, height);
}

function line(x1: number, y1: number, x2: number, y2: number): FieldLine {
  return { start: point(x1, y1), end: point(x2, y2) };
}

/** The halfway line, the goal lines and the touch lines. */
export function halfwayAndBorders({ length, width }: FieldDimensions): FieldLine[] {
  const [x, y] = [length / 2, width / 2];
  return [line(0, -y, 0, y), line(x, -y, x, y), line(-x, -y, -x, y), line(x, y, -x, y), line(x, -y, -x, -y)];
}

/** The three lines of a box in front of each goal, the right one first. */
export function boxesAtGoals(size: FieldDimensions, boxLength: number, boxWidth: number): FieldLine[] {
  const [goalX, frontX, y] = [size.length / 2, size.length / 2 - boxLength, boxWidth / 2];
  return [1, -1].flatMap((sign) => [
    line(sign * frontX, y, sign * frontX, -y),
    line(sign * frontX, y, sign * goalX, y),
    line(sign * frontX, -y, sign * goalX, -y),
  ]);
}

/** The centre circle as a regular polygon, counter-clockwise from +x. */
export function ring({ ringRadius }: FieldDimensions, sides: number): FieldLine[] {
  const corners = Array.from({ length: sides }, (_, k) => {
    const radians = (2 * Math.PI * k) / sides;
    return point(ringRadius * Math.cos(radians), ringRadius * Math.sin(radians));
  });
  return corners.map((start, k) => ({ start, end: corners[(k + 1) % sides]! }));
}
