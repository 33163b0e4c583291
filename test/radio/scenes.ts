// Small teams on either server, from simulated percepts.
import type { AgentOptions } from "../../src/agent/connect/agent.js";
import type { ServerName } from "../../src/core/soccer/server.js";
import { buildSequence, type SceneFrame, type ScenePlayer, type SequenceOptions } from "../../src/testing/index.js";
import { offlinePlayer } from "./air.js";

export const SERVERS = ["simspark", "mujoco"] as const;

/** Building a scene takes longer than playing it. */
const built = new Map<string, SceneFrame[]>();

/** A player of the scene, with a percept for each cycle. */
export async function actor(
  server: ServerName,
  self: ScenePlayer,
  scene: Omit<SequenceOptions, "self">,
  radio: AgentOptions["radio"] = true,
) {
  const { side = "left", unum = 1 } = self;
  const key = JSON.stringify([server, self, scene]);
  const frames = built.get(key) ?? buildSequence({ server, self, time: 10, ...scene });
  built.set(key, frames);
  const player = await offlinePlayer({ server, teamName: side === "left" ? "Blue" : "Red", unum, radio }, side);
  return Object.assign(player, { frames, world: player.agent.world });
}
export type Actor = Awaited<ReturnType<typeof actor>>;
