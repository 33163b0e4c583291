/**
 * Importing this module adds {@link PitchsightMatchers} to vitest's `expect`, with their types.
 *
 * @module pitchsight/testing/vitest
 */
import { expect } from "vitest";
import { type ExpectedPosition, type SeenObject, toBeNearAngle, toBeNearPosition, toSee } from "./matchers.js";

export type { ExpectedPosition, SeenObject };

/**
 * Matchers for perception. A value that cannot be compared, such as `undefined` or `NaN`, fails with `.not` too.
 *
 * @example
 * ```ts
 * import "pitchsight/testing/vitest";
 * import { expect, test } from "vitest";
 *
 * test("the robot sees a ball straight ahead", () => {
 *   const { data } = buildScene({ self: { at: [0, 0] }, ball: [3, 0] });
 *   expect(data).toSee("ball");
 *   expect(data.ball).toBeNearPosition([3, 0, -0.5], 0.01);
 *   expect(data.ball?.phi).toBeNearAngle(0);
 * });
 * ```
 * @category Matchers
 */
export interface PitchsightMatchers<Result = unknown> {
  /**
   * A vector, an array or anything with a `position` is within `tolerance` metres (default 0.05) of `expected`.
   * If either is `[x, y]`, height is left out.
   */
  toBeNearPosition(expected: ExpectedPosition, tolerance?: number): Result;
  /** An angle is within `tolerance` degrees (default 1) of `expected`, the short way round: 179.8 is near -180. */
  toBeNearAngle(expected: number, tolerance?: number): Result;
  /**
   * A message, its `ParsedData`, a scene or a cycle has `object` in view, and if `near` is given, within `tolerance`
   * metres (default 0.05) of that point of the camera frame. The message must have a `See`.
   */
  toSee(object: SeenObject, near?: ExpectedPosition, tolerance?: number): Result;
}

declare module "vitest" {
  // The type parameter must repeat vitest's own, and the members come from merging.
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-explicit-any
  interface Matchers<T = any> extends PitchsightMatchers<T> {}
}

expect.extend({ toBeNearPosition, toBeNearAngle, toSee });
