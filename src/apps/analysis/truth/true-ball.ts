import { type Triple, Vector3D } from "../../../core/geometry/vector.js";
import { CYCLE_SECONDS } from "../../../core/soccer/physics.js";
import type { TruthTrack } from "./truth-track.js";

/** Truth that is sparser than this many cycles hides touches, and so gives no velocity. */
export const COARSEST_STEP = 2;
const CYCLES_PER_SECOND = Math.round(1 / CYCLE_SECONDS);
/** A larger change of ground velocity from one step to the next is a touch, in m/s. */
const TOUCH = 0.5;
/** A free ball keeps moving, gains no speed (both in m/s), and keeps its direction to this cosine. */
const FREE = { slowest: 0.05, gain: 0.05, cosine: 0.995 };

/** The ball's mean velocity over the step that ends at line `index`, in m/s in the global frame. */
export function stepVelocity(track: TruthTrack, index: number): Vector3D<"global"> | undefined {
  if (track.step > COARSEST_STEP || !track.followsOn(index)) return undefined;
  const at = (k: number): Vector3D<"global"> => Vector3D.from(track.frames[k]!.ball);
  return at(index)
    .minus(at(index - 1))
    .times(1 / track.spacing);
}

/** `vector` without its z. */
export const alongGround = ({ x, y }: Vector3D<"global">): Vector3D<"global"> => Vector3D.cartesian(x, y, 0);

/** The ground velocity at a line. `undefined` if the ball is being touched, or a neighbouring line is missing. */
export function ballVelocity(track: TruthTrack, index: number): Vector3D<"global"> | undefined {
  const [before, after] = [stepVelocity(track, index), stepVelocity(track, index + 1)];
  if (!before || !after || alongGround(after.minus(before)).r > TOUCH) return undefined;
  return alongGround(before.plus(after)).times(0.5);
}

/** Whether the ball's velocity jumps at a line. False where the truth is too sparse to tell. */
export function isTouched(track: TruthTrack, index: number): boolean {
  return Boolean(stepVelocity(track, index) && stepVelocity(track, index + 1) && !ballVelocity(track, index));
}

/** Whether line `to` is at most a second after line `from`, and nothing touches the ball from there up to it. */
export function isLeftAlone(track: TruthTrack, from: number, to: number): boolean {
  if (from < 0 || (to - from) * track.step > CYCLES_PER_SECOND) return false;
  for (let index = from; index < to; index++) if (!ballVelocity(track, index)) return false;
  return true;
}

/** Where the ball is a second after line `index`, if it runs free all that time. */
export function freeBallInOneSecond(track: TruthTrack, index: number): Triple | undefined {
  const start = ballVelocity(track, index);
  if (!start) return undefined;
  const end = index + CYCLES_PER_SECOND / track.step;
  for (let k = index, speed = start.r; k <= end; k++) {
    const velocity = ballVelocity(track, k);
    if (!velocity || velocity.r < FREE.slowest || velocity.r > speed + FREE.gain) return undefined;
    speed = velocity.r;
    if (velocity.dot(start) < FREE.cosine * speed * start.r) return undefined;
  }
  return track.frames[end]!.ball;
}
