import { readFile } from "node:fs/promises";
import { delimiter } from "node:path";
import { packageFile } from "../../core/package-file.js";
import type { ServerEngines } from "../../simulation/engines.js";
import { launchMujoco } from "./launch.js";

/** Python runs a module of this name when it starts, if its path has one. */
const START_UP = "sitecustomize.py";

/** MuJoCo in this process, and rcssservermj. */
export const ENGINES: ServerEngines = {
  async embed(settings) {
    const { MujocoEngine } = await import("./engine/engine.js");
    return MujocoEngine.create(settings);
  },
  installed: {
    isNoisy: false,
    lifetimeSeconds: Infinity,
    async launch({ halfSeconds, command, timeoutMs, signal }) {
      const files = { [START_UP]: await readFile(packageFile(`src/servers/mujoco/${START_UP}`), "utf8") };
      const path = [".", process.env.PYTHONPATH].filter(Boolean).join(delimiter);
      const env = { PYTHONPATH: path, PITCHSIGHT_HALF_SECONDS: `${halfSeconds}` };
      return launchMujoco({ mode: "sync", command, timeoutMs, signal }, { files, env });
    },
  },
};
