// Where the players belong.
import type { WorldModel } from "pitchsight";
import { knownPlayers, type Role } from "pitchsight/tactics";
import { apart, at, type Claim, clamp, KEEPER, pitchOf, type Point, type RoleName, toward } from "./situation.js";

/** Each number's place at a kick-off, where ±1 is a goal line or a touchline. A small team uses the first few. */
// prettier-ignore
export const LINE_UP = [
  [-0.96, 0], [-0.22, 0], [-0.03, 0.35], [-0.55, 0.05], [-0.03, -0.35], [-0.35, -0.2], [-0.35, 0.2],
  [-0.03, 0.6], [-0.75, -0.1], [-0.5, -0.35], [-0.03, -0.6],
] as const;
const KICK_OFF_TAKER = 2;

/** Before a kick-off, players may beam: jump to any place in their own half. */
export function kickOffPlace(world: WorldModel): Point {
  const { goalLine, touchline, height } = pitchOf(world);
  const { phase, owner, side, half, isShootOut } = world.game;
  const unum = world.unum!;
  if (isShootOut && unum !== KEEPER) {
    // SimSpark has no penalty spot, and the ball is put beyond x = 5.
    const spot = goalLine - (world.field.dimensions.penaltySpotDistance ?? goalLine - 5.5);
    return at(spot - 1.5 * height, 0);
  }
  const isOurKickOff = phase === "goal" ? owner === "theirs" : (side === "left") === (half !== 2);
  const [x, y] = LINE_UP[unum - 1]!;
  return isOurKickOff && unum === KICK_OFF_TAKER ? at(-height, 0) : at(x * goalLine, y * touchline);
}

/** The zones shift by this share of the ball's way from the centre spot. */
const SHIFT = 0.4;
/** A player may step this many kicks from the middle of its zone, to get away from opponents. */
// prettier-ignore
const SIDESTEPS = [[0, 0], [0, 0.25], [0, -0.25], [0.15, 0.15], [0.15, -0.15], [-0.15, 0.15], [-0.15, -0.15]] as const;

export type TeamRole = Role<Claim> & { readonly name: RoleName; readonly place: Point };

/**
 * The roles for a ball at that place, the most important first. The ball is much faster than the robots, so most wait
 * in zones. `aim` is where the striker has said that its pass will end.
 */
export function rolesFor(world: WorldModel, ball: Point, aim?: Point): TeamRole[] {
  const { goalLine, touchline, ourGoal, theirGoal, height, range } = pitchOf(world);
  const { goalWidth, goalAreaLength, penaltyAreaLength } = world.field.dimensions;
  const opponents = knownPlayers(world).flatMap(({ teammate, position }) => (teammate ? [] : position));
  // The referee allows only two or three of us in the area before our goal.
  const [rear, front] = [(goalAreaLength ?? penaltyAreaLength) + height - goalLine, goalLine - 0.35 * range];
  const inPlay = ({ x, y }: Point): Point => at(Math.max(rear, Math.min(front, x)), clamp(y, touchline - height));

  /** With the ball on the centre spot its middle is at `x` and `y`, where ±1 is a goal line or a touchline. */
  function zone(x: number, y: number): Point {
    const middle = at(x * goalLine + SHIFT * ball.x, y * touchline + SHIFT * ball.y);
    const places = SIDESTEPS.map(([dx, dy]) => inPlay(at(middle.x + dx * range, middle.y + dy * range)));
    const room = places.map((place, k) => {
      return Math.min(0.4 * range, ...opponents.map((opponent) => apart(opponent, place))) - (k > 0 ? 0.1 * range : 0);
    });
    return places[room.indexOf(Math.max(...room))]!;
  }
  /** Between the ball and our goal: so many metres from the ball, and at most that share of the way. */
  const behind = (metres: number, share: number, left: number): Point =>
    inPlay(toward(ball, ourGoal, Math.min(metres, share * apart(ball, ourGoal)), left));

  // Of the opponents who wait for a pass in our half, the nearest to our goal is marked from that side.
  const [marking] = opponents
    .filter((opponent) => opponent.x < Math.min(0, ball.x) && apart(opponent, ball) > 0.4 * range)
    .map((opponent) => inPlay(toward(opponent, ourGoal, 2 * height)))
    .sort((a, b) => apart(a, ourGoal) - apart(b, ourGoal));
  // The receiver waits behind the end of the pass, and beside its way.
  const receiving = aim && inPlay(toward(aim, theirGoal, -2 * height, Math.sign(aim.y - ball.y) * height));
  // The keeper stands on an arc before its goal, and never on the line.
  const onArc = toward(ourGoal, ball, 0.3 * goalWidth);
  const goalmouth = at(Math.max(onArc.x, 0.7 * height - goalLine), onArc.y);
  return [
    { name: "striker", place: toward(ball, ourGoal, 2 * height), cost: ({ cost }) => cost },
    { name: "keeper", place: goalmouth, cost: ({ unum }) => (unum === KEEPER ? 0 : undefined) },
    { name: "forward", place: receiving ?? zone(0.4, 0.2) },
    { name: "sweeper", place: behind(0.9 * range, 0.7, -0.5 * height) },
    { name: "poacher", place: zone(0.5, -0.1) },
    { name: "winger", place: zone(0.1, 0.25) },
    { name: "marker", place: marking ?? zone(0.1, -0.25) },
    { name: "cover", place: behind(5 * height, 0.4, 1.5 * height) },
    { name: "back", place: behind(1.7 * range, 0.85, height) },
    { name: "runner", place: zone(0.7, 0.15) },
    { name: "midfielder", place: zone(0.2, -0.3) },
    { name: "anchor", place: zone(-0.1, 0) },
  ];
}
