// Recordings for the inspector's tests, made from the bundled match.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { emptyHistory, loadRecording } from "../../src/apps/inspector/load-recording.js";
import { serveInspector } from "../../src/apps/inspector/agent-site.js";
import { identifyAgent } from "../../src/recording/identify-agent.js";
import { BUNDLED_MATCH, fixture, linesOf, messagesOf, scratchFolder } from "../support/files.js";

export const MESSAGES = messagesOf(BUNDLED_MATCH);
export const HEADER = JSON.parse(linesOf(BUNDLED_MATCH)[0]!);

/** One word on the wire that tries to end a string, a template, a comment and a script, and to reorder the page. */
export const HOSTILE =
  "</script><img/src=x/onerror=hacked=1>`${hacked=1}`'\";hacked=1;*/$&\\\u007f\u009b2J\u202e\u2028end";
/** The same as the page and the terminal must show it. */
export const HOSTILE_SHOWN = HOSTILE.replace("\u007f\u009b2J\u202e\u2028", "\\u007f\\u009b2J\\u202e\\u2028");

export function writeLines(name: string, lines: string[]) {
  const path = join(scratchFolder(onTestFinished), name);
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

export const writeRecording = (messages: string[], header = {}) =>
  writeLines("run.msgs", [JSON.stringify({ ...HEADER, ...header }), ...messages]);

/** Both teams' names, what is heard, the play mode and an unknown perceptor are all hostile. */
export function hostileRecording() {
  const messages = MESSAGES.slice(0, 8).map(
    (message) =>
      message
        .replace(/\(hear [^()]*\)/g, "")
        .replace(/\(team (Alpha|Beta)\)/g, (_, team) => `(team ${HOSTILE}${team})`)
        .replace(/\(pm \w+\)/, () => `(pm ${HOSTILE})`) + `(hear ${HOSTILE} 18.5 10 ${HOSTILE})(${HOSTILE} \u001b[2J)`,
  );
  return writeRecording(messages, { teamName: `${HOSTILE}Alpha` });
}

/** Frame 40 has a `nan`. After frame 199 come a gap of 4 s, which ends in a fall, and 20 messages without a `See`. */
export function troubledRecording() {
  const blind = (message: string) => message.replace(/\(See .*?\)\)\)(?=\(HJ)/, "");
  return writeRecording([
    ...MESSAGES.slice(0, 200).with(40, MESSAGES[40]!.replace(/\(L \(pol \S+/, "(L (pol nan")),
    ...MESSAGES.slice(400, 420).map(blind),
    ...MESSAGES.slice(420, 600),
  ]);
}

/** The bundled match's first messages, each with the answer line that `answerOf` gives. */
export function answeredRecording(count: number, answerOf: (index: number) => object) {
  const lines = MESSAGES.slice(0, count).flatMap((message, k) => [
    message,
    JSON.stringify({ sent: "", ...answerOf(k) }),
  ]);
  return writeRecording(lines, { version: 2 });
}

/** 21 real messages of the MuJoCo server. The last has a `See`: with speech if exact, and with several balls if noisy. */
export function mujocoRecording(vision: "exact" | "noisy") {
  const agent = vision === "exact" ? { teamName: "Alpha", side: "left" } : { teamName: "Beta", side: "right" };
  const header = { ...agent, version: 2, server: "mujoco", robotType: "T1", unum: 1, field: undefined };
  return writeRecording(linesOf(fixture(`mujoco/inspector-${vision}.msgs.gz`)), header);
}

export async function historyOf(file: string, truth?: string) {
  const source = { file, agent: await identifyAgent(file), truth };
  const history = emptyHistory(source);
  await loadRecording(history, source);
  return history;
}

/** The address of an inspector that closes with the test. */
export async function serve(history: Parameters<typeof serveInspector>[0]) {
  const server = await serveInspector(history, 0);
  onTestFinished(() => server.close());
  return server.url;
}
