import type { PerceptorTable } from "../perception/perceptor-table.js";
import type { ServerName } from "../soccer/server.js";

/** All that differs between the servers. The rest of the SDK is handed one, and never asks which it is. */
export interface Dialect {
  readonly name: ServerName;
  /** As a sentence names it. */
  readonly title: string;
  readonly perceptors: PerceptorTable;
}
