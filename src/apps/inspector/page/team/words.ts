// Times and incidents in words.
import type { GameView } from "../../team/protocol.js";
import { seconds } from "../units.js";

export type Incident = GameView["incidents"][number];

/** Such as `2:07.4`. */
export function clockTime(gameTime: number, decimals: number): string {
  const rounded = Number(Math.max(0, gameTime).toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0")}`;
}

export const nameOf = ({ teams }: GameView, { team, unum }: Pick<Incident, "team" | "unum">): string =>
  unum === undefined ? teams[team] : `${teams[team]} ${unum}`;

export function whenOf({ half, gameTime }: Incident): string {
  return gameTime === undefined ? `half ${half}` : `${clockTime(gameTime, 0)} of half ${half}`;
}

/** The frame that explains it: for a goal, that of its shot. */
export const causeOf = ({ shotAt, frame }: Incident): number => shotAt ?? frame;

export function describe(game: GameView, incident: Incident): string {
  const { kind, type, shotAt } = incident;
  const what = `${kind[0]!.toUpperCase()}${kind.slice(1)}${type === undefined ? "" : ` (${type})`}`;
  return `${what} by ${nameOf(game, incident)} at ${whenOf(incident)}${shotAt === undefined ? "" : ". Go to its shot"}`;
}

/** Where a frame stands between a shot and its goal, if it does. */
export function storyOf(game: GameView, index: number): string | undefined {
  const goal = game.incidents.find((each) => each.kind === "goal" && causeOf(each) <= index && index <= each.frame);
  if (!goal) return undefined;
  const apart = (frames: number): string => seconds(frames * game.period);
  const kicker = goal.unum === undefined ? "The last kick came" : `${nameOf(game, goal)} shot`;
  const shot = index === goal.shotAt ? "now" : `${apart(index - causeOf(goal))} ago`;
  const scores = `${game.teams[goal.team]} scores ${index === goal.frame ? "now" : `in ${apart(goal.frame - index)}`}.`;
  return goal.shotAt === undefined ? scores : `${kicker} ${shot}. ${scores}`;
}
