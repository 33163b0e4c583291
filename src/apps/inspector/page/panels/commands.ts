// What the agent sent in answer to the frame, and who commanded it.
import type { Command } from "../../../../agent/commands/command-frame.js";
import type { AnswerView } from "../../protocol.js";
import { byId, fill, fillTerms, type Term } from "../dom.js";
import { hex } from "../units.js";

/** Speech on the MuJoCo server goes out in base64. */
const BASE64_SPEECH = /^\(SPK \S+ \S+ ((?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?)\)$/i;

/** `whyNone` explains a frame without an answer. */
export function showCommands(answer: AnswerView | undefined, whyNone: string): void {
  const { commands = [], overridden = [] } = answer ?? {};
  const counts = `${commands.length} sent${overridden.length > 0 ? `, ${overridden.length} overridden` : ""}`;
  const hint = !answer ? whyNone : answer.wasHandled ? "" : "Your code was not handed this cycle.";
  fill(byId("commands-note"), [answer && counts]);
  fill(byId("commands-hint"), [hint]);
  fillTerms(byId("commands"), [
    ...overridden.map(({ owner, slot, text }): Term => [owner, `${slot}: ${text}, overridden`, "overridden"]),
    ...commands.toSorted((one, other) => rankOf(one) - rankOf(other)).map(rowOf),
  ]);
}

/** One-time commands first, and last the servos that nobody has commanded. */
function rankOf({ slot, owner }: Command): number {
  return owner === "default" ? 2 : /\d$/.test(slot) ? 1 : 0;
}

function rowOf({ slot, owner, text }: Command): Term {
  const payload = BASE64_SPEECH.exec(text)?.[1];
  const bytes = payload && ` bytes ${hex([...atob(payload)].map((character) => character.charCodeAt(0)))}`;
  return [owner, `${slot}: ${text}${bytes ?? ""}`, owner === "default" ? "default" : ""];
}
