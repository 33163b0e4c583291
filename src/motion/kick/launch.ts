import { turnBetween } from "../../core/geometry/angles.js";
import { Vector3D } from "../../core/geometry/vector.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";

/** Of each search, and the shares of the errors in direction and, as a power, in distance that one round removes. */
const ROUNDS = 5;
const GAIN = { degrees: 0.7, metres: 0.7 };
/** A shot that differs by less than this, in degrees and metres, keeps the last answer. */
const SAME = { degrees: 0.5, metres: 0.1 };

/** A direction in degrees in the team frame, and a length. */
type Way = Readonly<Record<"degrees" | "metres", number>>;

/** Allows for the MuJoCo server's grass, on which a ball bends toward the diagonal by up to 10° and rolls farther there. */
export class Launch {
  #last: { readonly wanted: Way; readonly longest: number; readonly launch: Way } | undefined;

  /** How to kick, in metres along the pitch's axis up to `longest`, for the ball to stop at the end of `wanted`. */
  toward(ball: BallEstimate, wanted: Way, longest: number): Way {
    const last = this.#last;
    const isSame = (unit: keyof Way): boolean =>
      last!.wanted[unit] === wanted[unit] || Math.abs(last!.wanted[unit] - wanted[unit]) < SAME[unit];
    if (last?.longest === longest && isSame("degrees") && isSame("metres")) return last.launch;

    const roll = (speed: number, degrees: number): Vector3D => {
      const { x, y } = Vector3D.spherical(speed, degrees, 0);
      return ball.rollFrom(x, y);
    };
    let fastest = Math.sqrt(longest);
    for (let round = 0; round < ROUNDS; round++) fastest *= (longest / roll(fastest, 0).r) ** GAIN.metres;
    let [speed, degrees] = [fastest, wanted.degrees];
    for (let round = 0; round < ROUNDS; round++) {
      const way = roll(speed, degrees);
      degrees += GAIN.degrees * turnBetween(way.phi, wanted.degrees);
      speed = Math.min(fastest, speed * (Math.max(wanted.metres, 1) / way.r) ** GAIN.metres);
    }
    const launch = { degrees, metres: speed === fastest ? Infinity : roll(speed, 0).r };
    this.#last = { wanted, longest, launch };
    return launch;
  }
}
