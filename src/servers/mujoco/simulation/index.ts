import type { SimulatedDialect } from "../../../simulation/simulated-dialect.js";
import { NO_ROBOT } from "../handshake.js";
import { createCamera, VISION_PERIOD } from "./cameras.js";
import { mujocoPercept } from "./percept-text.js";

/** The MuJoCo server's side of an agent's connection. */
export const MUJOCO_SIMULATION: SimulatedDialect = {
  visionPeriod: VISION_PERIOD,
  isAccelerometerLate: false,
  armsAtSides: { laj2: -90, raj2: 90 },
  lyingHeight: undefined,
  greeting: {
    waitsForSyn: false,
    read(handshake) {
      const [, robotType, teamName, unum] = /^\(init ([^\s()]+) ([^\s()]+) (\d+)\)/.exec(handshake) ?? [];
      return { teamName, robotType, unum: unum ? Number(unum) : undefined, isProbe: robotType === NO_ROBOT };
    },
  },
  loadEngines: async () => (await import("../engines.js")).ENGINES,
  createCamera,
  perceptText: mujocoPercept,
};
