import type { PlayerName } from "../../core/soccer/starting-scene.js";
import { checkSender } from "../../servers/sender.js";
import type { Handshake } from "../../servers/handshake.js";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";
import type { Parser } from "../../perception/parser.js";
import type { Percept } from "../communication.js";
import { PerceptQueue } from "../percept-queue.js";
import { type KnownServer, stallHint } from "../stall-guard.js";
import { aborted, onAbort } from "../../core/wait-limits.js";
import { blameClosing, endedInJoin } from "./blame-closing.js";
import { EntranceTicket } from "./entrance.js";
import type { JoinSettings } from "./settings.js";

/** A server accepts within a few cycles, so five simulated seconds without that are a refusal. */
const MOST_PERCEPTS_BEFORE_ACCEPTANCE = 250;

/** A connection whose agent the server has accepted. */
export interface Joined extends PlayerName {
  /** The accepting percept is not answered yet, so that commands queued right after connecting answer it. */
  readonly queue: PerceptQueue;
  /** Those taken so far, oldest first. */
  readonly percepts: readonly Percept[];
  readonly server: KnownServer;
}

/** Waits for its turn, connects and goes through the handshake. If that fails, the connection is closed. */
export async function join(settings: JoinSettings, parser: Parser): Promise<Joined> {
  const { dialect, host, port, timeoutMs, signal } = settings;
  const address = printable(`${host}:${port}`);
  const handshake = dialect.createHandshake(settings);
  const percepts: Percept[] = [];
  let queue = new PerceptQueue(dialect, parser);
  let wasReached = false;
  let mostPercepts = MOST_PERCEPTS_BEFORE_ACCEPTANCE;

  const timer = setTimeout(
    () => void queue.close(timeoutError(settings, handshake, queue, percepts.length)),
    timeoutMs,
  );
  const ticket = new EntranceTicket(host, port, () => {
    timer.refresh();
    if (queue.isConnecting === undefined) handshake.noteRunning?.();
  });
  const stopListening = onAbort(signal, () => void queue.close(aborted(signal!)));
  void ticket.turn().then(() => queue.open(host, port, handshake.firstFrame));
  try {
    while (!handshake.identity) {
      try {
        await queue.arrival();
      } catch (error) {
        const { code, message, cause } = error as PitchsightError;
        if (code === "CONNECTION_FAILED" && (cause as NodeJS.ErrnoException | undefined)?.code) {
          if (wasReached) throw endedInJoin(host, port, cause);
          throw new PitchsightError(code, `${message} ${handshake.startAdvice}`, { cause });
        }
        if (percepts.length > 0 || code !== "CONNECTION_CLOSED") throw error;
        wasReached = true;
        const refused = handshake.takeClosing(address);
        if (refused) throw await blameClosing(host, port, refused);
        (queue = new PerceptQueue(dialect, parser)).open(host, port, handshake.firstFrame);
        continue;
      }
      const percept = queue.take(1)[0]!;
      checkSender(percept.message, percept.data, dialect, address);
      // What piled up while this process was busy says nothing about the agent's fate.
      if (percepts.push(percept) === 1) mostPercepts += queue.waiting;
      const commands = handshake.take(percept.data, queue.waiting);
      if (!handshake.identity && percepts.length > mostPercepts) throw refusal(settings, handshake, mostPercepts);
      if (commands || !handshake.identity) queue.answer(commands);
      if (handshake.hasLeftEntrance) ticket.leave(true);
    }
    const server = { key: ticket.server, name: dialect.name, monitorPort: settings.monitor?.port };
    return { ...handshake.identity, queue, percepts, server };
  } catch (error) {
    await queue.close(error as Error);
    throw error;
  } finally {
    clearTimeout(timer);
    stopListening();
    ticket.leave(false);
  }
}

/** The likely cause, when the time is up. */
function timeoutError(
  settings: JoinSettings,
  handshake: Handshake,
  queue: PerceptQueue,
  percepts: number,
): PitchsightError {
  const { host, port, timeoutMs } = settings;
  const address = printable(`${host}:${port}`);
  if (queue.isConnecting) {
    const message = `${address} did not answer within ${timeoutMs} ms. Check the host, the port and any firewall.`;
    return new PitchsightError("CONNECTION_FAILED", message);
  }
  if (percepts > 1) return refusal(settings, handshake, percepts);
  const connection =
    queue.isConnecting === undefined ? "has not let in the agent ahead of this one and" : "took the connection but";
  return new PitchsightError(
    "HANDSHAKE_TIMEOUT",
    `${address} ${connection} is sending no percepts after ${timeoutMs} ms. It may not be an agent port, ` +
      `or a sync-mode server is waiting for another agent.${stallHint()}`,
  );
}

function refusal({ teamName, unum, robotType }: JoinSettings, handshake: Handshake, percepts: number): PitchsightError {
  return new PitchsightError(
    "INIT_REFUSED",
    `The server did not accept ${teamName} ${unum || "(any number)"} of robot type ${robotType} within ` +
      `${percepts} percepts. ${handshake.describeRefusal()}${stallHint()}`,
  );
}
