import { munkres } from "munkres";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { type PointInput, toVector } from "../../core/geometry/vector.js";

/**
 * A player that can be given a role.
 *
 * @category Tactics
 */
export interface RoleCandidate {
  /** Its shirt number. */
  readonly unum: number;
  /** In metres in the team frame. */
  readonly position: PointInput<"team">;
  /** The name of the role that it has told the team it plays. */
  readonly role?: string | undefined;
}

/**
 * A job in the team, with the place where it is done.
 *
 * @category Tactics
 */
export interface Role<Candidate = RoleCandidate> {
  /** One of its own in the list. */
  readonly name: string;
  /** In metres in the team frame. */
  readonly place: PointInput<"team">;
  /** Gives the role to the player with the lowest cost, wherever it is. Nobody gets it at `undefined` or `Infinity`. */
  readonly cost?: (player: Candidate) => number | undefined;
}

/**
 * Gives each player a role, by shirt number. The roles are listed by importance: a small team fills the first ones.
 *
 * Those with a `cost` are filled first, in their order, and a tie goes to the lower number. The other players are matched
 * to places by the Hungarian method, for the least sum of squared ways, which keeps the longest short.
 *
 * Teammates who pass the same values get the same answer, in whatever order they list the players. So take costs and
 * roles from the radio, your own from `radio.sentFields`. Positions never agree exactly. Therefore the place of the role
 * that a player has told counts as about `loyalty` metres nearer, and once one of two players swaps, the other follows.
 *
 * @example
 * ```ts
 * import { assignRoles } from "pitchsight/tactics";
 *
 * const players = [
 *   { unum: 2, position: [-3, 0] as const, seconds: 3 },
 *   { unum: 3, position: [2, 1] as const, seconds: 3 },
 * ];
 * const roles = assignRoles(players, [
 *   { name: "striker", place: [0, 0], cost: ({ seconds }) => seconds },
 *   { name: "forward", place: [6, 0] },
 * ]);
 * roles.get(3)?.name; // forward
 * ```
 * @category Tactics
 */
export function assignRoles<Candidate extends RoleCandidate, Job extends Role<Candidate>>(
  players: readonly Candidate[],
  roles: readonly (Job & Role<Candidate>)[],
  loyalty = 1,
): Map<number, Job> {
  if (!(loyalty >= 0 && loyalty < Infinity))
    throw new PitchsightError("INVALID_OPTIONS", "assignRoles() needs a finite loyalty of 0 metres or more.");
  const assigned = new Map<number, Job>();
  let free = players.toSorted((a, b) => a.unum - b.unum);
  const open: Job[] = [];
  for (const role of roles) {
    if (!role.cost) {
      open.push(role);
      continue;
    }
    const costs = free.map((player) => role.cost!(player) ?? Infinity);
    const least = Math.min(...costs.filter((cost) => cost < Infinity));
    if (least === Infinity) continue;
    const { unum } = free[costs.indexOf(least)]!;
    assigned.set(unum, role);
    free = free.filter((player) => player.unum !== unum);
  }

  const places = open.slice(0, free.length).map(({ place }) => toVector(place, "assignRoles()", "INVALID_OPTIONS"));
  const squaredWays = free.map(({ position, role }) => {
    const { x, y } = toVector(position, "assignRoles()", "INVALID_OPTIONS");
    return places.map((place, k) => {
      const squared = (place.x - x) ** 2 + (place.y - y) ** 2;
      // What `loyalty` more metres would add to the square, which is an edge even for a player at its place.
      return role === open[k]!.name ? squared - loyalty * (2 * Math.sqrt(squared) + loyalty) : squared;
    });
  });
  for (const [player, place] of munkres(squaredWays)) assigned.set(free[player]!.unum, open[place]!);
  return assigned;
}
