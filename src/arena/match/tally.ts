import type { ServerName } from "../../core/soccer/server.js";
import { Field } from "../../servers/field.js";
import type { MatchFrame } from "./frame.js";
import { IncidentFinder } from "./incidents.js";
import type { GameResult } from "./result.js";
import { type Pair, teamOn } from "./settings.js";

/** Counts the frames of one game. */
export class Tally {
  goals: Pair<number> = [0, 0];
  readonly #shots: Pair<number> = [0, 0];
  readonly #falls: Pair<number> = [0, 0];
  readonly #fouls: Pair<Record<string, number>> = [{}, {}];
  /** Cycles of play with the ball in the other team's half. */
  readonly #attacking: Pair<number> = [0, 0];
  readonly #field: Field;
  readonly #incidents: IncidentFinder;

  constructor(server: ServerName) {
    this.#field = Field.from(undefined, server);
    this.#incidents = new IncidentFinder(this.#field);
  }

  get figures(): Omit<GameResult, "seed" | "problems"> {
    const [a, b] = this.#attacking;
    const share = a + b > 0 ? a / (a + b) : 0.5;
    const territory: Pair<number> = [share, 1 - share];
    return { goals: this.goals, territory, shots: this.#shots, falls: this.#falls, fouls: this.#fouls };
  }

  count(frame: MatchFrame): void {
    const { leftTeam } = frame;
    this.goals = [...frame.goals];
    for (const { kind, team, type } of this.#incidents.next(frame)) {
      if (kind === "shot") this.#shots[team]++;
      if (kind === "fall") this.#falls[team]++;
      if (type !== undefined) this.#fouls[team][type] = (this.#fouls[team][type] ?? 0) + 1;
    }
    if (frame.playMode !== "PlayOn") return;
    const { x } = frame.ball.position;
    if (Math.abs(x) > this.#field.dimensions.ringRadius) this.#attacking[teamOn(x > 0 ? "left" : "right", leftTeam)]++;
  }
}
