import type { SimulatedDialect } from "../../../simulation/simulated-dialect.js";
import { NO_ROBOT } from "../handshake.js";
import { ExactCamera, NoisyCamera } from "./cameras.js";
import { mujocoPercept } from "./percept-text.js";

/** The MuJoCo server's side of an agent's connection. */
export const MUJOCO_SIMULATION: SimulatedDialect = {
  visionPeriod: 2,
  isAccelerometerLate: false,
  armsAtSides: { laj2: -90, raj2: 90 },
  lyingHeight: undefined,
  greeting: {
    read(handshake) {
      const [, robotType, teamName, unum] = /^\(init ([^\s()]+) ([^\s()]+) (\d+)\)/.exec(handshake) ?? [];
      return { teamName, robotType, unum: unum ? Number(unum) : undefined, isProbe: robotType === NO_ROBOT };
    },
  },
  createCamera: (robot, field, random) =>
    random ? new NoisyCamera(robot, field, random) : new ExactCamera(robot, field),
  perceptText: mujocoPercept,
};
