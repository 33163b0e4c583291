import type { Dialect } from "../dialect.js";
import { MUJOCO_PERCEPTORS } from "./perceptors.js";

export const MUJOCO: Dialect = {
  name: "mujoco",
  title: "the MuJoCo server",
  perceptors: MUJOCO_PERCEPTORS,
};
