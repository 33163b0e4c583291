import { startSimsparkServer } from "../../src/servers/simspark/launch.js";

/** A stock rcssserver3d listens on every interface, so whoever runs these tests must allow that. */
export const trustedNetwork = process.env.PITCHSIGHT_TRUSTED_NETWORK === "1";

export interface RealServerOptions {
  /** Wait for every agent's `(syn)`. Default false. */
  sync?: boolean;
  /** Run as fast as the agents answer, not at 50 Hz. Default false. */
  uncapped?: boolean;
  /** Overrides for the server's soccer settings, such as `{ RuleHalfTime: 10 }`. */
  soccer?: Record<string, number | boolean>;
}

export async function startRealServer({ sync = false, uncapped = false, soccer }: RealServerOptions = {}) {
  const server = await startSimsparkServer({ trustedNetwork, mode: sync ? "sync" : "real-time", uncapped, soccer });
  return { agentPort: server.port, monitorPort: server.monitorPort, stop: () => server.close() };
}
