// Runs before a suite that was asked for by name, and fails it if what it tests against is missing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { TestProject } from "vitest/node";
import { trustedNetwork } from "../live/real-server.js";
import { hasRecordings, RECORDINGS } from "./files.js";

const onPath = (program: string): [boolean, string] => [
  (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program))),
  `${program} on the PATH`,
];

const NEEDS: Record<string, [isMet: boolean, need: string][]> = {
  live: [
    onPath("rcssserver3d"),
    [
      trustedNetwork,
      "PITCHSIGHT_TRUSTED_NETWORK=1. A stock rcssserver3d listens on every network interface, so set that only " +
        "behind a firewall or on a network that you trust",
    ],
  ],
  mujoco: [onPath("rcssservermj")],
  recordings: [[hasRecordings, `the reference recordings in ${RECORDINGS}, or their folder in PITCHSIGHT_RECORDINGS`]],
};

export function setup({ name }: TestProject) {
  for (const [isMet, need] of NEEDS[name] ?? []) if (!isMet) throw new Error(`The ${name} suite needs ${need}.`);
}
