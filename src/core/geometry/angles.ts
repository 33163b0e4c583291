/** Radians in one degree. */
export const RADIANS_PER_DEGREE = Math.PI / 180;
/** Degrees in one radian. */
export const DEGREES_PER_RADIAN = 180 / Math.PI;

/**
 * The same direction in degrees, above -180 and up to 180.
 *
 * @category Geometry
 */
export function normalizeAngle(degrees: number): number {
  return degrees - 360 * Math.ceil((degrees - 180) / 360);
}

/**
 * The shortest turn from `from` to `to`, in degrees, positive to the left.
 *
 * @category Geometry
 */
export function turnBetween(from: number, to: number): number {
  return normalizeAngle(to - from);
}

/** `value`, held within `low` and `high`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

// Seen angles are whole hundredths of a degree within the view cone, and the parser converts hundreds per message.
// The table holds what Math.sin and Math.cos return for them, side by side.
const TABLE_HUNDREDTHS = 6100;
const SINE_AND_COSINE = new Float64Array(2 * (TABLE_HUNDREDTHS + 1));
for (let hundredths = 0; hundredths <= TABLE_HUNDREDTHS; hundredths++) {
  SINE_AND_COSINE[2 * hundredths] = Math.sin((hundredths / 100) * RADIANS_PER_DEGREE);
  SINE_AND_COSINE[2 * hundredths + 1] = Math.cos((hundredths / 100) * RADIANS_PER_DEGREE);
}

/** The angle's place in the table, or -1. */
function tableIndex(degrees: number): number {
  const scaled = Math.abs(degrees) * 100;
  const hundredths = (scaled + 0.5) | 0;
  return hundredths <= TABLE_HUNDREDTHS && Math.abs(scaled - hundredths) < 1e-11 ? 2 * hundredths : -1;
}

/** Sine of an angle in degrees. */
export function sinDegrees(degrees: number): number {
  const index = tableIndex(degrees);
  return index < 0 ? Math.sin(degrees * RADIANS_PER_DEGREE) : Math.sign(degrees) * SINE_AND_COSINE[index]!;
}

/** Cosine of an angle in degrees. */
export function cosDegrees(degrees: number): number {
  const index = tableIndex(degrees);
  return index < 0 ? Math.cos(degrees * RADIANS_PER_DEGREE) : SINE_AND_COSINE[index + 1]!;
}
