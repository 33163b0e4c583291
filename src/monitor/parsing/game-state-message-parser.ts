import type { SArray } from "../../core/wire/s-array.js";
import { type Foul, FOUL_TYPES, type GameStateUpdate } from "../state/game-state.js";
import type { MonitorIssue } from "../state/issue.js";
import { copyNumber, reportItem } from "./items.js";

const NUMBER_BY_TAG = new Map([
  ["time", "time"],
  ["half", "half"],
  ["score_left", "scoreLeft"],
  ["score_right", "scoreRight"],
  ["play_mode", "playModeIndex"],
  ["pass_mode_score_wait_left", "passModeScoreWaitLeft"],
  ["pass_mode_score_wait_right", "passModeScoreWaitRight"],
] as const) as ReadonlyMap<string, Exclude<keyof GameStateUpdate, "teamLeft" | "teamRight" | "fouls">>;
const SIDE_BY_NUMBER = [undefined, "left", "right"] as const;

/**
 * Reads time, teams, scores, play mode and fouls from a frame's header.
 *
 * @category Monitor parsing
 */
export class GameStateMessageParser {
  readonly #foulValues: (foul: SArray) => readonly number[];

  /** `foulValues` gives a foul's index, type, team and number. By default they are its items, as on SimSpark. */
  constructor(foulValues = (foul: SArray): readonly number[] => [1, 2, 3, 4].map((k) => foul.number(k))) {
    this.#foulValues = foulValues;
  }

  /** What the header's items say about the match. Unknown ones are skipped, and unusable ones added to `issues`. */
  parse(header: SArray, issues: MonitorIssue[] = []): GameStateUpdate {
    const fouls: Foul[] = [];
    const update: { -readonly [Name in keyof GameStateUpdate]: GameStateUpdate[Name] } = {
      passModeScoreWaitLeft: 0,
      passModeScoreWaitRight: 0,
      fouls,
    };
    const items = header.lists();
    for (const item of items) {
      const { tag } = item;
      const name = NUMBER_BY_TAG.get(tag);
      if (name) copyNumber(item, update, name, issues);
      else if (tag === "team_left") update.teamLeft = item.text(1) || undefined;
      else if (tag === "team_right") update.teamRight = item.text(1) || undefined;
    }
    // A second pass, because the time may follow a foul.
    for (const item of items) {
      if (item.tag !== "foul") continue;
      const foul = foulOf(this.#foulValues(item), update.time);
      if (foul) fouls.push(foul);
      else reportItem(issues, item);
    }
    return update;
  }
}

function foulOf(values: readonly number[], time: number | undefined): Foul | undefined {
  const [index = NaN, type = NaN, team = NaN, unum = NaN] = values;
  const side = SIDE_BY_NUMBER[team];
  if (!side || Number.isNaN(index + type + unum)) return undefined;
  return Object.freeze({ index, type: FOUL_TYPES[type] ?? "unknown", side, unum, time });
}
