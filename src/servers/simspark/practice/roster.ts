import type { RobotType } from "../../../core/soccer/robot.js";
import { type Side, TEAM_SIZE } from "../../../core/soccer/side.js";
import type { PlayerIdentity } from "../../../simulation/truth.js";

const MOST_OF_ONE_TYPE = 7;
const MOST_OF_TWO_TYPES = 9;
const NUMBERS = Array.from({ length: TEAM_SIZE }, (_, index) => index + 1);

/** The server's rules for `init`: who gets which side and number, and who is refused. */
export class Roster {
  /** Names stay taken after their players have left. */
  readonly teamNames: Partial<Record<Side, string>> = {};
  /** The robot type behind each taken number. A refusal for its type leaves a number taken, with none. */
  readonly #numbers = {
    left: new Map<number, RobotType | undefined>(),
    right: new Map<number, RobotType | undefined>(),
  };

  /** The player's place, or `undefined` for a refusal. Number 0 asks for the lowest free one. */
  admit(team: string, wanted: number, robotType: RobotType): PlayerIdentity | undefined {
    const side = (["left", "right"] as const).find((side) => (this.teamNames[side] ??= team) === team);
    if (!side) return undefined;
    const taken = this.#numbers[side];
    const unum = NUMBERS.find((number) => !taken.has(number) && (wanted === 0 || wanted === number));
    if (unum === undefined) return undefined;
    const isAllowed = isAllowedMix([...taken.values(), robotType]);
    taken.set(unum, isAllowed ? robotType : undefined);
    return isAllowed ? { team, side, unum, robotType } : undefined;
  }

  /** Frees a player's number. */
  release({ side, unum }: PlayerIdentity): void {
    this.#numbers[side].delete(unum);
  }
}

function isAllowedMix(types: readonly (RobotType | undefined)[]): boolean {
  const counts = [0, 1, 2, 3, 4].map((type) => types.filter((other) => other === type).length).sort((a, b) => b - a);
  return counts[0]! <= MOST_OF_ONE_TYPE && counts[0]! + counts[1]! <= MOST_OF_TWO_TYPES;
}
