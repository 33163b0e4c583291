import type { ServerEngines } from "../../simulation/engines.js";
import { launchSimspark } from "./launch.js";

const NEVER = 1e6;
/** The referee adds up a robot's time off its feet over episodes, which no command clears. Lying still counts. */
const EPISODES = { RuleHalfTime: NEVER, NotStandingMaxTime: NEVER, GoalieNotStandingMaxTime: NEVER };

/** The practice server, and rcssserver3d. */
export const ENGINES: ServerEngines = {
  async embed({ seed, noise = true, field }) {
    const { PracticeSimulator } = await import("./practice/practice-simulator.js");
    return new PracticeSimulator(field, noise && { seed });
  },
  installed: {
    isNoisy: true,
    // From 10,000 s on, the six digits of a frame's game time no longer tell two cycles apart.
    lifetimeSeconds: 9000,
    launch({ halfSeconds, trustedNetwork, command, timeoutMs, signal }) {
      const soccer = { SingleHalfTime: true, ...(halfSeconds < Infinity ? { RuleHalfTime: halfSeconds } : EPISODES) };
      return launchSimspark({ mode: "sync", trustedNetwork, command, soccer, timeoutMs, signal }, 1);
    },
  },
};
