import type { BasePlugin } from "../base-agent.js";
import { checkEstimate, type Estimate, type Estimator, startEstimator } from "./estimate.js";

/** The debug value under which recordings and the inspector get the estimates of the user's estimator. */
export const ESTIMATE_NAME = "estimator";

/** Runs the user's estimator on a live agent's percepts. */
export class LiveEstimator {
  latest: Estimate | undefined;

  constructor(private readonly estimator: Estimator) {}

  readonly plugin: BasePlugin = (agent) => {
    const { server, teamName, robotType, side, unum } = agent;
    const estimate = startEstimator(this.estimator, {
      server,
      teamName,
      robotType,
      side,
      unum,
      field: agent.field.dimensions,
    });
    /** An async estimator gets each message when it has finished the one before, as in `evaluate`. */
    let pending: Promise<void> | undefined;
    return {
      name: "estimator",
      onPercept: ({ data }) => {
        const keep = (result: Estimate | undefined): void => void (this.latest = checkEstimate(result, data.time));
        const result = pending ? pending.then(() => estimate(data)) : estimate(data);
        return result instanceof Promise ? (pending = result.then(keep)) : keep(result);
      },
      beforeAnswer: () => agent.debug(ESTIMATE_NAME, () => this.latest),
    };
  };
}
