import { cosDegrees, sinDegrees, turnBetween } from "../../core/geometry/angles.js";
import type { Vector3D } from "../../core/geometry/vector.js";
import type { BallEstimate } from "../../world/ball/ball-estimate.js";

/** The most rounds of a search, and the shares of the errors in direction and, as a power, in distance that one removes. */
const ROUNDS = 5;
const GAIN = { degrees: 0.8, metres: 0.6 };
/** Errors that end the search, in degrees and as a share of the speed or the way. */
const CLOSE = { degrees: 0.5, share: 0.01 };

/** A direction in degrees in the team frame, and a length. */
type Way = Readonly<Record<"degrees" | "metres", number>>;

/** Allows for the MuJoCo server's grass, on which a ball bends toward the diagonal by up to 10° and rolls farther there. */
export class Launch {
  /** In m/s: of the longest kick, and of the last answer, from which the next search starts. */
  #fastest: number | undefined;
  #speed = Infinity;
  /** The last answer's degrees to the left of the wanted way. */
  #allowance = 0;
  /** The last way for which the search ended close, and its answer's metres. They hold for any way that is as close. */
  #solved: { readonly wanted: Way; readonly metres: number } | undefined;

  /** `longest` is the metres of the strongest kick along the pitch's axis. */
  constructor(private readonly longest: number) {}

  /** How to kick, in metres along that axis, for the ball to stop at the end of `wanted`. */
  toward(ball: BallEstimate, wanted: Way): Way {
    const solved = this.#solved;
    if (solved && isClose(turnBetween(solved.wanted.degrees, wanted.degrees), solved.wanted.metres, wanted.metres)) {
      return { degrees: wanted.degrees + this.#allowance, metres: solved.metres };
    }
    const roll = (speed: number, degrees: number): Vector3D =>
      ball.rollFrom(speed * cosDegrees(degrees), speed * sinDegrees(degrees));
    if (this.#fastest === undefined) {
      this.#fastest = Math.sqrt(this.longest);
      for (let round = 0; round < 2 * ROUNDS; round++)
        this.#fastest *= (this.longest / roll(this.#fastest, 0).r) ** GAIN.metres;
    }
    let isSolved = false;
    for (let round = 0; round < ROUNDS && !isSolved; round++) {
      const speed = Math.min(this.#speed, this.#fastest);
      const way = roll(speed, wanted.degrees + this.#allowance);
      const miss = turnBetween(way.phi, wanted.degrees);
      this.#allowance += GAIN.degrees * miss;
      this.#speed = Math.min(this.#fastest, speed * (Math.max(wanted.metres, 1) / way.r) ** GAIN.metres);
      isSolved = isClose(miss, this.#speed, speed);
    }
    const metres = this.#speed === this.#fastest ? Infinity : roll(this.#speed, 0).r;
    this.#solved = isSolved ? { wanted, metres } : undefined;
    return { degrees: wanted.degrees + this.#allowance, metres };
  }
}

function isClose(degrees: number, a: number, b: number): boolean {
  return Math.abs(degrees) < CLOSE.degrees && (a === b || Math.abs(a / b - 1) < CLOSE.share);
}
