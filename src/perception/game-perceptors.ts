// Clock and referee. Each reader returns false if its perceptor is unusable.
import { keywords } from "../core/wire/keyword.js";
import type { SArray } from "../core/wire/s-array.js";
import { reportBareWord, reportDropped } from "./issues.js";
import type { GameStateData, ParsedData } from "./parsed-data.js";
import { countOf, LARGEST, numberOf, wordOf } from "./values.js";

const { now: NOW } = keywords("now");
const GAME_STATE_TAGS = ["t", "pm", "sl", "sr", "tl", "tr", "unum", "team"];

/** `(time (now SECONDS))` */
export function readTime(part: SArray, data: ParsedData): boolean {
  const now = numberOf(part.find(NOW), LARGEST.time);
  if (now >= 0) data.time = now;
  return now >= 0;
}

/** `(GS (unum N) (team SIDE) (tl NAME) (tr NAME) (sl N) (sr N) (t SECONDS) (pm MODE))`. Each item stands or falls alone. */
export function readGameState(part: SArray, data: ParsedData): boolean {
  const state: GameStateData = (data.gameState ??= {});
  for (let item = part.firstList(); item; item = part.listAfter(item)) {
    if (readGameStateItem(item, state)) continue;
    reportDropped(data.issues, GAME_STATE_TAGS.includes(item.tag) ? "invalid" : "unknown", `GS/${item.tag}`, item);
  }
  reportBareWord(data.issues, part);
  return true;
}

function readGameStateItem(item: SArray, state: GameStateData): boolean {
  const { tag } = item;
  if (tag === "pm" || tag === "tl" || tag === "tr" || tag === "team") {
    const word = wordOf(item);
    if (word === "") return false;
    if (tag === "pm") state.playMode = word;
    else if (tag === "tl") state.teamLeft = word;
    else if (tag === "tr") state.teamRight = word;
    else if (word === "left" || word === "right") state.side = word;
    else return false;
    return true;
  }
  const value = tag === "t" ? numberOf(item, LARGEST.time) : countOf(item);
  if (Number.isNaN(value)) return false;
  if (tag === "t") state.time = value;
  else if (tag === "sl") state.scoreLeft = value;
  else if (tag === "sr") state.scoreRight = value;
  else if (tag === "unum") state.unum = value;
  else return false;
  return true;
}
