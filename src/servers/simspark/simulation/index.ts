import { HEAD_RADIUS } from "../../../simulation/physics/soles.js";
import type { SimulatedDialect } from "../../../simulation/simulated-dialect.js";
import { SimsparkCamera } from "./camera.js";
import { simsparkPercept } from "./percept-text.js";

/** SimSpark's side of an agent's connection. */
export const SIMSPARK_SIMULATION: SimulatedDialect = {
  visionPeriod: 3,
  isAccelerometerLate: true,
  armsAtSides: { laj1: -90, raj1: -90 },
  lyingHeight: HEAD_RADIUS,
  greeting: {
    waitsForSyn: true,
    read(handshake) {
      const type = /nao_hetero\.rsg (\d+)\)/.exec(handshake)?.[1];
      return { teamName: /\(teamname ([^\s()]+)\)/.exec(handshake)?.[1], robotType: type && Number(type) };
    },
    notice: { format: ({ side, unum }) => `(GS (unum ${unum}) (team ${side}))`, blank: "(GS)" },
  },
  loadEngines: async () => (await import("../engines.js")).ENGINES,
  createCamera: (_robot, field, random) => new SimsparkCamera(field, random),
  perceptText: simsparkPercept,
};
