// What the striker does with the ball. It rates every shot, pass and dribble by what is likely to come of it, where 1 is
// a goal for us and -1 one for them.
import { Vector3D } from "pitchsight";
import { type Arrival, goalOpenings, knownPlayers, passLane, timeToReach } from "pitchsight/tactics";
import { apart, at, clamp, KEEPER, pitchOf, type Play, type Point, type Situation, toward, W } from "./situation.js";

/** Degrees from the way to their goal. */
const DIRECTIONS = [0, 12, 25, 40, 60, 85, 115, 150].flatMap((degrees) => (degrees ? [degrees, -degrees] : 0));
/** Of a kick: the standard deviation in degrees, and in shares of its length. */
const SCATTER = { degrees: 4, length: 0.12 };
/** What a second costs, and what it is worth to go on with the last play. */
const [SECOND, PERSISTENCE] = [0.008, 0.025];
/** Seconds: that an opponent at the ball needs to play it, and that a touch comes sooner than a kick. */
const [THEIR_TOUCH, DRIBBLE_LEAD] = [1.3, 0.3];
/** After this share of its roll, a ball is slow enough to be kicked. */
const SLOW = 0.8;
/** No goal counts straight from these. */
const INDIRECT = ["kickOff", "kickIn", "freeKick", "pass"];

/** The chance that a value which is expected to be `lead`, give or take `sigma`, is above 0. */
const chance = (lead: number, sigma: number): number => 1 / (1 + Math.exp((-1.7 * lead) / sigma));

/** The best play for a ball that will be met at `ball`. `rival` is the first opponent to get there. */
export function choosePlay({ world, estimateKick, last }: Situation, ball: Point, rival: Arrival | undefined): Play {
  const { goalLine, touchline, ourGoal, theirGoal, height, range } = pitchOf(world);
  const { phase, isShootOut, canPass, passScoreWait } = world.game;
  const isRestart = phase !== "playOn" && phase !== "pass";
  const rolling = passLane(world, world.ball!.position, ball, { players: [] }).seconds;
  const rivalSeconds =
    phase === "playOn" && rival
      ? Math.max(timeToReach(world, rival.player, ball), W.slow * rolling) + W.theirTouch
      : Infinity;
  const { seconds: soonest, shortest, longest } = estimateKick(theirGoal);

  // By the time of the kick, the rival will have come nearer.
  const players = knownPlayers(world).map((player) => {
    if (player.teammate || player.unum !== rival?.player.unum || phase !== "playOn") return player;
    const way = apart(ball, player.position) * Math.max(0, 1 - soonest / rivalSeconds);
    return { ...player, position: toward(ball, player.position, Math.max(way, height)) };
  });
  const opponents = players.filter(({ teammate }) => !teammate);
  // Whoever takes a restart must leave the next touch to another player.
  const receivers = players.filter(({ teammate, unum }) => {
    return teammate && (unum === world.unum ? !isRestart || isShootOut : unum !== KEEPER);
  });

  /** The worth of a ball at `point` that is ours with that chance. It fades with the way to a goal, and a narrow angle. */
  function worth(point: Point, ours: number): number {
    const threat = (goal: Point): number => {
      const narrowness = Math.max(0, Math.abs(point.y) - 0.7 * Math.abs(goal.x - point.x) - height);
      return W.threat * Math.exp(-(apart(point, goal) + narrowness) / (W.fade * range));
    };
    return (W.lost + (1 - W.lost) * ours) * threat(theirGoal) - (1 - (1 - W.lost) * ours) * threat(ourGoal);
  }

  /** The worth of the ball's stop at `end`: who gets there first, if it is still on the pitch. */
  function race(end: Point, seconds: number, notice = 0): number {
    const inside = Math.min(goalLine - Math.abs(end.x), touchline - Math.abs(end.y));
    const place = at(clamp(end.x, goalLine), clamp(end.y, touchline));
    const stance = toward(place, theirGoal, -W.stance * height);
    const ours = Math.min(
      ...receivers.map((player) => {
        if (player.unum === world.unum) return timeToReach(world, { ...player, position: ball }, stance) + 1;
        return Math.max(0, timeToReach(world, player, stance) - notice);
      }),
      60,
    );
    const theirs = Math.min(...opponents.map((player) => timeToReach(world, player, toward(place, ourGoal, -height))));
    // Neither can play the ball before it has slowed down.
    const lead =
      Math.max(theirs, W.slow * seconds) - Math.max(ours, W.slow * seconds) + W.edge * clamp(theirs - ours, 3);
    const staysIn = chance(inside, SCATTER.length * apart(ball, end));
    return worth(place, staysIn * chance(lead, W.raceSigma)) - W.second * Math.max(ours, seconds);
  }

  let best = { play: { kind: "dribble", target: theirGoal } as Play, value: -Infinity, seconds: soonest };
  /** Rates a play that takes `seconds` to begin, and is worth `outcome` unless the rival comes first or it is blocked. */
  function rate(play: Play, seconds: number, outcome: number, clearance = Infinity): void {
    const gets = chance(rivalSeconds - seconds, W.contestSigma) * chance(clearance, SCATTER.degrees);
    const isSame = last?.intent.kind === play.kind && apart(last.intent.target, play.target) < 0.15 * range;
    const value = gets * outcome + (1 - gets) * (worth(ball, W.scrum) - 4 * W.second) - W.second * seconds;
    if (value + (isSame ? W.persistence : 0) > best.value)
      best = { play, value: value + (isSame ? W.persistence : 0), seconds };
  }

  const mayScore = isShootOut || (!INDIRECT.includes(phase!) && !(last?.isPasser && passScoreWait! > soonest + 1));
  const flight = passLane(world, ball, theirGoal, { distance: longest, players: [] }).seconds;
  const cover = ({ teammate }: { teammate: boolean }): number => (teammate ? 0 : W.cover * height * flight);
  for (const { target, degrees } of mayScore ? goalOpenings(world, ball, { players, cover }) : []) {
    const isLongEnough = chance(longest - apart(ball, target), SCATTER.length * longest);
    const scores = isLongEnough * (2 * chance(degrees / 2, W.aim) - 1);
    const missed = worth(toward(ball, target, Math.min(longest, apart(ball, target))), W.missed) - 8 * W.second;
    if (isLongEnough > 0.2)
      rate({ kind: "shoot", target }, estimateKick(target).seconds, scores + (1 - scores) * missed);
  }

  for (const degrees of DIRECTIONS) {
    const along = (metres: number): Point =>
      ball.plus(Vector3D.spherical(metres, theirGoal.minus(ball).phi + degrees, 0));
    const { seconds } = estimateKick(along(longest));
    for (const distance of [longest, 0.7 * longest, Math.max(shortest, 0.45 * longest)]) {
      const target = along(distance);
      if (target.x < height - goalLine) continue;
      // A slow ball that runs into a player stays near where it would have stopped.
      const lane = passLane(world, ball, along(0.75 * distance), { distance, players });
      const outcome = race(
        target,
        passLane(world, ball, target, { players: [] }).seconds,
        phase === "kickOff" ? 0 : W.run * Math.min(seconds, 6),
      );
      const play = { kind: "pass", target, distance: distance < longest ? distance : undefined } as const;
      rate(
        play,
        seconds,
        outcome - W.lane * chance(-lane.margin, 1) - W.weak * (1 - distance / longest),
        lane.clearance,
      );
    }
    const target = along(4 * height);
    if (isRestart || target.x < 4 * height - goalLine) continue;
    const { clearance } = passLane(world, ball, target, { players });
    const isIn = mayScore && target.x > goalLine && Math.abs(target.y) < 0.35 * world.field.dimensions.goalWidth;
    rate({ kind: "dribble", target }, seconds - W.dribbleLead, isIn ? 0.8 : race(target, 4), clearance);
  }

  // Pass mode keeps the rival off for 4 s, but then no goal counts until a teammate has had the ball.
  const isPressed = rivalSeconds < soonest + 2 && best.play.kind !== "shoot";
  return { ...best.play, callsPassMode: canPass !== false && isPressed };
}
