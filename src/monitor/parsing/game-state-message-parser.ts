import type { SArray } from "../../wire/s-array.js";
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
      const foul = foulOf(item, update.time);
      if (foul) fouls.push(foul);
      else reportItem(issues, item);
    }
    return update;
  }
}

/** `(foul index type team unum)`. */
function foulOf(item: SArray, time: number | undefined): Foul | undefined {
  const [index, type, side, unum] = [item.number(1), item.number(2), SIDE_BY_NUMBER[item.number(3)], item.number(4)];
  if (!side || Number.isNaN(index + type + unum)) return undefined;
  return Object.freeze({ index, type: FOUL_TYPES[type] ?? "unknown", side, unum, time });
}
