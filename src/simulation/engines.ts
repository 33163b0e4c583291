import type { WaitLimits } from "../core/wait-limits.js";
import type { RunningServer } from "../servers/process/server-process.js";
import type { EngineSettings, Simulator } from "./simulator.js";

/** How an arena wants its installed server. */
export interface LaunchSettings extends WaitLimits {
  /** `Infinity` if the half never ends. */
  readonly halfSeconds: number;
  readonly trustedNetwork: boolean;
  readonly command?: string | undefined;
}

/** The two ways in which an arena runs one server. */
export interface ServerEngines {
  embed(settings: EngineSettings): Promise<Simulator>;
  readonly installed: {
    /** Starts it in sync mode, for one half, with a monitor frame in every cycle and no limit on the wait for answers. */
    launch(settings: LaunchSettings): Promise<RunningServer>;
    readonly isNoisy: boolean;
    /** Simulated seconds after which its clocks grow too coarse. */
    readonly lifetimeSeconds: number;
  };
}
