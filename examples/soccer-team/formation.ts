// Where the players belong.
import type { WorldModel } from "pitchsight";
import { knownPlayers, type Role } from "pitchsight/tactics";
import { apart, at, type Claim, clamp, KEEPER, pitchOf, type Point, type RoleName, toward, W } from "./situation.js";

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
  const isOurs = phase === "goal" ? owner === "theirs" : (side === "left") === (half !== 2);
  const [x, y] = LINE_UP[unum - 1]!;
  return isOurs && unum === KICK_OFF_TAKER ? at(-height, 0) : at(x * goalLine, y * touchline);
}

/** The roles for a ball at that place, the most important first. Robots are slow, so they wait where kicks will end. */
export function rolesFor(
  world: WorldModel,
  ball: Point,
  aim?: Point,
): (Role<Claim> & { name: RoleName; place: Point })[] {
  const { goalLine, touchline, ourGoal, theirGoal, height, range } = pitchOf(world);
  const { goalWidth, goalAreaLength, penaltyAreaLength } = world.field.dimensions;
  // The referee allows only two or three of us in the area before our goal.
  const [rear, front] = [(goalAreaLength ?? penaltyAreaLength) + height - goalLine, goalLine - 2 * height];
  const inPlay = ({ x, y }: Point): Point => at(Math.max(rear, Math.min(front, x)), clamp(y, touchline - height));

  const opponents = knownPlayers(world).filter(({ teammate }) => !teammate);
  /** So many kicks ahead of the ball, but from `nearest` to `farthest` kicks from their goal. */
  function ahead(kicks: number, nearest: number, farthest: number, follow: number, aside: number): Point {
    const way = Math.max(nearest, Math.min(farthest, apart(ball, theirGoal) / range - kicks)) * range;
    const { x, y } = toward(theirGoal, at(Math.min(ball.x, goalLine - range), ball.y), way);
    const places = OFFSETS.map(([dx, dy]) =>
      inPlay(at(x + dx * W.open * range, follow * y + (aside + dy * W.open) * range)),
    );
    const room = places.map(
      (place, k) =>
        Math.min(0.6 * range, ...opponents.map(({ position }) => apart(position, place))) -
        (k ? 0.4 * W.open * range : 0),
    );
    return places[room.indexOf(Math.max(...room))]!;
  }
  /** Between the ball and our goal: so many metres from the ball, and at most that share of the way. */
  const behind = (metres: number, share: number, left: number): Point =>
    inPlay(toward(ball, ourGoal, Math.min(metres, share * apart(ball, ourGoal)), left));

  // Opponents who wait for a pass are marked from the side of our goal, the nearest to it first.
  const [first, second] = knownPlayers(world)
    .filter(({ teammate, position }) => !teammate && position.x < ball.x && apart(position, ball) > 4 * height)
    .map(({ position }) => inPlay(toward(position, ourGoal, W.mark * height)))
    .sort((a, b) => apart(a, ourGoal) - apart(b, ourGoal));

  const post = toward(ourGoal, ball, 0.3 * goalWidth);
  const goalmouth = at(Math.max(post.x, 0.7 * height - goalLine), post.y);
  return [
    { name: "striker", place: toward(ball, ourGoal, 2 * height), cost: ({ cost }) => cost },
    { name: "keeper", place: goalmouth, cost: ({ unum }) => (unum === KEEPER ? 0 : undefined) },
    ...ORDERS[W.order]!.map(
      (k) =>
        [
          {
            name: "forward",
            place:
              aim && W.run > 0
                ? inPlay(
                    toward(
                      aim,
                      theirGoal,
                      -W.rstance * height,
                      (toward(ball, aim, 0, 1).x > ball.x ? -1 : 1) * 0.8 * height,
                    ),
                  )
                : ahead(W.f0, W.f1, W.f2, W.f3, W.f4),
          },
          { name: "sweeper", place: behind(W.s0 * range, W.s1, -0.5 * height) },
          { name: "cover", place: behind(W.c0 * height, W.c1, W.c2 * height) },
          { name: "poacher", place: ahead(W.p0, W.p1, W.p2, W.p3, W.p4) },
          { name: "marker", place: first ?? ahead(0.1, 0.8, 9, 0.7, -0.3) },
          { name: "winger", place: ahead(W.w0, W.w1, W.w2, W.w3, W.w4) },
          { name: "back", place: behind(W.b0 * range, W.b1, height) },
          { name: "second marker", place: second ?? ahead(0.1, 0.8, 9, 0.7, 0.5) },
          { name: "runner", place: ahead(W.r0, W.r1, W.r2, W.r3, W.r4) },
        ][k] as any,
    ),
    { name: "midfielder", place: ahead(0, 0.8, 9, 0.7, 0.3) },
  ];
}
const ORDERS = [
  [0, 1, 2, 3, 4, 5, 6, 7, 8],
  [0, 1, 3, 4, 5, 2, 6, 7, 8],
  [0, 1, 2, 3, 5, 4, 6, 7, 8],
  [0, 1, 3, 5, 6, 2, 4, 7, 8],
];
const OFFSETS = [
  [0, 0],
  [0, 1],
  [0, -1],
  [0.8, 0.6],
  [0.8, -0.6],
  [-0.8, 0.6],
  [-0.8, -0.6],
] as const;
