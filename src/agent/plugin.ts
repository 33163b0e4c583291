import type { Percept } from "./communication.js";
import type { Answer, Cycle } from "./cycle.js";

/**
 * What a {@link Plugin} does in each cycle, in this order. The agent waits for none of them but `close`. One that
 * throws or rejects ends `run()` as a handler does.
 *
 * @category Agent
 */
export interface PluginHooks<Custom extends object = object> {
  /** The `owner` of its commands. Default `plugin 1`, `plugin 2`, ... */
  readonly name?: string;
  /** Whether it reads `answer.debug`. Debug values and shapes are computed only while some plugin does. */
  readonly wantsDebug?: boolean;
  /** Every message as it arrives, however busy the handler is. Those of the handshake come first. */
  onArrival?(percept: Percept): unknown;
  /** Every message again, skipped ones too, when `world` has just taken it and before any handler sees it. */
  onPercept?(cycle: Cycle<Custom>): unknown;
  /** After the handler. Commands given here fill the slots that the user's code left free in this cycle. */
  beforeAnswer?(cycle: Cycle<Custom>): unknown;
  /** What was sent. */
  onAnswer?(answer: Answer): unknown;
  /**
   * Once, when the agent has ended. A rejection reaches the user through `close()`, `run()` or `step()`. It is awaited for
   * 10 s, and then counts as a `WAIT_TIMEOUT`; once the signal has fired, for 1 s.
   */
  close?(): unknown;
}
