// Whose messages these are, the state of the game, and what is wrong in this frame.
import type { LostReason, Posture } from "../../../../world/self-estimate.js";
import type { FrameView, Subject } from "../../protocol.js";
import { byId, fill, html } from "../dom.js";
import { counted, seconds } from "../units.js";

const WHY_LOST: Record<LostReason, string> = {
  "side-unknown": "the server has not yet said the team's side",
  "too-little-in-view": "no view so far has held enough to fix it",
  ambiguous: "the view fits several poses",
  moved: "the view contradicts the last pose, as after a beam",
  drifted: "vision has been missing for too long",
  "field-mismatch": "views do not fit the field, so its size is probably wrong",
};
export const POSTURES: Record<Posture, string> = {
  upright: "upright",
  fallenFront: "fallen on its front",
  fallenBack: "fallen on its back",
  fallenLeft: "fallen on its left side",
  fallenRight: "fallen on its right side",
};

export function showSubject({ file, teamName, unum, side, robotType }: Subject): void {
  const agent = html("b", "", html("bdi", "", teamName), unum !== undefined && ` ${unum}`);
  const robot = typeof robotType === "number" ? `type ${robotType}` : robotType;
  fill(byId("subject"), [agent, side && ` · ${side} side`, ` · ${robot} · `, file ?? "live"]);
}

export function showGame({ game, lost, posture, issues, answer }: FrameView): void {
  const parts = [
    game.playMode,
    game.ourScore !== undefined && `us ${game.ourScore} : ${game.theirScore ?? "?"} them`,
    game.time !== undefined && `game time ${seconds(game.time)}`,
  ];
  const failures = answer?.issues.length ?? 0;
  fill(byId("game"), [parts.filter(Boolean).join(" · ")]);
  fill(byId("alerts"), [
    lost && html("p", "lost", `No pose (${lost}): ${WHY_LOST[lost]}`),
    posture && posture !== "upright" && html("p", "fall", `The robot has ${POSTURES[posture]}`),
    issues.length > 0 && html("p", "issue", counted(issues.length, "parse issue")),
    failures > 0 && html("p", "issue", counted(failures, "failed debug function")),
  ]);
}
