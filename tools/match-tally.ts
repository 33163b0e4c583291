import type { Side } from "pitchsight";
import type { SimulationStateObserver } from "pitchsight/monitor";

/** A robot has fallen when its torso sinks below the first share of its standing height, and is up above the second. */
const TORSO_HEIGHT = { down: 0.45, up: 0.7 };
const SIDES = ["left", "right"] as const;

/** Counts what the monitor shows of a match, which may take several runs of a server. */
export class Tally {
  readonly #teams = { left: newTeam(), right: newTeam() };
  #cycles = 0;
  #skipped = 0;

  constructor(private readonly names: Record<Side, string>) {}

  /** Counts one cycle of one player, and the percepts that came before it could answer. */
  countCycle(skipped: number): void {
    this.#cycles++;
    this.#skipped += skipped;
  }

  /** Follows one run of a server. `standingHeight` is the torso's, in metres. */
  observer(standingHeight: number): SimulationStateObserver {
    const goalsBefore = { left: this.#teams.left.goals, right: this.#teams.right.goals };
    const down = new Set<string>();
    let lastFoul = -1;
    return (state) => {
      const { scoreLeft = 0, scoreRight = 0, fouls } = state.gameState;
      this.#teams.left.goals = goalsBefore.left + scoreLeft;
      this.#teams.right.goals = goalsBefore.right + scoreRight;
      for (const { index, side, type } of fouls) {
        if (index <= lastFoul) continue;
        lastFoul = index;
        const counts = this.#teams[side].fouls;
        counts.set(type, (counts.get(type) ?? 0) + 1);
      }
      for (const { side, unum, torso } of state.getScene().getPlayers()) {
        if (!side || !torso) continue;
        const [robot, share] = [`${side} ${unum}`, torso.position.z / standingHeight];
        if (share > TORSO_HEIGHT.up) down.delete(robot);
        if (share > TORSO_HEIGHT.down || down.has(robot)) continue;
        down.add(robot);
        this.#teams[side].falls++;
      }
    };
  }

  get score(): string {
    return SIDES.map((side) => `${this.names[side]} ${this.#teams[side].goals}`).join(", ");
  }

  get summary(): string {
    const teams = SIDES.map((side) => {
      const { goals, falls, fouls } = this.#teams[side];
      const kinds = [...fouls].map(([type, count]) => `${count} ${type}`).join(", ");
      return `${this.names[side]}: goals ${goals}, falls ${falls}, fouls ${kinds || 0}`;
    });
    return [...teams, `Percepts skipped: ${this.#skipped} of ${this.#cycles + this.#skipped}`].join("\n");
  }
}

function newTeam(): { goals: number; falls: number; fouls: Map<string, number> } {
  return { goals: 0, falls: 0, fouls: new Map() };
}
