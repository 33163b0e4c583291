import type { Dialect } from "../../servers/dialect.js";
import type { Application } from "../../servers/handshake.js";

/** The checked options with which an agent joins, with defaults filled in. */
export interface JoinSettings extends Application {
  readonly dialect: Dialect;
  readonly host: string;
  readonly port: number;
  readonly monitor?: { readonly port: number } | undefined;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}
