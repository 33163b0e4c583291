import { distanceBetween } from "../../protocol.js";
import type { GameView } from "../../team/protocol.js";
import { byId, fill, fillTerms, html } from "../dom.js";
import { originOf } from "../origin.js";
import { oneRow } from "../panels/json-rows.js";
import { coordinates, length } from "../units.js";
import { isChosen, type PlayerSight, type TeamChoice, type TeamSight, valueOf, WRONG } from "./sight.js";
import { nameOf } from "./words.js";

const COLUMNS = ["who", "role", "value", "ball", "speed", "ball-error", "source", "self-error", "robots"] as const;
type Cells = Partial<Record<(typeof COLUMNS)[number], string | number | undefined>>;

const wordsOf = (value: unknown): string | undefined =>
  value === undefined || value === null ? undefined : typeof value === "string" ? value : oneRow(value);
const pair = (place: readonly number[]): string => coordinates(place).slice(1, -3);

/** The table of what each player decided and believed, and all debug values of one of them. */
export class Roster {
  /** Rows are kept, since a click on one that is replaced in every frame would be lost. */
  #rows = new Map<string, HTMLElement>();

  /** `name` is the chosen debug value, and `shown` the player whose values are all given. */
  show(game: GameView, sight: TeamSight, choice: TeamChoice, name: string | undefined, shown?: PlayerSight): void {
    const players = sight.players.filter(({ team }) => isChosen(choice, team));
    const { ball, frame } = sight;
    this.#list(["truth", ...players.map(({ key }) => key)]);
    fill(byId("value-name"), [name]);
    this.#fill("truth", {
      who: frame.hasTruth ? "truth" : "surest",
      ball: ball && pair(ball.place),
      speed: ball?.speed.toFixed(1),
    });
    for (const player of players) {
      const row = this.#fill(player.key, cellsOf(player, name));
      row.className = `team-${player.team}${player === shown ? " detailed" : ""}${player.isDown ? " down" : ""}`;
    }
    const isRecorded = game.players.some(({ team }) => isChosen(choice, team));
    const hint = isRecorded ? "Click a player for its own view." : "No recording tells what these players thought.";
    fill(byId("roster-hint"), [hint]);
    fill(byId("spread"), [spreadOf(players)]);
    const values = Object.entries(shown?.mind?.values ?? {});
    fill(byId("detail-name"), [shown && values.length > 0 && `Debug values of ${nameOf(game, shown)}`]);
    fillTerms(
      byId("details"),
      values.map(([each, value]) => [each, wordsOf(value) ?? "–"]),
    );
  }

  #list(keys: string[]): void {
    if (keys.join() === [...this.#rows.keys()].join()) return;
    const rowOf = (key: string): HTMLElement => {
      const row = html("tr", key, ...COLUMNS.map((column) => html("td", column)));
      if (key !== "truth") Object.assign(row, { tabIndex: 0 }).dataset.player = key;
      return row;
    };
    this.#rows = new Map(keys.map((key) => [key, rowOf(key)]));
    fill(byId("roster"), [...this.#rows.values()]);
  }

  /** A number is an error in metres. */
  #fill(key: string, cells: Cells): HTMLElement {
    const row = this.#rows.get(key)!;
    COLUMNS.forEach((column, k) => {
      const [cell, value] = [row.children[k] as HTMLElement, cells[column]];
      cell.title = fill(cell, [typeof value === "number" ? length(value) : value]).textContent;
      cell.classList.toggle("wrong", typeof value === "number" && value > WRONG);
    });
    return row;
  }
}

function cellsOf(player: PlayerSight, name: string | undefined): Cells {
  const { mind, turn, ballError, selfError, misplaced } = player;
  const ball = mind?.ball;
  return {
    who: String(player.unum),
    role: wordsOf(valueOf(player, "role")),
    value: wordsOf(valueOf(player, name)),
    ball: ball ? pair(turn(ball.position)) : mind && "unknown",
    speed: ball && Math.hypot(ball.velocity[0], ball.velocity[1]).toFixed(1),
    "ball-error": ballError,
    source: ball && originOf(ball).replace(/ \(.*\)| by the referee/, ""),
    "self-error": mind && !mind.self ? "no pose" : selfError,
    robots: misplaced.length > 0 ? `${misplaced.length} off` : undefined,
  };
}

/** How far the players' balls are from each other. */
function spreadOf(players: readonly PlayerSight[]): string | undefined {
  const balls = players.flatMap(({ mind, turn }) => (mind?.ball ? [turn(mind.ball.position)] : []));
  const widest = Math.max(...balls.flatMap((one) => balls.map((other) => distanceBetween(one, other, 2))));
  return balls.length > 1 ? `beliefs of the ball differ by up to ${length(widest)}` : undefined;
}
