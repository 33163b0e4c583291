/** The ball as SimSpark simulates it. */
export const BALL = {
  /** Metres. */
  radius: 0.042,
  /** Height of the centre on the ground, in metres. The soft contact lets it sink in. */
  restingHeight: 0.0403,
  /** Kilograms. */
  mass: 0.026,
  /** In flight the speed decays as exp(-flightDrag · t), in 1/s. */
  flightDrag: 0.386,
  /** Rolling without slip, the speed decays as exp(-rollingDrag · t), in 1/s. */
  rollingDrag: 1.063,
  /** The share of its vertical speed that a bounce keeps. */
  restitution: 0.8,
  /** Below this vertical speed in m/s the ball does not bounce. */
  slowestBounce: 0.8,
} as const;
