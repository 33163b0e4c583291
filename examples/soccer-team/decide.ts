// One player's decision: a pure function from the situation to a role and an intent.
import { type BallEstimate, type SelfEstimate, turnBetween, type WorldModel } from "pitchsight";
import { type Arrival, assignRoles, timesToBall } from "pitchsight/tactics";
import { choosePlay } from "./attack.js";
import { kickOffPlace, rolesFor } from "./formation.js";
import {
  apart,
  at,
  clamp,
  type Decision,
  type Intent,
  KEEPER,
  pitchOf,
  type Point,
  type Situation,
} from "./situation.js";

/** Seconds after which a sighting of the ball is no longer trusted. */
const TOO_OLD = 4;
/** Seconds: the highest cost, and the striker's head start, without which two players would keep swapping. */
export const MOST_COST = 30;
const HEAD_START = 0.75;
/** Only so many teammates, the nearest, name a cost. That keeps the radio free for sightings. */
const CONTENDERS = 4;

/** What the player does now. Pass the result back as `last` the next time. */
export function decide(situation: Situation): Decision {
  const { game } = situation.world;
  const decision = roleAndIntent(situation);
  const hasPassMode = game.phase === "pass" && game.owner === "ours" && decision.role === "striker";
  return { ...decision, isPasser: hasPassMode || (situation.last?.isPasser && game.passScoreWait !== 0) };
}

function roleAndIntent(situation: Situation): Decision {
  const { world, claims, last } = situation;
  const { self, ball, game } = world;
  if (game.canBeam) return { intent: { kind: "line up", target: kickOffPlace(world) } };
  if (game.phase === "gameOver" || game.phase === "goal") return { intent: { kind: "stand" } };
  // A player that is lost names no cost, and so leaves the ball to the others.
  if (!self || !ball || ball.age > TOO_OLD) return { role: last?.role, intent: { kind: "search" } };
  if (world.unum === KEEPER && isShot(world, ball)) return { role: "keeper", intent: { kind: "save" } };

  const { goalLine, touchline, height, range } = pitchOf(world);
  const arrivals = timesToBall(world);
  const rival = arrivals.find(({ player }) => !player.teammate);
  const cost = costOf(situation, arrivals, rival);

  // Where the ball will stop, kept within the lines.
  const stop = at(clamp(ball.stopPosition.x, goalLine), clamp(ball.stopPosition.y, touchline));
  const aim = claims.find(({ role, aim }) => role === "striker" && aim)?.aim;
  const players = claims.map((claim) => {
    const seen = arrivals.find(({ player }) => player.teammate && player.unum === claim.unum);
    return { ...claim, position: seen?.player.position ?? at(0, 0) };
  });
  const { name: role, place } = assignRoles(players, rolesFor(world, stop, aim), 2 * height).get(world.unum!)!;
  if (role === "striker" && game.mayTouchBall !== false) {
    // After its own kick it sets off at once, and does not wait for the kick to end in a stand.
    const ballAhead = ball.position.x - self.torso.position.x;
    const isAway = ball.velocity.x > 3 * height && ballAhead > 0 && ballAhead < 6 * height;
    const intent = isAway ? moveTo(situation, place, self, height) : intercept(world, ball);
    return { role, cost, intent: intent ?? choosePlay(situation, stop, rival?.player) };
  }
  // All others wait for a kick-off where they lined up.
  if (game.phase === "kickOff" && !game.keepOut?.contains(self.torso.position))
    return { role, cost, intent: { kind: "stand" } };

  // A keeper who is in place stands ready to save while the ball is within a long kick.
  const move = moveTo(situation, place, self, (role === "keeper" ? 0.2 : 1) * height);
  const isReady = role === "keeper" && move.kind === "stand" && apart(ball.position, place) < 1.5 * range;
  return { role, cost, intent: isReady ? { kind: "save" } : move };
}

/** Whether the ball is on its way into our goal, or may be. */
function isShot(world: WorldModel, ball: BallEstimate): boolean {
  const [x, y] = [2 * ball.radius - pitchOf(world).goalLine, 0.65 * world.field.dimensions.goalWidth];
  return ball.velocity.x < 0 && ball.crossing([x, -y], [x, y]) !== undefined;
}

/** Into the way of a fast ball that rolls toward our goal, which saves the chase and the ground. */
function intercept(world: WorldModel, ball: BallEstimate): Intent | undefined {
  const { torso } = world.self!;
  const { height } = pitchOf(world);
  if (ball.velocity.x > -1.5 * height) return undefined;
  // At this pace it is there in good time, also sideways.
  const meeting = ball.intercept(torso.position, 0.9 * height, { distance: 0.2 * height, height });
  if (!meeting || apart(meeting.position, ball.stopPosition) < 4 * height) return undefined;
  const heading = ball.velocity.times(-1).phi;
  return { kind: "move", target: meeting.position, heading, tolerance: 0.1 * height, avoid: [] };
}

/** About how many seconds this player is from playing the ball. It names none if the ball is not for it. */
function costOf({ world, claims, estimateKick, last }: Situation, arrivals: Arrival[], rival?: Arrival) {
  const { goalLine, theirGoal, height } = pitchOf(world);
  const { phase, owner, mayTouchBall, isShootOut } = world.game;
  // A teammate who is seen but not heard may never come.
  const own = arrivals
    .filter(({ player }) => player.teammate && claims.some(({ unum }) => unum === player.unum))
    .slice(0, CONTENDERS)
    .find(({ player }) => player.unum === world.unum);
  // Whoever took a restart must leave the next touch to another player.
  if (!own || own.player.fallen || (phase === "playOn" && mayTouchBall === false)) return undefined;

  if (world.unum === KEEPER) {
    if (isShootOut) return undefined;
    const { penaltyAreaLength, penaltyAreaWidth } = world.field.dimensions;
    // It sets off only for a ball that is well inside, or one on the line would have it start and stop in turn.
    const inside = Math.min(
      penaltyAreaLength - goalLine - own.position.x,
      penaltyAreaWidth / 2 - Math.abs(own.position.y),
    );
    const isInOurBox = inside > (last?.role === "striker" ? 0 : height);
    // Opponents must wait at a goal kick, and in the pass mode that it has called.
    const isItsTurn = phase === "goalKick" || (phase === "pass" && owner === "ours" && last?.role === "striker");
    const isFirst = phase === "playOn" ? own.seconds < (rival?.seconds ?? Infinity) : isItsTurn;
    // It goes for any ball that nobody else will: it has no teammates, or none names a cost and no opponent is about.
    const isLastResort = claims.every(({ unum, cost }) => unum === KEEPER || (!rival && cost === undefined));
    if (!isInOurBox || !isFirst) return isLastResort ? MOST_COST : undefined;
  }
  const seconds = (own.seconds + estimateKick(theirGoal).seconds) / 2;
  return Math.min(seconds + (last?.role === "striker" ? 0 : HEAD_START), MOST_COST - 1);
}

/** To the nearest place that the referee allows, facing the ball. There it stands until it is well out of place. */
function moveTo({ world, last }: Situation, place: Point, { torso }: SelfEstimate, tolerance: number): Intent {
  const { keepOut } = world.game;
  const [ball, height] = [world.ball!.position, world.robot.standingHeight];
  const target = keepOut?.wayOut(place, height) ?? place;
  // It faces their goal, ready to kick, as far as its neck lets it watch the ball.
  const toBall = ball.minus(target).phi;
  const heading =
    toBall + clamp(turnBetween(toBall, pitchOf(world).theirGoal.minus(target).phi), world.unum === KEEPER ? 0 : 125);
  const slack = last?.intent.kind === "move" ? 1 : 2;
  const isThere =
    apart(torso.position, target) < slack * tolerance && Math.abs(turnBetween(torso.heading, heading)) < slack * 15;
  if (isThere && !keepOut?.contains(torso.position, height / 2)) return { kind: "stand" };
  const circles = [
    { x: ball.x, y: ball.y, radius: world.unum === KEEPER ? 0 : 1.5 * height },
    ...(keepOut?.shapes.filter((shape) => shape.kind === "circle") ?? []),
  ];
  const avoid = circles.map(({ x, y, radius }) => ({ x, y, radius: radius + height }));
  return { kind: "move", target, heading, tolerance: tolerance / 2, avoid };
}
