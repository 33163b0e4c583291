import type { Dialect } from "../../dialects/dialect.js";
import type { Application } from "../../dialects/handshake.js";

/** The checked options with which an agent joins, with defaults filled in. */
export interface JoinSettings extends Application {
  readonly dialect: Dialect;
  readonly host: string;
  readonly port: number;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}
