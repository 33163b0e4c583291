// The frame in words: the header, the alerts, the estimates, and the raw message beside its ParsedData.
import type { LostReason, Posture } from "../../world/self-estimate.js";
import type { FrameView, Spread, Subject } from "../protocol.js";
import { byId, fill, fillRows, fillTerms, html } from "./dom.js";
import { jsonRows } from "./json-rows.js";
import { coordinates, degrees, length, seconds } from "./units.js";

const WHY_LOST: Record<LostReason, string> = {
  "side-unknown": "the server has not yet said the team's side",
  "too-little-in-view": "no view so far has held enough to fix it",
  ambiguous: "the view fits several poses",
  moved: "the view contradicts the last pose, as after a beam",
  drifted: "vision has been missing for too long",
  "field-mismatch": "views do not fit the field, so its size is probably wrong",
};
const POSTURES: Record<Posture, string> = {
  upright: "upright",
  fallenFront: "fallen on its front",
  fallenBack: "fallen on its back",
  fallenLeft: "fallen on its left side",
  fallenRight: "fallen on its right side",
};
/** Where the raw message starts a new row. */
const ROW_START = /(?=\((?:GS|hear|GYR|ACC|HJ|FRP|See|B|P|L|[FG][12][LR]) )|\n/;

export function showSubject({ file, teamName, unum, side, robotType }: Subject): void {
  const agent = html("b", "", html("bdi", "", teamName), unum !== undefined && ` ${unum}`);
  fill(byId("subject"), [agent, side && ` · ${side} side`, ` · type ${robotType} · `, file ?? "live"]);
}

export function showDetails(frame: FrameView): void {
  const { game, lost, posture, issues, message, data } = frame;
  const parts = [
    game.playMode,
    game.ourScore !== undefined && `us ${game.ourScore} : ${game.theirScore ?? "?"} them`,
    game.time !== undefined && `game time ${seconds(game.time)}`,
  ];
  fill(byId("game"), [parts.filter(Boolean).join(" · ")]);
  fill(byId("alerts"), [
    lost && html("p", "lost", `No pose (${lost}): ${WHY_LOST[lost]}`),
    posture && posture !== "upright" && html("p", "fall", `The robot has ${POSTURES[posture]}`),
    issues.length > 0 && html("p", "issue", `${issues.length} parse issue${issues.length > 1 ? "s" : ""}`),
  ]);
  fillTerms(byId("estimates"), estimateRows(frame));
  fill(
    byId("issues"),
    issues.map((issue) => html("li", "", issue.message)),
  );
  fillRows(byId("raw"), message.split(ROW_START));
  fillRows(byId("parsed"), jsonRows(data));
}

function estimateRows({ self, ball, players, posture, truth, headError, ballError }: FrameView): [string, string][] {
  const sigma = ([xx, , yy]: Spread): string => `σ ${length(Math.sqrt(Math.max(xx, yy)))}`;
  const error = (metres: number | undefined): string => (metres === undefined ? "unknown" : length(metres));
  const ago = (age: number): string => (age === 0 ? "now" : `${seconds(age)} ago`);
  const rows = {
    Error: truth ? `head ${error(headError)}, ball ${error(ballError)}` : "no truth for this message",
    Head: self ? `${coordinates(self.position)}, ${sigma(self.spread)}` : "unknown",
    Heading:
      self && `head ${degrees(self.heading)}, torso ${degrees(self.torsoHeading)}, σ ${degrees(self.headingSigma, 3)}`,
    Posture: posture ? POSTURES[posture] : "unknown",
    Ball: ball ? `${coordinates(ball.position)}, ${sigma(ball.spread)}` : "unknown",
    "Ball speed": ball && `${ball.speed.toFixed(2)} m/s`,
    Players: `${players.length} tracked, ${players.filter(({ teammate }) => teammate).length} of them teammates`,
    "Last seen": `field ${self ? ago(self.age) : "unknown"}, ball ${ball ? ago(ball.age) : "unknown"}`,
  };
  return Object.entries(rows).filter((row): row is [string, string] => row[1] !== undefined);
}
