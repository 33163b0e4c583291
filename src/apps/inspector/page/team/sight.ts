// One frame as the chosen team sees it: with that team's goal on the left.
import { type Mind, MISPLACED } from "../../../../arena/match/mind.js";
import type { TeamIndex } from "../../../../arena/match/settings.js";
import { distanceBetween, type Place, type Point } from "../../protocol.js";
import { keyOf, type PlayerId, type TeamFrame } from "../../team/protocol.js";

/** A belief that is further than this many metres from the truth is marked. */
export const WRONG = 0.3;

/** Whose players are listed. With both teams, team A's goal is on the left. */
export type TeamChoice = TeamIndex | "both";

export const isChosen = (choice: TeamChoice, team: TeamIndex): boolean => choice === "both" || choice === team;

export interface PlayerSight extends PlayerId {
  readonly key: string;
  readonly place: Place | undefined;
  readonly heading: number | undefined;
  readonly isDown: boolean;
  readonly mind: Mind | undefined;
  /** Takes a point from the player's own team frame to the pitch on show. */
  readonly turn: (point: Point) => Place;
  /** Metres from where it believes the ball and itself to be to where they are. */
  readonly ballError: number | undefined;
  readonly selfError: number | undefined;
  /** The robots that are far from where it believes them to be. */
  readonly misplaced: readonly (PlayerId & { believed: Place; place: Place; error: number })[];
}

export interface TeamSight {
  readonly frame: TeamFrame;
  /** The team whose goal is on the left. */
  readonly home: TeamIndex;
  readonly ball: { place: Place; speed: number; past: Place[]; future: Place[] } | undefined;
  readonly players: PlayerSight[];
}

export function turner(isTurned: boolean): (point: Point) => Place {
  return ([x, y]) => (isTurned ? [-x, -y] : [x, y]);
}

export function sightOf(frame: TeamFrame, choice: TeamChoice): TeamSight {
  const home = choice === "both" ? 0 : choice;
  const isTurned = frame.leftTeam !== home;
  const fromGlobal = turner(isTurned);
  const ball = frame.ball && {
    place: fromGlobal(frame.ball.position),
    speed: frame.ball.speed,
    past: frame.ball.past.map(fromGlobal),
    future: frame.ball.future.map(fromGlobal),
  };
  const byKey = <Each extends PlayerId>(all: readonly Each[]): Map<string, Each> =>
    new Map(all.map((each) => [keyOf(each), each]));
  const [robots, minds] = [byKey(frame.robots), byKey(frame.minds)];
  const players = [...byKey<PlayerId>([...frame.robots, ...frame.minds])].map(([key, { team, unum }]): PlayerSight => {
    const [robot, mind, turn] = [robots.get(key), minds.get(key), turner(team !== home)];
    const place = robot && fromGlobal(robot.place);
    const error = (belief: Point | undefined, truth: Place | undefined): number | undefined =>
      belief && truth && distanceBetween(turn(belief), truth, 2);
    const misplaced = (mind?.robots ?? []).flatMap(([team, unum, x, y]) => {
      const real = robots.get(keyOf({ team, unum }));
      if (!real) return [];
      const [believed, place] = [turn([x, y]), fromGlobal(real.place)];
      const error = distanceBetween(believed, place, 2);
      return error > MISPLACED ? { team, unum, believed, place, error } : [];
    });
    return {
      ...{ key, team, unum, place, mind, turn, misplaced, isDown: !!robot?.isDown },
      heading: robot?.heading === undefined ? undefined : robot.heading + (isTurned ? 180 : 0),
      ballError: error(mind?.ball?.position, ball?.place),
      selfError: frame.hasTruth ? error(mind?.self?.position, place) : undefined,
    };
  });
  return { frame, home, ball, players: players.sort((a, b) => a.team - b.team || a.unum - b.unum) };
}

/** The listed player of that key, or else the first. */
export function listedPlayer({ players }: TeamSight, choice: TeamChoice, key?: string): PlayerSight | undefined {
  const listed = players.filter(({ team }) => isChosen(choice, team));
  return listed.find((player) => player.key === key) ?? listed[0];
}

/** A debug value that the player has set. */
export function valueOf({ mind }: PlayerSight, name: string | undefined): Mind["values"][string] | undefined {
  return mind && name !== undefined && Object.hasOwn(mind.values, name) ? mind.values[name] : undefined;
}
