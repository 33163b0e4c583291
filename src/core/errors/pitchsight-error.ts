/**
 * Why a {@link PitchsightError} was thrown. Codes are stable; messages may change.
 *
 * @category Errors
 */
export type ErrorCode =
  | "INVALID_OPTIONS"
  | "INVALID_COMMAND"
  | "INVALID_DATA"
  | "INVALID_SCENE"
  | "FRAME_TOO_LARGE"
  | "NESTING_TOO_DEEP"
  | "CONNECTION_FAILED"
  | "CONNECTION_CLOSED"
  | "HANDSHAKE_TIMEOUT"
  | "INIT_REFUSED"
  | "ABORTED"
  | "AGENT_CLOSED"
  | "AGENT_BUSY"
  | "WAIT_IN_HANDLER"
  | "WAIT_TIMEOUT"
  | "MONITOR_UNREACHABLE"
  | "MONITOR_CLOSED"
  | "PORT_IN_USE"
  | "SERVER_NOT_STARTED"
  | "PHYSICS_DIVERGED"
  | "MISSING_DEPENDENCY"
  | "TEAM_FAILED"
  | "FILE_UNREADABLE"
  | "FILE_UNWRITABLE"
  | "FILE_EXISTS"
  | "LOG_CUT_OFF"
  | "LOG_INVALID"
  | "WRONG_LOG_KIND"
  | "MIXED_MATCHES"
  | "TRUTH_MISMATCH";

/**
 * The error that the SDK throws. Branch on `code`; the message says what to do.
 *
 * @example
 * ```ts
 * try {
 *   await Agent.connect({ teamName: "Blue", unum: 7 });
 * } catch (error) {
 *   if (error instanceof PitchsightError && error.code === "INIT_REFUSED") console.log("7 is taken");
 * }
 * ```
 * @category Errors
 */
export class PitchsightError extends Error {
  override readonly name = "PitchsightError";

  constructor(
    /** The stable reason. */
    readonly code: ErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
