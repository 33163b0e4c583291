import { clamp, turnBetween } from "../core/geometry/angles.js";
import { Pose } from "../core/geometry/pose.js";
import { Vector3D } from "../core/geometry/vector.js";
import type { WorldModel } from "../world/world-model.js";
import type { Footwork } from "./footwork.js";

/** Where the robot would stand with the other foot beside the supporting one. That does not sway as it walks. It needs a pose. */
export function footingOf(
  { self, body }: Pick<WorldModel, "self" | "body">,
  ankleOnFoot: Vector3D<"part">,
  { support, splay = 0, stanceWidth = 0 }: Partial<Footwork> = {},
): Pose<"team", "torso"> {
  // The gait reads the body's parts anyway, while those in the team frame would be built for the feet alone.
  const { torso } = self!;
  const { lfoot, rfoot } = body.parts;
  if (!support) {
    const [left, right] = [torso.compose(lfoot), torso.compose(rfoot)];
    const middle = left.toParent(ankleOnFoot).plus(right.toParent(ankleOnFoot)).times(0.5);
    return Pose.fromHeading(middle, left.heading + turnBetween(left.heading, right.heading) / 2);
  }
  const foot = torso.compose(support === "left" ? lfoot : rfoot);
  const inward = (support === "left" ? -stanceWidth : stanceWidth) / 2;
  const middle = foot.toParent(ankleOnFoot.plus(Vector3D.cartesian(0, inward, 0)));
  return Pose.fromHeading(middle, foot.heading + Math.sign(inward) * splay);
}

/** The shares of the way that a step makes up and of the acceleration that braking counts on, and the body's lag in seconds. */
type Closing = Readonly<Record<"share" | "braking" | "delay", number>>;

/** The speed that covers most of `way` in `seconds`, and from which the walk can still brake in time. */
export function closingSpeed(way: number, seconds: number, acceleration: number, closing: Closing): number {
  // way = v·delay + v² / (2·braking), solved for v.
  const braking = closing.braking * acceleration;
  const lag = braking * closing.delay;
  const limit = Math.sqrt(lag ** 2 + 2 * braking * Math.abs(way)) - lag;
  return clamp((closing.share * way) / seconds, -limit, limit);
}
