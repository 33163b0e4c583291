import type { Shape } from "../../../../agent/debug/drawing-set.js";
import { MISPLACED } from "../../../../arena/match/mind.js";
import type { Place } from "../../protocol.js";
import type { GameView } from "../../team/protocol.js";
import { type Child, svg } from "../dom.js";
import { coordinates, length } from "../units.js";
import { label, type LegendEntry, sample } from "../views/glyphs.js";
import type { PitchPen } from "../views/pitch-pen.js";
import { drawShape } from "../views/pitch-shapes.js";
import { isChosen, type PlayerSight, type TeamChoice, type TeamSight, valueOf, WRONG } from "./sight.js";
import { nameOf } from "./words.js";

/** In pixels. */
const ROBOT = { radius: 7.5, nose: 13 };

export const TEAM_LEGEND: Record<string, LegendEntry> = {
  robot: [svg("g", { class: "team-0" }, sample.point("robot")), "robot", "Click it for its own view"],
  down: [svg("g", { class: "team-0 down" }, sample.point("robot")), "down"],
  ball: [sample.point("ball"), "ball"],
  "ball-path": [sample.line("ball-path"), "where it goes", "Its true path in the next 3 s"],
  "believed-ball": [sample.point("believed-ball"), "believed ball", "With the player's number, if it is far off"],
  "believed-self": [sample.point("believed-self"), `believed place, over ${length(WRONG)} off`],
  "believed-robot": [
    sample.point("believed-robot"),
    "misplaced robot",
    `Where the marked row's player believes it to be, if that is over ${length(MISPLACED)} off`,
  ],
};

/** From the bottom up. The `pointed` player stands out, and the `detailed` one shows the robots that it has misplaced. */
export function drawTeams(
  pen: PitchPen,
  game: GameView,
  sight: TeamSight,
  choice: TeamChoice,
  pointed: string | undefined,
  detailed: PlayerSight | undefined,
): Child[] {
  const { ball, players, home } = sight;
  const chosen = players.filter(({ team }) => isChosen(choice, team));
  const layer = (draw: (player: PlayerSight) => Child[]): SVGElement[] =>
    chosen.map((player) => {
      const isFaint = pointed !== undefined && pointed !== player.key;
      return svg("g", { class: `team-${player.team}${isFaint ? " aside" : ""}` }, ...draw(player));
    });
  const { length: fieldLength, width } = game.ground.field;
  const ends = ([home, 1 - home] as const).map((team, end) => {
    const corner = pen.view.pixel([((end - 0.5) * fieldLength) / 2, width / 2]);
    return label(`name team-${team}`, corner, `${game.teams[team]}'s half`, [0, -5]);
  });
  return [
    ...ends,
    ...layer(({ mind, turn }) => mind?.shapes.map((shape) => drawShape(pen, turned(shape, turn))) ?? []),
    ball && pen.path("ball-trail", [ball.place, ...ball.past]),
    ball && pen.path("ball-path", [ball.place, ...ball.future]),
    ...players.map((player) => drawRobot(pen, nameOf(game, player), player, isChosen(choice, player.team))),
    ...layer((player) => drawBeliefs(pen, nameOf(game, player), player, ball?.place)),
    ...(detailed ? drawMisplaced(pen, game, detailed) : []),
    ball && pen.symbol("ball", ball.place, `Ball: ${coordinates(ball.place)}, ${ball.speed.toFixed(2)} m/s`),
  ];
}

function turned(shape: Shape, turn: PlayerSight["turn"]): Shape {
  return { ...shape, points: shape.points.map((point) => [...turn(point), point[2]]) };
}

function drawRobot(pen: PitchPen, name: string, player: PlayerSight, showsRole: boolean): Child {
  const { key, team, unum, place, heading, isDown } = player;
  if (!place) return undefined;
  const [pixel, role] = [pen.view.pixel(place), valueOf(player, "role")];
  pen.labels.avoid(pixel, ROBOT.radius);
  if (showsRole && typeof role === "string") pen.labels.add("name role", pixel, role, ROBOT.radius + 2, [0, 1]);
  return svg(
    "g",
    { class: `team-${team}${isDown ? " down" : ""}`, "data-player": key },
    heading !== undefined && pen.pointer("nose", place, heading, ROBOT.nose),
    pen.symbol("robot", place, `${name}${isDown ? ", down" : ""}: ${coordinates(place)}`),
    label("shirt", pixel, String(unum), [0, 3.3]),
  );
}

function drawMisplaced(pen: PitchPen, game: GameView, player: PlayerSight): Child[] {
  return player.misplaced.map((robot) => {
    const { team, believed, place, error } = robot;
    const tip = `${nameOf(game, player)} believes ${nameOf(game, robot)} at ${coordinates(believed)}, ${length(error)} off`;
    const link = pen.path("belief-link", [place, believed]);
    return svg("g", { class: `team-${team}` }, link, pen.symbol("believed-robot", believed, tip));
  });
}

function drawBeliefs(pen: PitchPen, name: string, player: PlayerSight, ball: Place | undefined): Child[] {
  const { mind, turn, unum, place, ballError = 0, selfError = 0 } = player;
  const [itsBall, itself] = [mind?.ball && turn(mind.ball.position), mind?.self && turn(mind.self.position)];
  const tip = (what: string, at: Place, error: number): string =>
    `${name} believes ${what} at ${coordinates(at)}, ${length(error)} off`;
  const parts: Child[] = [];
  if (itself && place && selfError > WRONG) {
    parts.push(pen.path("belief-link", [place, itself]));
    parts.push(pen.symbol("believed-self", itself, tip("itself", itself, selfError)));
  }
  if (itsBall && ball && ballError > WRONG) {
    parts.push(pen.path("belief-link", [ball, itsBall]));
    pen.labels.add(`unum team-${player.team}`, pen.view.pixel(itsBall), String(unum));
  }
  return [...parts, itsBall && pen.symbol("believed-ball", itsBall, tip("the ball", itsBall, ballError))];
}
