// The teams, the score and the goals, and the choices of team and debug value.
import type { TeamIndex } from "../../../../arena/match/settings.js";
import type { Side } from "../../../../core/soccer/side.js";
import type { GameView, TeamFrame } from "../../team/protocol.js";
import { byId, fill, html } from "../dom.js";
import type { TeamChoice } from "./sight.js";
import { clockTime, describe, type Incident, nameOf } from "./words.js";

const listed = new WeakMap<Element, string>();

/** Controls are replaced only when `content` changes, or else a click on one would be lost. */
function list(element: Element, content: unknown, make: () => HTMLElement[]): void {
  if (listed.get(element) !== JSON.stringify(content)) fill(element, make());
  listed.set(element, JSON.stringify(content));
}

export function showScore({ teams, title }: GameView, frame: TeamFrame): void {
  const { goals, half, gameTime, playMode, leftTeam } = frame;
  const team = (index: TeamIndex): HTMLElement => html("bdi", `team-${index}`, teams[index]);
  fill(byId("subject"), [html("b", "", team(0), goals ? ` ${goals[0]} : ${goals[1]} ` : " against ", team(1))]);
  // A play mode names the server's side, which need not be the side on show.
  const side = /_(left|right)$/i.exec(playMode ?? "")?.[1]!.toLowerCase() as Side | undefined;
  const mode = side ? `${playMode} (${teams[side === "left" ? leftTeam : 1 - leftTeam]})` : playMode;
  const parts = [`half ${half}`, gameTime !== undefined && clockTime(gameTime, 2), mode, title];
  fill(byId("game"), [parts.filter(Boolean).join(" · ")]);
}

export function listGoals(game: GameView, goTo: (goal: Incident) => void): void {
  const goals = game.incidents.filter(({ kind }) => kind === "goal");
  list(byId("goals"), goals, () =>
    goals.map((goal) => {
      const when = goal.gameTime === undefined ? "" : ` at ${clockTime(goal.gameTime, 0)}`;
      const button = html("button", `team-${goal.team}`, `Goal by ${nameOf(game, goal)}${when}`);
      button.title = html("span", "", describe(game, goal)).textContent;
      button.onclick = () => goTo(goal);
      return button;
    }),
  );
}

export function listTeams({ teams }: GameView, chosen: TeamChoice, choose: (choice: TeamChoice) => void): void {
  list(byId("teams"), [teams, chosen], () =>
    ([0, 1, "both"] as const).map((choice) => {
      const button = html("button", "", choice === "both" ? "Both" : teams[choice]);
      return Object.assign(button, { ariaPressed: String(choice === chosen), onclick: () => choose(choice) });
    }),
  );
}

export function listValues({ traceKinds }: GameView, chosen: string | undefined, choose: (name: string) => void): void {
  const [select, names] = [byId<HTMLSelectElement>("value"), traceKinds.map(([name]) => name)];
  list(select, names, () => names.map((name) => html("option", "", name)));
  select.parentElement!.hidden = names.length === 0;
  select.selectedIndex = names.indexOf(chosen!);
  select.onchange = () => {
    choose(names[select.selectedIndex]!);
    select.blur();
  };
}
