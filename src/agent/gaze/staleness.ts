/**
 * The chance that a walking player's track is over 25 cm off rises from 0 to 1 between these ages, in seconds.
 * Turns are what spoils a track, so a slow player's lasts no longer than a fast one's.
 */
const TRACK_LIFE = { shortest: 0.3, longest: 1.45 };
/** Seconds until the head comes by again, if it turns back now. */
const ROUND_SECONDS = 1.7;
/** What each second without a look adds to the worth of one, so that no direction is left out for good, and for how many. */
const OVERDUE = { perSecond: 0.3, seconds: 20 };

/** The chance that a track is wrong, `age` seconds after its last observation. */
export function chanceWrong(age: number): number {
  const { shortest, longest } = TRACK_LIFE;
  return age <= shortest ? 0 : age >= longest ? 1 : (age - shortest) / (longest - shortest);
}

/** The seconds for which it has been wrong by then, on average: the integral of {@link chanceWrong}. */
function secondsWrong(age: number): number {
  const { shortest, longest } = TRACK_LIFE;
  return age >= longest ? age - (shortest + longest) / 2 : (chanceWrong(age) * (age - shortest)) / 2;
}

/**
 * The seconds with a wrong track that a look saves, against one a round later. The player's direction has been out of
 * view for `unseenSeconds`. Either time may be infinite.
 */
export function worthOfLook(age: number, unseenSeconds: number): number {
  const spoilt = Math.min(age, TRACK_LIFE.longest);
  const saved = secondsWrong(spoilt + ROUND_SECONDS) - secondsWrong(spoilt) - secondsWrong(ROUND_SECONDS);
  return saved + OVERDUE.perSecond * Math.min(age, unseenSeconds, OVERDUE.seconds);
}
