import type { SArray } from "../../core/wire/s-array.js";
import type { Environment } from "../state/environment.js";
import type { MonitorIssue } from "../state/issue.js";
import { copyNumber, wordsOf } from "./items.js";

type Setting = Exclude<keyof Environment, "playModes">;

const SETTINGS: readonly Setting[] = [
  "fieldLength",
  "fieldWidth",
  "fieldHeight",
  "goalWidth",
  "goalDepth",
  "goalHeight",
  "borderSize",
  "freeKickDistance",
  "waitBeforeKickOff",
  "agentRadius",
  "ballRadius",
  "ballMass",
  "ruleGoalPauseTime",
  "ruleKickInPauseTime",
  "ruleHalfTime",
  "passModeMinOppBallDist",
  "passModeDuration",
  "centerCircleRadius",
  "cornerAreaRadius",
  "goalieAreaLength",
  "goalieAreaWidth",
  "penaltyAreaLength",
  "penaltyAreaWidth",
  "penaltySpotDistance",
];
/** On the wire each name starts with a capital. */
const SETTING_BY_TAG = new Map(SETTINGS.map((name) => [name[0]!.toUpperCase() + name.slice(1), name]));
// As rcsssmj 0.2.1 spells it.
SETTING_BY_TAG.set("CorderAreaRadius", "cornerAreaRadius");

/**
 * Reads the server's settings from a frame's header.
 *
 * @category Monitor parsing
 */
export class EnvironmentMessageParser {
  /** The settings among the header's items, or `undefined` if it has none. Unusable ones are added to `issues`. */
  parse(header: SArray, issues: MonitorIssue[] = []): Environment | undefined {
    let environment: { -readonly [Name in keyof Environment]: Environment[Name] } | undefined;
    for (const item of header.lists()) {
      const setting = SETTING_BY_TAG.get(item.tag);
      if (setting) copyNumber(item, (environment ??= {}), setting, issues);
      else if (item.tag === "play_modes") (environment ??= {}).playModes = wordsOf(item);
    }
    return environment;
  }
}
