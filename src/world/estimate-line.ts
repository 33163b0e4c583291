import type { Quaternion } from "../core/geometry/quaternion.js";
import { round, roundedTriple } from "../core/geometry/rounding.js";
import type { Triple } from "../core/geometry/vector.js";
import type { LostReason } from "./self-estimate.js";
import type { WorldModel } from "./world-model.js";

/**
 * The estimates of one message as plain JSON, as `pitchsight track` prints and `pitchsight evaluate` reads them.
 * Metres and seconds in the team frame. What is unknown is left out.
 *
 * @category World model
 */
export interface EstimateLine {
  /** The message's `now`. */
  time?: number;
  self?: { head?: { position?: Triple; orientation?: Quaternion; positionSigma?: Triple } };
  /** Why `self` is missing. */
  lost?: LostReason;
  ball?: { position?: Triple; velocity?: Triple; inOneSecond?: Triple; positionSigma?: Triple };
  players?: { teammate: boolean; unum: number; head?: Triple; positionSigma?: number }[];
}

/**
 * The world's present estimates as one {@link EstimateLine}.
 *
 * @category World model
 */
export function toEstimateLine({ time, self, lostReason, ball, players }: WorldModel): EstimateLine {
  const ballSigma = (k: 0 | 1 | 2): number => round(Math.sqrt(ball!.covariance[k][k]));
  return {
    time,
    self: self && {
      head: {
        position: roundedTriple(self.head.position),
        orientation: self.head.orientation,
        positionSigma: roundedTriple(self.positionSigma),
      },
    },
    lost: lostReason,
    ball: ball && {
      position: roundedTriple(ball.position),
      velocity: roundedTriple(ball.velocity),
      inOneSecond: roundedTriple(ball.predict(1)),
      positionSigma: [ballSigma(0), ballSigma(1), ballSigma(2)],
    },
    players: players.map(({ teammate, unum, position, positionSigma }) => ({
      teammate,
      unum,
      head: roundedTriple(position),
      positionSigma: round(positionSigma),
    })),
  };
}
