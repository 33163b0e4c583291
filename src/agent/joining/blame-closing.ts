import { connect } from "node:net";
import { PitchsightError } from "../../core/errors/pitchsight-error.js";
import { printable } from "../../core/errors/printable.js";

/** A proxy finds out within this time that nothing listens behind it. */
const SILENCE_MS = 300;

/** The error of a server that took this agent's connection, and now takes none. */
export function endedInJoin(host: string, port: number, cause: unknown): PitchsightError {
  const message = `The server at ${printable(`${host}:${port}`)} ended while this agent was joining. See its output.`;
  return new PitchsightError("CONNECTION_CLOSED", message, { cause });
}

/**
 * Why a connection was closed before any percept. A running server keeps a connection that says nothing, so only if it
 * does that now was it the handshake, and the error is `refusal`.
 */
export function blameClosing(host: string, port: number, refusal: PitchsightError): Promise<PitchsightError> {
  const message =
    `${printable(`${host}:${port}`)} closes every connection, even one that has sent nothing. ` +
    "It may be a proxy or a forwarded port whose server is down.";
  const socket = connect({ host, port, timeout: SILENCE_MS }).resume();
  return new Promise<PitchsightError>((resolve) => {
    socket.on("timeout", () => resolve(refusal));
    socket.on("error", (cause: NodeJS.ErrnoException) => {
      if (cause.code === "ECONNREFUSED") resolve(endedInJoin(host, port, cause));
    });
    socket.on("close", () => resolve(new PitchsightError("CONNECTION_CLOSED", message)));
  }).finally(() => socket.destroy());
}
