// What the striker does with the ball. It rates every shot, pass and dribble by what is likely to come of it, where 1 is
// a goal for us and -1 one for them.
import { Vector3D, type WorldModel } from "pitchsight";
import { goalOpenings, knownPlayers, type Lane, passLane, type PitchPlayer, timeToReach } from "pitchsight/tactics";
import { apart, at, clamp, KEEPER, pitchOf, type Play, type Point, type Situation, toward } from "./situation.js";

/** Degrees from the way to their goal. */
const DIRECTIONS = [0, 12, -12, 25, -25, 40, -40, 60, -60, 85, -85, 120, -120];
/** Shares of the longest kick. */
const STRENGTHS = [1, 0.7, 0.45];
/** What a second costs, a soft kick, which is less sure, and a dribble, which leaves the ball where opponents can win it. */
const PRICE = { second: 0.006, softKick: 0.05, dribble: 0.07 };
/** The standard deviations of a kick in play: in degrees, and as a share of its length. */
const SCATTER = { degrees: 6, length: 0.15 };
/** A bonus for the play that it chose last. It is highest at the ball, where a change means lining up anew. */
const PERSISTENCE = { far: 0.015, near: 0.1 };
/** Seconds that an opponent at the ball needs to play it. */
const THEIR_TOUCH = 1.2;
/** After this share of its roll, a ball is slow enough to be kicked. */
const SLOW = 0.8;
/** The share of the shots at a keeper that go in, or come back to us. */
const FUMBLED = 0.35;
/** No goal counts straight from these. */
const INDIRECT = ["kickOff", "kickIn", "freeKick", "pass"];

/** A play, the seconds until the ball is struck, and the worth of what follows. */
interface Option {
  readonly play: Play;
  readonly seconds: number;
  readonly outcome: number;
}

/** The chance that a value which is expected to be `lead`, give or take `sigma`, is above 0. */
const chance = (lead: number, sigma: number): number => 1 / (1 + Math.exp((-1.7 * lead) / sigma));

/** The best play for a ball that stops at `ball`. `rival` is the first opponent to get there. */
export function choosePlay(situation: Situation, ball: Point, rival: PitchPlayer | undefined): Play {
  const { world, estimateKick, last } = situation;
  const { theirGoal, height, range } = pitchOf(world);
  const soonest = estimateKick(theirGoal).seconds;
  const rivalSeconds =
    rival && world.game.phase === "playOn"
      ? Math.max(timeToReach(world, rival, ball), slowAfter(world, world.ball!.position, ball)) + THEIR_TOUCH
      : Infinity;
  // By the time of the kick, the rival will have come nearer.
  const players = knownPlayers(world).map((player) => {
    if (player.teammate || player.unum !== rival?.unum) return player;
    const way = apart(ball, player.position) * (1 - soonest / rivalSeconds);
    return { ...player, position: toward(ball, player.position, Math.max(way, 0.6 * height)) };
  });

  const persistence = PERSISTENCE[apart(world.self!.torso.position, ball) < 2.5 * height ? "near" : "far"];
  // If the rival comes before the kick, the ball stays here and is more likely theirs.
  const ifCaught = worth(world, ball, 0.4) - 4 * PRICE.second;
  function valueOf({ play, seconds, outcome }: Option): number {
    const getsAway = chance(rivalSeconds - seconds, 1.4);
    const isSame = last?.intent.kind === play.kind && apart(last.intent.target, play.target) < 0.1 * range;
    return getsAway * outcome + (1 - getsAway) * ifCaught - PRICE.second * seconds + (isSame ? persistence : 0);
  }
  const options = [...shots(situation, ball, players), ...passesAndDribbles(situation, ball, players)];
  const values = options.map(valueOf);
  const { play, seconds } = options[values.indexOf(Math.max(...values))]!;
  // Pass mode keeps the rival off for 4 s, but then no goal counts until a teammate has had the ball.
  const { canPass, isShootOut } = world.game;
  const callsPassMode = canPass !== false && !isShootOut && play.kind !== "shoot" && rivalSeconds < seconds + 2;
  return { ...play, callsPassMode };
}

/** At each open part of the goal, and at the goal as a whole. */
function shots(situation: Situation, ball: Point, players: PitchPlayer[]): Option[] {
  const { world, estimateKick } = situation;
  const [goal] = goalOpenings(world, ball, { players: [] });
  if (!goal || !mayScore(situation)) return [];
  const { longest } = estimateKick(goal.target);
  const reaches = chance(longest - apart(ball, goal.target), SCATTER.length * longest);
  if (reaches < 0.3) return [];

  // The longer the ball takes, the more of the goal a keeper can step into.
  const { seconds: flight } = passLane(world, ball, goal.target, { distance: longest, players: [] });
  const cover = ({ teammate }: PitchPlayer): number => (teammate ? 0 : 0.2 * world.robot.standingHeight * flight);
  const openings = goalOpenings(world, ball, { players, cover });
  return [...openings, goal].map(({ target }) => {
    // The chance that the ball crosses the goal line at less than `y`, and from that, within some parts of it.
    const bearing = (y: number): number => Math.atan2(y - ball.y, target.x - ball.x) * (180 / Math.PI);
    const below = (y: number): number => chance(bearing(y) - bearing(target.y), SCATTER.degrees);
    const [open, onTarget] = [openings, [goal]].map((parts) => {
      return parts.reduce((sum, { minY, maxY }) => sum + below(maxY) - below(minY), 0);
    });
    const scores = reaches * (open! + FUMBLED * (onTarget! - open!));
    const lane = passLane(world, ball, toward(ball, target, apart(ball, target) / 2), { players });
    const outcome = unlessBlocked(world, ball, lane, scores + (1 - scores) * goalKickWorth(world));
    return { play: { kind: "shoot", target }, seconds: estimateKick(target).seconds, outcome };
  });
}

function passesAndDribbles(situation: Situation, ball: Point, players: PitchPlayer[]): Option[] {
  const { world, estimateKick } = situation;
  const { goalLine, theirGoal, height } = pitchOf(world);
  const { shortest, longest } = estimateKick(theirGoal);
  const forward = theirGoal.minus(ball).phi;
  const along = (degrees: number, metres: number): Point => ball.plus(Vector3D.spherical(metres, forward + degrees, 0));
  const options: Option[] = [];
  for (const degrees of DIRECTIONS) {
    const { seconds } = estimateKick(along(degrees, longest));
    for (const strength of STRENGTHS) {
      const distance = Math.max(shortest, strength * longest);
      const target = along(degrees, distance);
      // A slow ball that runs into a player stays near where it would have stopped.
      const lane = passLane(world, ball, along(degrees, 0.75 * distance), { distance, players });
      const outcome =
        race(world, players, ball, target, seconds) - 0.02 * chance(-lane.margin, 1) - PRICE.softKick * (1 - strength);
      const play = { kind: "pass", target, distance: strength < 1 ? distance : undefined } as const;
      options.push({ play, seconds, outcome: unlessBlocked(world, ball, lane, outcome) });
    }
    if (world.game.phase !== "playOn") continue;
    const target = along(degrees, 4 * height);
    const isIntoGoal = degrees === 0 && target.x > goalLine && Math.abs(ball.y) < goalLine - ball.x + height;
    const outcome = isIntoGoal && mayScore(situation) ? 0.8 : race(world, players, ball, target, 0) - PRICE.dribble;
    const lane = passLane(world, ball, target, { players });
    options.push({ play: { kind: "dribble", target }, seconds, outcome: unlessBlocked(world, ball, lane, outcome) });
  }
  return options;
}

/** `outcome`, less what is lost if the ball hits a player of either team. One who is far away hides only a narrow angle. */
function unlessBlocked(world: WorldModel, ball: Point, { obstacle, clearance }: Lane, outcome: number): number {
  if (!obstacle) return outcome;
  const degrees = (60 * world.robot.standingHeight) / apart(ball, obstacle.position);
  const hits = chance(-clearance, SCATTER.degrees) - chance(-clearance - degrees, SCATTER.degrees);
  return outcome - hits * Math.max(0, outcome - worth(world, obstacle.position, 0.3) + 8 * PRICE.second);
}

/** The worth of a ball that is played to `end`: who gets there first, if it stays in. Teammates hear of it `notice` seconds early. */
function race(world: WorldModel, players: PitchPlayer[], ball: Point, end: Point, notice: number): number {
  const { goalLine, touchline, ourGoal, theirGoal, height } = pitchOf(world);
  const { phase, isShootOut } = world.game;
  const place = at(clamp(end.x, goalLine), clamp(end.y, touchline));
  // Each side must get behind the ball.
  const [ourStance, theirStance] = [toward(place, theirGoal, -2 * height), toward(place, ourGoal, -height)];
  const headStart = phase === "kickOff" ? 0 : 0.4 * Math.min(notice, 6);
  // Whoever takes a restart must leave the next touch to another player.
  const mayFollow = phase === "playOn" || phase === "pass" || isShootOut;
  let [ours, theirs] = [60, 60];
  for (const player of players) {
    if (!player.teammate) theirs = Math.min(theirs, timeToReach(world, player, theirStance));
    else if (player.unum === world.unum) {
      if (mayFollow) ours = Math.min(ours, 1 + timeToReach(world, { ...player, position: ball }, ourStance));
    } else if (player.unum !== KEEPER) ours = Math.min(ours, timeToReach(world, player, ourStance) - headStart);
  }
  const slow = slowAfter(world, ball, end);
  const lead = Math.max(theirs, slow) - Math.max(ours, slow) + 0.3 * clamp(theirs - ours, 3);

  const sigma = SCATTER.length * apart(ball, end);
  const [overTouchline, overGoalLine] = [Math.abs(end.y) - touchline, Math.abs(end.x) - goalLine];
  const inPlay = worth(world, place, chance(lead, 1.5) * chance(-overTouchline, sigma));
  const restart = end.x > 0 ? goalKickWorth(world) : -0.6;
  return inPlay + chance(overGoalLine, sigma) * (restart - inPlay) - PRICE.second * Math.min(Math.max(ours, slow), 12);
}

/** The worth of a ball at `point` that is ours with that chance. A threat fades with the way to a goal, and a narrow angle. */
function worth(world: WorldModel, point: Point, ours: number): number {
  const { ourGoal, theirGoal, height, range } = pitchOf(world);
  const threat = (goal: Point): number => {
    const narrowness = Math.max(0, Math.abs(point.y) - 0.6 * Math.abs(goal.x - point.x) - height);
    return 0.5 * Math.exp(-(apart(point, goal) + 1.5 * narrowness) / (1.3 * range));
  };
  return (0.55 + 0.45 * ours) * threat(theirGoal) - (1 - 0.45 * ours) * threat(ourGoal);
}

/** Their goal kick brings the ball about one kick back. */
function goalKickWorth(world: WorldModel): number {
  const { goalLine, range } = pitchOf(world);
  return worth(world, at(goalLine - range, 0), 0.5) - 10 * PRICE.second;
}

/** Seconds after which a ball that rolls from `start` and stops at `end` can be kicked again. */
function slowAfter(world: WorldModel, start: Point, end: Point): number {
  return SLOW * passLane(world, start, end, { players: [] }).seconds;
}

/** Whether a goal from this touch would count. */
function mayScore({ world: { game }, last }: Situation): boolean {
  return game.isShootOut || !(INDIRECT.includes(game.phase!) || (last?.isPasser && game.passScoreWait! > 3));
}
