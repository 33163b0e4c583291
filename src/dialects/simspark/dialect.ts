import type { Dialect } from "../dialect.js";
import { SIMSPARK_PERCEPTORS } from "./perceptors.js";

export const SIMSPARK: Dialect = {
  name: "simspark",
  title: "SimSpark",
  perceptors: SIMSPARK_PERCEPTORS,
};
