import type { ServerName } from "../core/soccer/server.js";
import { HEAD_RADIUS } from "../simulation/physics/soles.js";
import { ExactCamera, NoisyCamera } from "./mujoco/simulation/cameras.js";
import { mujocoPercept } from "./mujoco/simulation/percept-text.js";
import { SimsparkCamera } from "./simspark/simulation/camera.js";
import { simsparkPercept } from "./simspark/simulation/percept-text.js";
import type { SimulatedDialect } from "../simulation/simulated-dialect.js";

/** How each server is simulated. */
export const SIMULATED_DIALECTS: Readonly<Record<ServerName, SimulatedDialect>> = {
  simspark: {
    visionPeriod: 3,
    isAccelerometerLate: true,
    armsAtSides: { laj1: -90, raj1: -90 },
    lyingHeight: HEAD_RADIUS,
    createCamera: (_robot, field, random) => new SimsparkCamera(field, random),
    perceptText: simsparkPercept,
  },
  mujoco: {
    visionPeriod: 2,
    isAccelerometerLate: false,
    armsAtSides: { laj2: -90, raj2: 90 },
    lyingHeight: undefined,
    createCamera: (robot, field, random) =>
      random ? new NoisyCamera(robot, field, random) : new ExactCamera(robot, field),
    perceptText: mujocoPercept,
  },
};
